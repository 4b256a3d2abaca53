//go:build e2e

package e2e

import (
	"fmt"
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
