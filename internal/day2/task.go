package day2

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"scw-inventory/internal/lookup"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
	"scw-inventory/internal/version"
)

// timeAllowed bounds all that a task does besides waiting for an action.
const timeAllowed = 2 * time.Minute

// task is one run of a module.
type task struct {
	module
	ctx       context.Context
	given     value.Map
	checkMode bool
	client    *scwapi.Client

	changed       bool
	before, after value.Map // for --diff
	returned      value.Map
}

// runTask turns Ansible's arguments into a module's result. A failure is a result too.
func runTask(ctx context.Context, name string, arguments value.Map, getenv func(string) string, transport http.RoundTripper) (result value.Map, failed bool) {
	t := &task{checkMode: isTrue(arguments, "_ansible_check_mode")}
	err := t.prepare(name, arguments)
	if err == nil {
		t.client, err = t.connect(getenv, transport)
	}
	if err == nil {
		var cancel context.CancelFunc
		t.ctx, cancel = context.WithTimeoutCause(ctx, timeAllowed+t.seconds("wait_timeout"), errors.New("the task ran out of time"))
		defer cancel()
		err = t.engine(t)
	}
	if err != nil {
		t.returned = t.failure(err) // Ansible prints a failed result whole, and the resource would bury the message
	}
	result = append(value.Map{{Key: "changed", Value: value.Bool(t.changed)}}, t.returned...)
	if t.changed && isTrue(arguments, "_ansible_diff") {
		result.Set("diff", value.Map{{Key: "before", Value: value.Masked(t.before)}, {Key: "after", Value: value.Masked(t.after)}})
	}
	// A key such as __ansible_type would be taken for one of Ansible's own.
	safe := value.Without(scwapi.WithoutSecrets(result), func(key string) bool { return strings.HasPrefix(key, "__ansible_") })
	return safe.(value.Map), err != nil
}

func (t *task) failure(err error) value.Map {
	failure := value.Map{{Key: "failed", Value: value.Bool(true)}}
	if call, ok := errors.AsType[*scwapi.Error](err); ok {
		call.Advice = cmp.Or(t.advice(call.Status), call.Advice)
		failure.Set("operation", value.String(call.Operation))
		failure.Set("status_code", value.Int(call.Status))
		failure.Set("request_id", value.String(call.RequestID))
		failure.Set("api_type", value.String(call.Type))
	}
	failure.Set("msg", value.String(err.Error()))
	return failure
}

func (t *task) advice(status int) string {
	product, access := "LoadBalancers", "FullAccess"
	if t.resource.inInstanceAPI() {
		product = "Instances"
	}
	if t.method == "" {
		access = "ReadOnly"
	}
	return map[int]string{
		http.StatusForbidden: "grant " + product + access + " in the key's IAM policy",
		http.StatusNotFound:  "check the zone, and that the id is that of " + t.resource.title,
	}[status]
}

func (t *task) prepare(name string, arguments value.Map) error {
	all := modules()
	index := slices.IndexFunc(all, func(m module) bool { return m.name == name })
	if index < 0 {
		return errors.New("no module is named " + text.Quote(name) + lookup.Hint(name, moduleNames()))
	}
	t.module = all[index]
	options := slices.DeleteFunc(slices.Clone(arguments), func(e value.Entry) bool { return strings.HasPrefix(e.Key, "_ansible_") || e.Key == "_scw_host" })
	var mistakes []string
	if t.given, mistakes = parseOptions(t.allOptions(), options, ""); mistakes != nil {
		return errors.New(strings.Join(mistakes, "\n"))
	}
	if _, isZone := scwapi.Place(t.zone()); !isZone {
		return errors.New("zone must look like fr-par-1, not " + text.Quote(t.zone()))
	}
	if t.seconds("api_timeout") == 0 {
		return errors.New("api_timeout must be 1 or more")
	}
	return nil
}

func (t *task) connect(getenv func(string) string, transport http.RoundTripper) (*scwapi.Client, error) {
	settings := scwapi.Settings{
		Source: "the module's options", AccessKey: t.given.Text("access_key"), SecretKey: scwapi.NewSecret(t.given.Text("secret_key")),
		URL: t.given.Text("api_url"), UserAgent: t.given.Text("user_agent"), Profile: t.given.Text("profile"), ConfigFile: t.given.Text("config_file"),
	}
	if rest, atHome := strings.CutPrefix(settings.ConfigFile, "~/"); atHome {
		settings.ConfigFile = filepath.Join(getenv("HOME"), rest)
	}
	if t.has("api_allow_insecure") {
		settings.Insecure = new(isTrue(t.given, "api_allow_insecure"))
	}
	credentials, err := scwapi.Resolve(settings, getenv)
	if err != nil {
		return nil, err
	}
	return scwapi.New(credentials, scwapi.Options{
		Program: "scw-day2/" + version.String(), CallTimeout: t.seconds("api_timeout"), Retries: t.number("retries"),
		Limiter: scwapi.NewLimiter(scwapi.DefaultConcurrency), Writes: t.method != "" && !t.checkMode, Transport: transport,
	})
}

func (t *task) zone() string {
	name, _ := scwapi.Place(t.given.Text("zone"))
	return name
}

func (t *task) has(name string) bool {
	_, given := t.given.Get(name)
	return given
}

func (t *task) number(name string) int {
	found, _ := t.given.Get(name)
	number, _ := found.(value.Int)
	return int(number)
}

func (t *task) seconds(name string) time.Duration {
	const aYear = 365 * 24 * 3600 // more would overflow
	return time.Duration(min(t.number(name), aYear)) * time.Second
}

func isTrue(m value.Map, key string) bool {
	found, _ := m.Get(key)
	return found == value.Bool(true)
}

func listAt(m value.Map, key string) value.List {
	found, _ := m.Get(key)
	items, _ := found.(value.List)
	return items
}

// at follows a dotted path. It returns Null where the path ends early.
func at(m value.Map, path string) value.Value {
	key, rest, deeper := strings.Cut(path, ".")
	found, exists := m.Get(key)
	if inner, _ := found.(value.Map); deeper {
		return at(inner, rest)
	}
	if !exists {
		return value.Null{}
	}
	return found
}
