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
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
)

// farm is web servers behind two balancers in two zones. Each is a real sshd, on which a reboot only
// adds a line to the machine's file of boots.
type farm struct {
	*sshWorld
	names    map[string]string // by address
	ids      map[string]string // by name
	backends []string
}

// Ansible tells that a machine has rebooted by its boot id.
const farmShell = `#!/bin/sh
case $SSH_ORIGINAL_COMMAND in
  *random/boot_id*) cat "$(dirname "$0")/$MACHINE.boots" ;;
  *stand-in-reboot*) echo "boot $$" >> "$(dirname "$0")/$MACHINE.boots" ;;
  *reboot-required*) test ! -e "$(dirname "$0")/$MACHINE.reboot-required" ;;
  *) exec sh -c "$SSH_ORIGINAL_COMMAND" ;;
esac`

const farmConfig = plugin + `compose:
  ansible_host: "'127.0.0.1'"
  ansible_port: scaleway_labels.port | int
  ansible_python_interpreter: "'/usr/bin/python3'"
`

func newFarm(t *testing.T, hosts int) *farm {
	f := &farm{sshWorld: newSSHWorld(t, "StrictHostKeyChecking no"), names: map[string]string{}, ids: map[string]string{}}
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
		f.ids[name] = f.AddInstance(fakescw.Machine{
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

func (f *farm) wroteNothing() {
	f.t.Helper()
	for _, request := range f.api.Requests() {
		if request.Method != http.MethodGet {
			f.t.Error(request.Method, request.Path)
		}
	}
}

// drain runs lb_drain on a host, as an operator or an earlier run would.
func (f *farm) drain(name, state string) {
	f.t.Helper()
	const options = `{"_ansible_module_name": "lb_drain", "zone": "fr-par-1", "server_name": %q, "state": %q}`
	f.run(filepath.Join(bin, "scw-day2"), f.write("options.json", fmt.Sprintf(options, name, state)))
}

// serving returns the hosts of the first pool, in order.
func (f *farm) serving() string {
	var names []string
	for _, address := range f.Pool(f.backends[0]) {
		names = append(names, f.names[address])
	}
	slices.Sort(names)
	return strings.Join(names, " ")
}
