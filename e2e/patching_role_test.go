//go:build e2e

package e2e

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

// rolePlay is a play around the role, on a farm of three hosts, and what must come of it.
type rolePlay struct {
	keywords string // the play's own, besides hosts, serial and the role
	serial   string // 1 by default
	settings string // the role's variables
	work     string // the tasks that follow the one that says "patching HOST"
	prepare  func(f *farm)

	fails    bool
	patched  string
	serving  string // all three hosts by default
	mentions []string
}

var patchedHost = regexp.MustCompile(`"patching (web-\d)"`)

func (p rolePlay) run(t *testing.T) {
	t.Parallel()
	f := newFarm(t, 3)
	f.write("work.yml", "- debug: {msg: 'patching {{ inventory_hostname }}'}\n"+p.work)
	f.write("hidden.yml", "- meta: end_host")
	f.write("site.yml", `- hosts: all
  serial: `+cmp.Or(p.serial, "1")+`
  connection: local
  gather_facts: false
  roles: [{role: scw.day2.rolling_update, rolling_update_tasks: work.yml, rolling_update_drain_seconds: 0}]
  `+p.keywords)
	if p.prepare != nil {
		p.prepare(f)
	}

	stdout, stderr, exit := f.try("ansible-playbook", "site.yml", "-e", cmp.Or(p.settings, "{}"))
	var patched []string
	for _, found := range patchedHost.FindAllStringSubmatch(stdout, -1) {
		patched = append(patched, found[1])
	}
	slices.Sort(patched)

	serving := cmp.Or(p.serving, "web-1 web-2 web-3")
	if (exit != 0) != p.fails || strings.Join(patched, " ") != p.patched || f.serving() != serving {
		t.Fatalf("exit %d, with %v patched and %s serving:\n%s%s", exit, patched, f.serving(), stdout, stderr)
	}
	says(t, stdout, p.mentions...)
}

func TestTheRoleRefusesBeforeAHostLeaves(t *testing.T) {
	plays := map[string]rolePlay{
		"a batch that a pool cannot spare": {
			serial: "2", settings: "rolling_update_min_healthy=2",
			mentions: []string{"Without web-1, web-2", "rolling_update_min_healthy is 2"},
		},
		"a file that ends the host in a block": {
			work:     "- block: [{ansible.builtin.meta: end_host}]",
			mentions: []string{"has meta: end_host"},
		},
		"the free strategy": {
			serial: "2", keywords: "strategy: free",
			mentions: []string{"strategy: linear"},
		},
		"an address that the machine has lost": {
			settings: `{"ansible_host": "10.0.0.99", "scaleway_private_ipv4": ["10.0.0.99"]}`,
			mentions: []string{"no longer has the address 10.0.0.99"},
		},
		"a machine that has stopped": {
			settings: "scaleway_state=running",
			prepare: func(f *farm) {
				f.Edit(fakescw.Instances, f.ids["web-1"], func(server fakescw.Object) { server["state"] = "stopped" })
			},
			mentions: []string{"web-1 is stopped"},
		},
	}
	for name, play := range plays {
		play.fails = true
		t.Run(name, play.run)
	}
}

func TestTheRoleFinishesWhatItStarts(t *testing.T) {
	plays := map[string]rolePlay{
		"a hidden end_host fails the next batch": {
			work:  "- include_tasks: hidden.yml",
			fails: true, patched: "web-1", serving: "web-2 web-3",
			mentions: []string{"web-1 failed or was ended early"},
		},
		"a host ended before the role does not stop the rollout": {
			serial:   "2",
			keywords: "pre_tasks: [{meta: end_host, when: inventory_hostname == 'web-1'}]",
			patched:  "web-2 web-3",
		},
		"a host that failed before the role stops the rollout": {
			serial:   "2",
			keywords: "pre_tasks: [{fail: {}, when: inventory_hostname == 'web-1'}]",
			fails:    true, patched: "web-2",
		},
		"the play's keywords for errors do not apply": {
			serial:   "2",
			keywords: "ignore_errors: true\n  any_errors_fatal: true",
			work:     "- {fail: {}, when: inventory_hostname == 'web-1'}",
			fails:    true, patched: "web-1 web-2", serving: "web-2 web-3",
		},
		"a hold is skipped, even one that begins during the patch": {
			serial:  "3",
			prepare: func(f *farm) { f.drain("web-1", "held") },
			work:    "- {scw.day2.lb_drain: {state: held}, when: inventory_hostname == 'web-2'}",
			settings: "rolling_update_min_healthy=0 rolling_update_drain_seconds=1 " +
				"ansible_python_interpreter=/no/such/python",
			patched: "web-2 web-3", serving: "web-3",
			mentions: []string{"web-1 is held"},
		},
		"a host that stays sick is named with the role's variable": {
			prepare:  func(f *farm) { f.SetSick("10.0.0.11", true) },
			settings: "rolling_update_health_timeout=1",
			fails:    true, patched: "web-1",
			mentions: []string{"rolling_update_health_timeout has passed", "is back in its pools"},
		},
		"with no drain and no backup, the role makes no call": {
			serial: "3", settings: "rolling_update_drain=never",
			prepare: func(f *farm) {
				f.api.Fault = func(r fakescw.Request) *fakescw.Reply {
					if r.ID != "" || r.Method != http.MethodGet { // the inventory only lists
						f.t.Error(r.Method, r.Path)
					}
					return nil
				}
			},
			patched: "web-1 web-2 web-3",
		},
	}
	for name, play := range plays {
		t.Run(name, play.run)
	}
}
