//go:build e2e

package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
)

// farm is web servers behind two balancers in two zones. Each is a real sshd, on which a reboot only
// adds a line to the machine's file of boots.
type farm struct {
	*sshWorld
	names    map[string]string // by address
	backends []string
}

// Ansible tells that a machine has rebooted by its boot id.
const farmShell = `#!/bin/sh
case $SSH_ORIGINAL_COMMAND in
  *random/boot_id*) cat "$(dirname "$0")/$MACHINE.boots" ;;
  *stand-in-reboot*) echo "boot $$" >> "$(dirname "$0")/$MACHINE.boots" ;;
  *) exec sh -c "$SSH_ORIGINAL_COMMAND" ;;
esac`

const farmConfig = plugin + `compose:
  ansible_host: "'127.0.0.1'"
  ansible_port: scaleway_labels.port | int
  ansible_python_interpreter: "'/usr/bin/python3'"
`

func newFarm(t *testing.T, hosts int) *farm {
	f := &farm{sshWorld: newSSHWorld(t, "StrictHostKeyChecking no"), names: map[string]string{}}
	f.newKey("key")
	f.write("fleet.yml", farmConfig)
	f.write(
		"ansible.cfg",
		"[defaults]\ninventory = fleet.yml\nprivate_key_file = key\n[ssh_connection]\npipelining = true\n",
	)
	shell := f.write("shell", farmShell)

	network := f.AddNetwork(fakescw.Network{Name: "backend"})
	var pool []string
	for n := 1; n <= hosts; n++ {
		name, address := fmt.Sprint("web-", n), fmt.Sprint("10.0.0.1", n)
		f.names[address] = name
		pool = append(pool, address)

		f.write(name+".boots", "first\n")
		sshd := f.configureSSHD(name, "ForceCommand "+shell)
		port := f.serve(func(connection net.Conn) { f.runSSHD(connection, sshd) })
		f.AddInstance(fakescw.Machine{
			Name: name, Tags: []string{"web", fmt.Sprint("port=", port)}, NICs: []fakescw.NIC{network.On(address)},
		})
	}

	for i, zone := range []string{"fr-par-1", "fr-par-2"} {
		nic := network.On(fmt.Sprint("10.0.0.", 2+i))
		balancer := f.AddBalancer(fakescw.Balancer{Name: "edge-" + zone, Zone: zone, NICs: []fakescw.NIC{nic}})
		f.backends = append(f.backends, f.AddBackend(balancer, fakescw.Backend{Name: "web", Pool: pool}))
	}
	return f
}

func rollingReboot(more ...string) []string {
	return append([]string{
		"scw.day2.rolling_reboot", "-e", "target=scw_tag_web", "-e", "rolling_update_drain_seconds=0",
		"-e", "rolling_update_reboot_command=/stand-in-reboot",
	}, more...)
}

func (f *farm) reboots(name string) int {
	boots, _ := os.ReadFile(filepath.Join(f.home, name+".boots"))
	return strings.Count(string(boots), "\n") - 1
}

func (f *farm) healthy(backend string) int {
	return len(slices.DeleteFunc(f.Pool(backend), func(address string) bool {
		_, lastCheck := f.Health(backend, address)
		return lastCheck != "passed"
	}))
}

func (f *farm) isAsItStarted() {
	f.t.Helper()
	for _, backend := range f.backends {
		if len(f.Pool(backend)) != len(f.names) {
			f.t.Errorf("a pool is %v", f.Pool(backend))
		}
	}
	for _, id := range f.IDs(fakescw.Instances) {
		neverSays(f.t, fmt.Sprint(f.Get(fakescw.Instances, id)["tags"]), "scw-drained")
	}
}

// watchPools returns the fewest healthy servers that a pool had while do ran.
func (f *farm) watchPools(do func()) int {
	fewest := len(f.names)
	var done atomic.Bool
	var watching sync.WaitGroup
	watching.Go(func() {
		for ; !done.Load(); time.Sleep(10 * time.Millisecond) {
			fewest = min(fewest, f.healthy(f.backends[0]), f.healthy(f.backends[1]))
		}
	})

	func() {
		defer done.Store(true)
		do()
	}()
	watching.Wait()
	return fewest
}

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
	for _, request := range f.api.Requests() {
		if request.Method != http.MethodGet {
			t.Error(request.Method, request.Path)
		}
	}
	if f.reboots("web-1") != 0 {
		t.Error("it rebooted")
	}
}

func TestThePlaybookRefusesBeforeItDrains(t *testing.T) {
	t.Parallel()
	f := newFarm(t, 2)
	says(t, f.exits(2, "ansible-playbook", "scw.day2.rolling_reboot", "-e", "target=nothing"), "Say which hosts")

	said := f.exits(2, "ansible-playbook", rollingReboot("-e", "ansible_port=1")...)
	says(t, said, "web-1 cannot be reached", "It is not drained")
	neverSays(t, said, "web-2 cannot")

	f.AddInstance(fakescw.Machine{Name: "node", Tags: []string{"web", "port=1", "kapsule=c"}})
	says(t, f.exits(2, "ansible-playbook", rollingReboot()...), "node is a Kapsule node")
	f.isAsItStarted()
}
