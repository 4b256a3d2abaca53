package day2

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
	"scw-inventory/internal/version"
)

const (
	// timeAllowed bounds all that a task does besides waiting.
	timeAllowed = 2 * time.Minute
	// longestOwnWait bounds a module whose wait_timeout has no default, and which sizes its wait itself.
	longestOwnWait = 2 * time.Hour

	demoVariable = "SCW_INVENTORY_DEMO"
)

// task is one run of a module.
type task struct {
	module    catalog.Module
	given     value.Map // its options, checked, with their defaults
	checkMode bool

	resource     *catalog.Resource // the module's, or the one of its OtherMachines that the host is
	fromHost     bool              // the machine is the play's host, since the task named none
	zone, region string            // the zone may be empty in a regional module

	ctx         context.Context
	deadline    time.Time // when wait_timeout ends
	client      *scwapi.Client
	failedCalls atomic.Int64 // retried or not

	changed       bool
	before, after value.Map // for --diff
	returned      value.Map
	warnings      []string
	secrets       []string // texts to keep out of messages
}

// runTask turns Ansible's arguments into a module's result. A failure is a result too.
func runTask(
	ctx context.Context, name string, arguments value.Map, getenv func(string) string, transport http.RoundTripper,
) (result value.Map, failed bool) {
	t := &task{}

	var module catalog.Module
	var err error
	if name == lookupName {
		module, arguments, err = lookupModule(arguments)
	} else {
		module, err = moduleNamed(name)
	}

	if err == nil {
		err = t.prepare(module, arguments, getenv, transport)
	}
	if err == nil {
		err = t.run(ctx, engineOf(module))
	}
	return t.result(err), err != nil
}

// prepare checks the arguments, settles the place and builds the client. It makes no call.
func (t *task) prepare(
	module catalog.Module, arguments value.Map, getenv func(string) string, transport http.RoundTripper,
) error {
	t.module = module
	t.resource = module.Resource
	t.checkMode = isTrue(arguments, "_ansible_check_mode")

	parser := parser{module: module}
	given, err := parser.parse(arguments)
	if err != nil {
		return err
	}
	t.given = given
	t.secrets = parser.secrets

	if t.seconds("api_timeout") == 0 {
		return errors.New("api_timeout must be 1 or more")
	}
	if t.mayWrite() && isDemo(getenv) {
		return fmt.Errorf("%s is set, so this play's hosts are samples, and no module writes; unset it", demoVariable)
	}
	if err := t.takeHost(mapAt(arguments, hostArgument)); err != nil {
		return err
	}
	if err := t.takePlace(parser.places); err != nil {
		return err
	}

	t.client, err = t.connect(getenv, transport)
	return err
}

func (t *task) mayWrite() bool { return t.module.Writes() && !t.checkMode }

func isDemo(getenv func(string) string) bool {
	written := getenv(demoVariable)
	isOn, isBool := text.Bool(written)
	return written != "" && (isOn || !isBool)
}

func (t *task) connect(getenv func(string) string, transport http.RoundTripper) (*scwapi.Client, error) {
	settings := scwapi.Settings{
		Source:     "the module's options",
		AccessKey:  t.given.Text("access_key"),
		SecretKey:  scwapi.NewSecret(t.given.Text("secret_key")),
		URL:        t.given.Text("api_url"),
		UserAgent:  t.given.Text("user_agent"),
		Profile:    t.given.Text("profile"),
		ConfigFile: t.given.Text("config_file"),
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
		Program:     "scw-day2/" + version.String(),
		CallTimeout: t.seconds("api_timeout"),
		Retries:     t.number("retries"),
		Limiter:     scwapi.NewLimiter(scwapi.DefaultConcurrency),
		Writes:      t.mayWrite(),
		Transport:   transport,
		Observe: func(call scwapi.Call) {
			if !isSuccess(call.Status) {
				t.failedCalls.Add(1)
			}
		},
	})
}

func isSuccess(status int) bool {
	return status >= http.StatusOK && status < http.StatusMultipleChoices
}

// run gives an engine the task's time.
func (t *task) run(ctx context.Context, work engine) error {
	t.deadline = time.Now().Add(t.waitTimeout())
	end := t.deadline.Add(timeAllowed)
	if t.module.Writes() && !t.has("wait_timeout") {
		end = end.Add(longestOwnWait)
	}

	var cancel context.CancelFunc
	t.ctx, cancel = context.WithDeadlineCause(ctx, end, errOutOfTime)
	defer cancel()
	return work(t)
}

var errOutOfTime = errors.New("the task ran out of time")

func (t *task) has(option string) bool { return has(t.given, option) }

func (t *task) waits() bool { return (t.module.AlwaysWaits || isTrue(t.given, "wait")) && !t.checkMode }

func (t *task) waitTimeout() time.Duration {
	if t.module.Writes() && !t.has("wait_timeout") {
		return defaultWaitSeconds * time.Second
	}
	return t.seconds("wait_timeout")
}

func (t *task) number(option string) int {
	number, _ := at(t.given, option).(value.Int)
	return int(number)
}

func (t *task) seconds(option string) time.Duration {
	const aYear = 365 * 24 * 3600 // more could overflow
	return time.Duration(min(t.number(option), aYear)) * time.Second
}
