package cli

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

// world is an empty home and a fake API on loopback.
type world struct {
	*fakescw.Account
	t      testing.TB
	api    *fakescw.Server
	server *httptest.Server
	home   string
	env    map[string]string
}

func newWorld(t testing.TB, account *fakescw.Account) *world {
	if account == nil {
		account = fakescw.NewAccount(1)
	}
	w := &world{Account: account, t: t, api: fakescw.New(account), home: t.TempDir()}
	w.server = httptest.NewServer(w.api)
	t.Cleanup(w.server.Close)
	w.env = map[string]string{"HOME": w.home, "SCW_API_URL": w.server.URL, "SCW_SECRET_KEY": fakescw.SecretKey}
	return w
}

type outcome struct {
	exit           int
	stdout, stderr string
}

func (w *world) write(name, content string) string {
	w.t.Helper()
	path := filepath.Join(w.home, name)
	err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600))
	if err != nil {
		w.t.Fatal(err)
	}
	return path
}

func (w *world) read(path string) string {
	w.t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		w.t.Fatal(err)
	}
	return string(content)
}

func (w *world) process(config string, args ...string) Process {
	return Process{
		Args:   append([]string{"scw-inventory", "--config", w.write("config.yml", config)}, args...),
		Getenv: func(name string) string { return w.env[name] },
	}
}

func (w *world) run(config string, args ...string) outcome {
	var stdout, stderr bytes.Buffer
	process := w.process(config, args...)
	process.Stdout, process.Stderr = &stdout, &stderr
	exit := Run(w.t.Context(), process)
	return outcome{exit, stdout.String(), stderr.String()}
}

// ok returns the answer of a run that must be clean.
func (w *world) ok(config string, args ...string) string {
	w.t.Helper()
	got := w.run(config, args...)
	if got.exit != 0 || got.stderr != "" {
		w.t.Fatalf("%q %v: exit %d, stderr:\n%s", config, args, got.exit, got.stderr)
	}
	return got.stdout
}

// fails returns the message of a run that must print no answer.
func (w *world) fails(exit int, config string, args ...string) string {
	w.t.Helper()
	got := w.run(config, args...)
	if got.exit != exit || got.stdout != "" {
		w.t.Fatalf(
			"%q %v: exit %d, want %d and no answer\nstdout: %.300s\nstderr: %s",
			config,
			args,
			got.exit,
			exit,
			got.stdout,
			got.stderr,
		)
	}
	return got.stderr
}

// warns returns the inventory and the warnings of a run that must have some.
func (w *world) warns(config string) (listed, string) {
	w.t.Helper()
	got := w.run(config, "--list")
	if got.exit != 0 || !strings.Contains(got.stderr, "warning: ") {
		w.t.Fatalf("%q: exit %d, want 0 and a warning; stderr:\n%s", config, got.exit, got.stderr)
	}
	return parseList(w.t, got.stdout), got.stderr
}

func (w *world) list(config string) listed {
	w.t.Helper()
	return parseList(w.t, w.ok(config, "--list"))
}

// refuse answers every call of a kind, in one place or in all if that is "".
func (w *world) refuse(kind fakescw.Kind, place string, reply *fakescw.Reply) {
	w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if r.Kind == kind && (place == "" || r.Place == place) {
			return reply
		}
		return nil
	}
}

type group struct{ Hosts, Children []string }

// listed is --list as Ansible reads it, with each variable still JSON.
type listed struct {
	hosts  map[string]map[string]json.RawMessage
	groups map[string]group
}

func parseList(t testing.TB, printed string) (l listed) {
	t.Helper()
	var top struct {
		Meta struct {
			Hostvars map[string]map[string]json.RawMessage
		} `json:"_meta"`
	}
	if err := errors.Join(json.Unmarshal([]byte(printed), &top), json.Unmarshal([]byte(printed), &l.groups)); err != nil {
		t.Fatalf("%v in:\n%.500s", err, printed)
	}
	delete(l.groups, "_meta")
	l.hosts = top.Meta.Hostvars
	return l
}

func (l listed) names() string { return strings.Join(slices.Sorted(maps.Keys(l.hosts)), " ") }

func (l listed) members(group string) string { return strings.Join(l.groups[group].Hosts, " ") }

// each is a variable of every host, as "name=value" with the value's outer quotes dropped.
func (l listed) each(variable string) string {
	var all []string
	for name := range strings.FieldsSeq(l.names()) {
		all = append(all, name+"="+strings.Trim(string(l.hosts[name][variable]), `"`))
	}
	return strings.Join(all, " ")
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("\n got: %v\nwant: %v", got, want)
	}
}

func says(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, text)
		}
	}
}

func neverSays(t testing.TB, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if strings.Contains(text, phrase) {
			t.Errorf("%q must not be in:\n%s", phrase, text)
		}
	}
}

type machine = fakescw.Machine

func nics(all ...fakescw.NIC) []fakescw.NIC { return all }

func words(all ...string) []string { return all }
