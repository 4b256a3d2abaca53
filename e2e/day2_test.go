//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"path/filepath"
	"sync"
	"testing"

	"scw-inventory/internal/fakescw"
)

// The host's address answers nothing, so a module that needed a connection would fail.
func TestModulesRunOnTheController(t *testing.T) {
	t.Parallel()
	w := newWorld(t, fakescw.NewAccount(1))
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

	played := w.play(playbook, "-vvv")
	says(t, played, "changed=1")
	neverSays(t, played, "module-key")
	says(t, fmt.Sprint(w.Get(fakescw.Instances, id)["tags"]), "[a b]")

	says(t, w.play(playbook), "changed=0")
	requests := w.api.Requests()
	last := requests[len(requests)-1].Header
	says(t, last.Get("X-Auth-Token"), "module-key")
	says(t, last.Get("User-Agent"), "from-the-play")
}

func TestTheLookupFindsOneIDOrFailsTheTask(t *testing.T) {
	t.Parallel()
	w := newWorld(t, fakescw.NewAccount(1))
	w.AddInstance(fakescw.Machine{Name: "web-10"})
	id := w.AddInstance(fakescw.Machine{Name: "web-1"})
	playbook := w.write("play.yml", `- hosts: web-1
  gather_facts: false
  tasks:
    - debug: {msg: "{{ lookup('scw.day2.resource_id', 'server_id', wanted, zone=scaleway_zone) }}"}`)

	says(t, w.exits(0, "ansible-playbook", "-i", program, playbook, "-e", "wanted=web-1"), id)
	says(t, w.exits(2, "ansible-playbook", "-i", program, playbook, "-e", "wanted=web"), "did you mean", "web-10")
}

func TestSixtyRebootsUnderARateLimitAllHappenOnce(t *testing.T) {
	w := newWorld(t, fakescw.Fleet(60, 1))
	snapshot := filepath.Join(w.home, "fleet.json")
	w.run(program, "--snapshot", snapshot)
	w.env = append(w.env, "SCW_INVENTORY_SNAPSHOT="+snapshot)

	var mu sync.Mutex
	callsBySecond, reboots, refused := map[int64]int{}, map[string]int{}, 0
	w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		mu.Lock()
		defer mu.Unlock()

		callsBySecond[r.At.Unix()]++
		if callsBySecond[r.At.Unix()] > 20 {
			refused++
			return &fakescw.Reply{Status: http.StatusTooManyRequests}
		}
		if r.Method == http.MethodPost {
			reboots[r.ID]++
		}
		return nil
	}

	playbook := w.write(
		"play.yml",
		"[{hosts: all, gather_facts: false, tasks: [scw.day2.instance_server_action: {action: reboot}]}]",
	)
	w.exits(0, "ansible-playbook", "-i", program, "--forks", "30", playbook)

	for _, id := range w.IDs(fakescw.Instances) {
		if reboots[id] != 1 {
			t.Errorf("%s was rebooted %d times", id, reboots[id])
		}
	}
	if refused == 0 {
		t.Error("the limit was never reached")
	}
}
