//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/fakescw"
)

func withModules(t *testing.T, account *fakescw.Account) *world {
	w := newWorld(t, account)
	for range 2 { // the second replaces the first
		w.run(bin+"/scw-day2", "--install", ".ansible/collections")
	}
	return w
}

func TestRollingReboot(t *testing.T) {
	w := withModules(t, fakescw.NewAccount(1))
	network, paris := w.AddNetwork(fakescw.Network{Name: "backend"}), fakescw.Location{Place: "fr-par-1"}
	pool := []string{"192.0.2.1", "192.0.2.2"}
	var want []string
	for i, address := range pool {
		id := w.AddInstance(fakescw.Machine{Name: fmt.Sprint("web-", i), Tags: []string{"web"}, NICs: []fakescw.NIC{network.On(address)}})
		want = append(want, `DELETE {"server_ip": ["`+address+`"]}`, `POST {"action": "reboot"} `+id, `POST {"server_ip": ["`+address+`"]}`)
	}
	w.AddInstance(fakescw.Machine{Name: "db"})
	paris.Parent = w.Add(fakescw.LoadBalancers, paris, fakescw.Object{"name": "edge"})
	w.Add(fakescw.Backends, paris, fakescw.Object{"name": "web", "pool": pool})

	example, err := filepath.Abs("../examples/rolling-reboot.yml")
	w.must(err)
	api, err := url.Parse(w.url) // the one port that is sure to be open stands for the service
	w.must(err)
	stdout, stderr, exit := w.try("ansible-playbook", "-i", program, example, "-c", "local",
		"-e", "lb_name=edge drain_seconds=0 ansible_python_interpreter={{ansible_playbook_python}} service_port="+api.Port())
	if exit != 0 {
		t.Fatal(stdout, stderr)
	}
	var got []string
	for _, r := range w.api.Requests() {
		if write := r.Method + " " + string(r.Body); r.Method != http.MethodGet && r.Kind == fakescw.Instances {
			got = append(got, write+" "+r.ID)
		} else if r.Method != http.MethodGet {
			got = append(got, write)
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

// The host's address answers nothing, so a module that needed a connection would fail.
func TestModulesRunOnTheController(t *testing.T) {
	w := withModules(t, fakescw.NewAccount(1))
	id := w.AddInstance(fakescw.Machine{Name: "web", Public: []string{"127.0.0.2"}})
	w.api.Accounts["module-key"] = w.Account
	const playbook = `- hosts: all
  gather_facts: false
  become: true
  vars: {ansible_port: 2}
  module_defaults:
    group/scw.day2.all: {zone: "{{ scaleway_zone }}", secret_key: module-key}
  environment: {SCW_USER_AGENT: from-the-play}
  tasks:
    - scw.day2.instance_server: server_id={{ scaleway_id }} add_tags=a,b protected=yes`
	says(t, w.play(playbook, "--check", "--diff"), "changed=1", `+    "protected": true`)
	if played := w.play(playbook, "-vvv"); !strings.Contains(played, "changed=1") || strings.Contains(played, "module-key") {
		t.Error(played)
	}
	says(t, w.play(playbook), "changed=0")
	requests := w.api.Requests()
	last := requests[len(requests)-1].Header
	says(t, fmt.Sprint(w.Get(fakescw.Instances, id)["tags"], last.Get("X-Auth-Token"), last.Get("User-Agent")), "[a b]", "module-key", "from-the-play")
}

func TestEveryModuleHasAPage(t *testing.T) {
	w := withModules(t, fakescw.NewAccount(1))
	args := []string{"--json"}
	for name := range strings.FieldsSeq(w.run(bin+"/scw-day2", "--list")) {
		args = append(args, "scw.day2."+name)
	}
	var pages map[string]json.RawMessage
	if w.must(json.Unmarshal([]byte(w.run("ansible-doc", args...)), &pages)); len(pages) != 32 {
		t.Errorf("%d pages", len(pages))
	}
	says(t, w.run("ansible-doc", "scw.day2.lb_acl"), "http_filter_value", "cannot be cleared")
}
