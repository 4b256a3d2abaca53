package day2

import (
	"encoding/json"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

const (
	prodProject    = "aaaaaaaa-0000-4000-8000-000000000001"
	stagingProject = "bbbbbbbb-0000-4000-8000-000000000002"
	sharedProject  = "cccccccc-0000-4000-8000-000000000003" // of staging's account
)

// twoAccounts is prod and staging. Each has a machine web-1, a balancer edge and a route. Staging also has the
// balancer hub, in a shared project. Each key is also a profile of the same name:
//
//	prod, staging     full access to that account
//	reader            staging, read-only
//	balancers         staging, and only its balancers
//	expired           refused
type twoAccounts struct {
	*world
	prod, staging *fakescw.Account
	fault         func(fakescw.Request) *fakescw.Reply // answers what the key's permissions let through; may be nil
}

func newTwoAccounts(t *testing.T) *twoAccounts {
	w := &twoAccounts{world: emptyWorld(t), prod: fakescw.NewAccount(2), staging: fakescw.NewAccount(3)}
	w.furnish("prod", w.prod, prodProject)
	w.furnish("staging", w.staging, stagingProject)
	w.ids["hub"] = w.addBalancer(w.staging, "hub", sharedProject)

	w.api.Accounts = map[string]*fakescw.Account{
		"prod": w.prod, "staging": w.staging, "reader": w.staging, "balancers": w.staging,
	}
	w.api.Fault = w.answerFirst

	profiles := "profiles:\n"
	for _, key := range []string{"prod", "staging", "reader", "balancers", "expired"} {
		profiles += "  " + key + ": {secret_key: " + key + "}\n"
	}
	w.environment["HOME"] = homeWith(t, profiles)
	delete(w.environment, "SCW_SECRET_KEY")
	return w
}

func (w *twoAccounts) furnish(name string, account *fakescw.Account, project string) {
	w.ids[fakescw.Kind(name+"-web")] = account.AddInstance(fakescw.Machine{Name: "web-1", Project: project})
	w.ids[fakescw.Kind(name+"-edge")] = w.addBalancer(account, "edge", project)
	account.Add(fakescw.Routes, fakescw.Location{Place: "fr-par-1"}, fakescw.Object{"backend_id": "of-" + name})
}

func (w *twoAccounts) addBalancer(account *fakescw.Account, name, project string) string {
	id := account.AddBalancer(fakescw.Balancer{Name: name, Project: project})
	account.AddBackend(id, fakescw.Backend{Name: "http", Pool: []string{"192.0.2.1"}})
	return id
}

func (w *twoAccounts) answerFirst(request fakescw.Request) *fakescw.Reply {
	switch key := keyOf(request); {
	case key == "reader" && request.Method != http.MethodGet:
		return fakescw.Denied()
	case key == "balancers" && !strings.HasPrefix(request.Path, "/lb/"):
		return fakescw.Denied()
	case w.fault != nil:
		return w.fault(request)
	}
	return nil
}

func keyOf(request fakescw.Request) string { return request.Header.Get("X-Auth-Token") }

// homeWith returns a home that has Scaleway's config file.
func homeWith(t *testing.T, config string) string {
	home := t.TempDir()
	path := filepath.Join(home, ".config", "scw", "config.yaml")
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	return home
}

// host describes the web-1 of prod or of staging, as the plugins do.
func (w *twoAccounts) host(account, profile string) fakescw.Object {
	return fakescw.Object{
		"name": "web-1", "id": w.ids[fakescw.Kind(account+"-web")], "zone": "fr-par-1", "product": "instance",
		"project_id": map[string]string{"prod": prodProject, "staging": stagingProject}[account], "profile": profile,
	}
}

// playOn returns the arguments that the action plugin adds for a host, under a play's environment.
func (w *twoAccounts) playOn(host fakescw.Object, playEnvironment map[string]string) string {
	replaced := map[string]string{}
	for name := range playEnvironment {
		replaced[name] = w.environment[name]
	}
	maps.Copy(w.environment, playEnvironment)

	encoded, err := json.Marshal(fakescw.Object{hostArgument: host, replacedArgument: replaced})
	if err != nil {
		w.t.Fatal(err)
	}
	return string(encoded[1 : len(encoded)-1])
}

// runWithoutZone is run, for a task that gives no zone.
func (w *twoAccounts) runWithoutZone(module, options string) value.Map {
	arguments, err := value.Decode([]byte("{" + options + "}"))
	if err != nil {
		w.t.Fatal(err, options)
	}

	getenv := func(name string) string { return w.environment[name] }
	result, _ := runTask(w.t.Context(), module, arguments.(value.Map), getenv, w.api)
	return result
}

// keysUsed returns the keys that called and the keys that sent a write, in order, since the last look.
func (w *twoAccounts) keysUsed() (callers, writers string) {
	var called, wrote []string
	for _, request := range w.api.Requests() {
		called = append(called, keyOf(request))
		if request.Method != http.MethodGet {
			wrote = append(wrote, keyOf(request))
		}
	}
	return strings.Join(slices.Compact(called), " "), strings.Join(wrote, " ")
}

func wantPhrases(t *testing.T, said string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(said, phrase) {
			t.Errorf("%q is missing from: %s", phrase, said)
		}
	}
}
