//go:build e2e

package e2e

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"scw-inventory/internal/fakescw"
)

func TestSixHostsRollTwoAtATime(t *testing.T) {
	t.Parallel()
	f := newFarm(t, 6)
	f.AddInstance(fakescw.Machine{Name: "off", State: "stopped", Tags: []string{"web", "port=1"}})

	// A host leaves before its reboot, and comes back after it.
	f.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		for address, name := range f.names {
			isItsWrite := r.Kind == fakescw.Backends && strings.Contains(string(r.Body), `"`+address+`"`)
			if isItsWrite && (r.Method == http.MethodPost) != (f.reboots(name) == 1) {
				t.Errorf("%s for %s after %d reboots", r.Method, name, f.reboots(name))
			}
		}
		return nil
	}

	fewest := f.watchPools(func() {
		said := f.exits(0, "ansible-playbook", rollingReboot("-e", "batch=2")...)
		says(t, said, "off is stopped, so it is skipped")
		neverSays(t, said, "Could not match")
	})
	if fewest != 4 {
		t.Errorf("a pool had %d healthy servers at its lowest, want 4", fewest)
	}
	for _, name := range f.names {
		if f.reboots(name) != 1 {
			t.Errorf("%s was rebooted %d times", name, f.reboots(name))
		}
	}
	f.isAsItStarted()
}

// The package day2 cuts the modules at every call. Here Ansible itself is killed, just as web-2 has
// left its first pool. The next run must take web-2 first, since web-1 is then that pool's last server.
func TestAKilledRolloutIsFinishedByTheNext(t *testing.T) {
	t.Parallel()
	f := newFarm(t, 2)

	first := f.command("ansible-playbook", rollingReboot()...)
	first.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	started := make(chan struct{})
	var isCut atomic.Bool
	f.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if isCut.Load() {
			return &fakescw.Reply{Status: http.StatusUnauthorized} // for a worker that outlives Ansible
		}
		if r.Method == http.MethodDelete && strings.Contains(string(r.Body), "10.0.0.12") {
			<-started
			isCut.Store(true)
			_ = syscall.Kill(-first.Process.Pid, syscall.SIGKILL)
		}
		return nil
	}

	first.Stdout = new(strings.Builder) // so that Wait lasts until the workers have gone
	f.must(first.Start())
	close(started)
	if first.Wait() == nil || len(f.Pool(f.backends[0])) != 1 {
		t.Fatalf("the run was not cut:\n%s", first.Stdout)
	}

	isCut.Store(false)
	f.api.Fault = nil
	f.exits(0, "ansible-playbook", rollingReboot()...)
	f.isAsItStarted()
}

func TestAFailedHostStopsTheRolloutOnceItsBatchIsDone(t *testing.T) {
	t.Parallel()
	f := newFarm(t, 4)
	f.write("main.yml", "[{raw: 'true', changed_when: true, notify: restart}]")
	playbook := f.write("site.yml", `- hosts: all
  serial: 2
  gather_facts: false
  handlers: [{name: restart, raw: 'test $MACHINE != web-1'}]
  roles: [{role: scw.day2.rolling_update, rolling_update_tasks: main.yml, rolling_update_drain_seconds: 1}]`)

	said := f.exits(2, "ansible-playbook", playbook)
	says(t, said, "web-1 failed", "left drained", "--limit web-1")
	neverSays(t, said, "web-3")
	says(t, fmt.Sprint(f.Pool(f.backends[0])), "[10.0.0.13 10.0.0.14 10.0.0.12]")
}

func TestCheckModeWritesNothing(t *testing.T) {
	t.Parallel()
	f := newFarm(t, 2)

	said := f.exits(0, "ansible-playbook", rollingReboot("--check", "--diff", "-e", "rolling_update_backup=before")...)
	says(t, said, "web-2 would leave edge-fr-par-1/web, edge-fr-par-2/web", `"backup": "before"`)
	f.wroteNothing()
	if f.reboots("web-1") != 0 {
		t.Error("it rebooted")
	}
}

func TestThePlaybookRefusesBeforeItDrains(t *testing.T) {
	t.Parallel()
	f := newFarm(t, 2)
	says(t, f.exits(2, "ansible-playbook", "scw.day2.rolling_reboot", "-e", "target=nothing"), "nothing matches no host")
	says(t, f.exits(2, "ansible-playbook", "scw.day2.rolling_reboot", "--limit", "web-1"), "Say which hosts")

	said := f.exits(2, "ansible-playbook", rollingReboot("-e", "ansible_port=1")...)
	says(t, said, "web-1 cannot be reached", "It is not drained")
	neverSays(t, said, "web-2 cannot")

	f.AddInstance(fakescw.Machine{Name: "node", Tags: []string{"web", "port=1", "kapsule=c"}})
	says(t, f.exits(2, "ansible-playbook", rollingReboot()...), "node is a Kapsule node")
	f.isAsItStarted()
}

func TestIfRequiredDrainsOnlyTheHostsThatNeedAReboot(t *testing.T) {
	t.Parallel()
	f := newFarm(t, 4)
	f.write("web-1.reboot-required", "")
	f.write("web-4.reboot-required", "")
	f.drain("web-3", "drained")
	f.drain("web-4", "held")

	said := f.exits(0, "ansible-playbook", rollingReboot("-e", "reboot=if_required")...)
	says(t, said, "web-2 needs no reboot", "web-4 is held")
	neverSays(t, said, "web-2 is out of")

	reboots := fmt.Sprint(f.reboots("web-1"), f.reboots("web-2"), f.reboots("web-3"), f.reboots("web-4"))
	if reboots != "1 0 0 0" || f.serving() != "web-1 web-2 web-3" {
		t.Errorf("the reboots are %s, and the pool has %s", reboots, f.serving())
	}
}

func TestEachImportTakesItsOwnHostsOnce(t *testing.T) {
	t.Parallel()
	f := newFarm(t, 2)
	site := f.write("site.yml", `- {import_playbook: scw.day2.rolling_reboot, vars: {target: web-1}}
- {import_playbook: scw.day2.rolling_reboot, vars: {target: web-2}}`)

	const settings = "rolling_update_drain=never rolling_update_reboot_command=/stand-in-reboot"
	f.exits(0, "ansible-playbook", site, "-e", settings)
	if f.reboots("web-1") != 1 || f.reboots("web-2") != 1 {
		t.Errorf("the hosts were rebooted %d and %d times", f.reboots("web-1"), f.reboots("web-2"))
	}
}
