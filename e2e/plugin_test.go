//go:build e2e

package e2e

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/fakescw"
)

const plugin = "plugin: scw.day2.inventory\n"

// oneHost has no run bit and no ansible.cfg to rely on.
func oneHost(t *testing.T) *world {
	t.Parallel()
	w := newWorld(t, fakescw.NewAccount(1))
	w.AddInstance(fakescw.Machine{Name: "web", Public: []string{"192.0.2.1"}})
	return w
}

func (w *world) listThroughPlugin(exit int, config string, args ...string) string {
	w.t.Helper()
	args = append([]string{"--list", "-i", w.write("site/fleet.yml", plugin+config)}, args...)
	return w.exits(exit, "ansible-inventory", args...)
}

func TestThePluginGivesTheScriptsBytes(t *testing.T) {
	t.Parallel()
	w := newWorld(t, fakescw.Demo())
	w.AddInstance(fakescw.Machine{Name: "odd", Tags: []string{"k={{ 1 }}", "j=#jinja2:x", "1.10", "é"}})
	// Ansible's YAML would read 1.10 as 1.1.
	const config = `
include_raw: true
exclude: {names: [1.10]}
compose: {answer: 22, half: 0.5}
keyed_groups: [{key: scaleway_zone, prefix: z, parent_group: zones}]
`
	earlier := w.write("earlier.yml", "all: {hosts: {odd: {answer: 1, scaleway_labels: {kept: here}}}}")
	asScript := w.write("script.yml", "#!/usr/bin/env scw-inventory\nplugin: scw-inventory"+config)
	asPlugin := w.write("plugin.yml", plugin+config)

	want := w.run("ansible-inventory", "--list", "-i", earlier, "-i", asScript)
	got := w.run("ansible-inventory", "--list", "-i", earlier, "-i", asPlugin)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	says(t, got, "demo-web-1", "z_fr_par_1")
}

func TestAFailureOfThePluginIsOneMessageAndExit1(t *testing.T) {
	w := oneHost(t)
	says(t, w.listThroughPlugin(1, "tgas: x"), "fleet.yml:2", "tags")

	w.api.Fault = func(fakescw.Request) *fakescw.Reply { return fakescw.Denied() }
	said := w.listThroughPlugin(1, "", "-i", "other,")
	says(t, said, "InstancesReadOnly")
	neverSays(t, said, "WARNING", "Traceback", "_meta")
}

func TestTheProgramsWarningsAreAnsiblesWarnings(t *testing.T) {
	w := oneHost(t)
	w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if r.Kind == fakescw.Instances && r.Place == "nl-ams-1" {
			return &fakescw.Reply{Status: http.StatusServiceUnavailable}
		}
		return nil
	}
	said := w.listThroughPlugin(0, "allow_partial: true\nretries: 0")
	says(t, said, `"web"`, "[WARNING]", "nl-ams-1")
	neverSays(t, said, "ERROR", "scw-inventory: warning")
}

func TestThePluginOpensVaultedCredentials(t *testing.T) {
	w := oneHost(t)
	w.env = append(w.env, "SCW_SECRET_KEY=another-account")
	password := "--vault-password-file=" + w.write("password", "open")
	sealed := w.run("ansible-vault", "encrypt_string", password, "--name", "secret_key", fakescw.SecretKey)

	said := w.listThroughPlugin(0, sealed, password, "-vvvv")
	says(t, said, `"web"`)
	neverSays(t, said, fakescw.SecretKey)

	says(t, w.listThroughPlugin(1, sealed), "cannot open secret_key", "vault")
	says(t, w.listThroughPlugin(0, sealed, password, "-e", "scw_command='--explain web'"), "web is in the inventory")

	whole := w.write("whole.yml", plugin+"secret_key: "+fakescw.SecretKey+"\ngroups: {sealed: true}")
	w.exits(0, "ansible-vault", "encrypt", password, whole)
	says(t, w.run("ansible-inventory", "--graph", "-i", whole, password), "@sealed", "web")
}

func TestThePluginFillsInLookupsAndExtraVariables(t *testing.T) {
	w := oneHost(t)
	w.write("site/key", fakescw.SecretKey+"\n")
	w.write("site/empty", "")
	// An empty value must not fall back on the environment's key, which may be another account's.
	says(t, w.listThroughPlugin(1, `secret_key: "{{ lookup('file', 'empty') }}"`), "secret_key")

	w.env = append(w.env, "SCW_SECRET_KEY=another-account")
	says(t, w.listThroughPlugin(0, `secret_key: "{{ lookup('file', 'key') }}"`), `"web"`)
	says(t, w.listThroughPlugin(0, `secret_key: "{{ key }}"`, "-e", "key="+fakescw.SecretKey), `"web"`)
	says(t, w.listThroughPlugin(1, `secret_key: "{{ key }}"`), "cannot open secret_key", "undefined")
}

func TestAnsibleRefreshesTheCache(t *testing.T) {
	w := oneHost(t)
	fleet := w.write("fleet.yml", plugin+"cache: true")
	const start = "- hosts: web\n  gather_facts: false\n  tasks:\n"
	const count = `    - debug: {msg: "{{ groups.all | length }} hosts"}` + "\n"
	counts := w.write("count.yml", start+count)
	refreshes := w.write("refresh.yml", start+count+"    - meta: refresh_inventory\n"+count)

	says(t, w.run("ansible-playbook", "-i", fleet, counts), "1 hosts")
	w.AddInstance(fakescw.Machine{Name: "second"})
	says(t, w.run("ansible-playbook", "-i", fleet, refreshes), "1 hosts", "2 hosts")
	w.AddInstance(fakescw.Machine{Name: "third"})
	says(t, w.run("ansible-playbook", "-i", fleet, counts, "--flush-cache"), "3 hosts")

	var calls atomic.Int64
	w.api.Fault = func(fakescw.Request) *fakescw.Reply {
		calls.Add(1)
		return fakescw.Denied()
	}
	said := w.exits(1, "ansible-playbook", "-i", fleet, refreshes)
	if calls.Load() == 0 || strings.Count(said, "3 hosts") != 1 {
		t.Errorf("a refresh that fails must end the play there: %s", said)
	}
}

func TestThePluginLeavesOtherFilesToOtherPlugins(t *testing.T) {
	w := oneHost(t)
	w.env = append(w.env, "ANSIBLE_INVENTORY_ENABLED=scw.day2.inventory,yaml")
	static := w.write("static.yml", "all: {hosts: {static: }}")
	says(t, w.listThroughPlugin(0, "", "-i", static), `"web"`, `"static"`)
}
