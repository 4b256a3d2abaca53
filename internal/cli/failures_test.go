package cli

import (
	"bytes"
	"errors"
	"fmt"
	"sync"
	"testing"

	"scw-inventory/internal/fakescw"
)

var outage = fakescw.Refusal(503, "unavailable", "try later")

func TestFailedListingIsNeverSilent(t *testing.T) {
	w := newWorld(t, fakescw.Fleet(10, 1))
	w.refuse(fakescw.Instances, "nl-ams-1", outage)
	says(t, w.fails(1, "retries: 0", "--list"), "list Instances in nl-ams-1", "503 unavailable", "fake-request")
	inventory, warning := w.warns("retries: 0\nallow_partial: true")
	equal(t, len(inventory.hosts), 8)
	says(t, warning, "partial", "nl-ams-1")

	w.refuse(fakescw.Instances, "it-mil-1", fakescw.Refusal(501, "", "unknown service"))
	equal(t, len(w.list("").hosts), 10)
	w.refuse(fakescw.Leases, "nl-ams", fakescw.Refusal(501, "", "unknown service"))
	says(t, w.fails(1, "", "--list"), "IPAM")
}

func TestRefusedKey(t *testing.T) {
	w := newWorld(t, nil)
	w.env["SCW_SECRET_KEY"] = "revoked-key"
	said := w.fails(1, "allow_partial: true", "--list")
	says(t, said, "401", "SCW_SECRET_KEY")
	neverSays(t, said, "revoked-key")
	delete(w.env, "SCW_SECRET_KEY")
	says(t, w.fails(1, "", "--list"), "SCW_SECRET_KEY", "--demo")
	says(t, w.fails(2, `secret_key: "{{ lookup('env', 'MY_KEY') }}"`, "--list"), "MY_KEY, which is not set")
}

func TestMissingPermissions(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	for _, c := range []struct {
		kind                      fakescw.Kind
		config, permission, avoid string
	}{
		{fakescw.Instances, "", "InstancesReadOnly", "products: [elastic_metal, apple_silicon]"},
		{fakescw.MetalAttachments, "", "ElasticMetalReadOnly", "products: [instance, apple_silicon]"},
		{fakescw.AppleServers, "", "AppleSiliconReadOnly", "products: [instance, elastic_metal]"},
		{fakescw.Leases, "", "IPAMReadOnly", "private_networks: false"},
		{fakescw.Networks, "", "PrivateNetworksReadOnly", "private_networks: false"},
		{fakescw.Gateways, "bastion: true", "VPCGatewayReadOnly", "bastion: false"},
	} {
		w.refuse(c.kind, "", fakescw.Denied())
		says(t, w.fails(1, c.config, "--list"), c.permission, c.avoid)
		w.list(c.avoid)
		doctor := w.run(c.config, "--doctor")
		says(t, doctor.stdout, c.permission, "--list would fail")
		equal(t, doctor.exit, 1)
	}
	w.refuse(fakescw.Leases, "", fakescw.Denied())
	_, warning := w.warns("allow_partial: true")
	says(t, warning, "ansible_host may move")
	says(
		t,
		w.fails(1, "allow_partial: true\naddress_priority: [network:bakend, public_ipv4]", "--list"),
		`did you mean "backend"`,
	)
	w.refuse(fakescw.Networks, "", fakescw.Denied())
	_, warning = w.warns("allow_partial: true\naddress_priority: [network:backend, public_ipv4]")
	says(t, warning, "ansible_host may move")
}

func TestRepliesThatCannotBeTrusted(t *testing.T) {
	w := newWorld(t, nil)
	w.AddDedibox(1, "192.0.2.1", machine{Name: "box"})
	w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if r.ID != "" {
			return &fakescw.Reply{Status: 200, Body: "{}"}
		}
		return nil
	}
	says(t, w.fails(1, "products: dedibox", "--list"), "cannot read server 1 in fr-par-2: the reply is not a Dedibox")
	w.AddInstance(machine{Name: "odd", With: fakescw.Object{"id": "x -o ProxyCommand=y"}})
	says(t, w.fails(1, "", "--list"), "id is malformed")
	says(t, w.fails(1, "", "--resolve", "instance", "odd"), "malformed id")
}

func TestAddressThatIPAMLeftOut(t *testing.T) {
	w := newWorld(t, nil)
	other := w.AddProject("", "network-team")
	w.AddInstance(
		machine{
			Name:   "web",
			Public: words("192.0.2.1"),
			NICs:   nics(w.AddNetwork(fakescw.Network{Name: "n", Project: other}).On("10.0.0.5")),
		},
	)
	lease := w.IDs(fakescw.Leases)[0]
	w.Edit(fakescw.Leases, lease, func(o fakescw.Object) { o["project_id"] = other })
	equal(t, w.list("").each("ansible_host"), "web=10.0.0.5")

	w.Delete(fakescw.Leases, lease)
	inventory, warning := w.warns("cache: true\ncache_dir: ~/kept")
	equal(t, inventory.each("ansible_host"), "web=192.0.2.1")
	says(t, warning, "IPAM did not return", `"web"`)
	equal(t, len(w.cacheFiles("*.fleet")), 0)
	says(t, w.fails(1, "", "--snapshot", w.home+"/fleet.json"), "IPAM did not return")

	w.Delete(fakescw.Networks, w.IDs(fakescw.Networks)[0])
	_, warning = w.warns("")
	says(t, warning, "Private Network that was not listed")
}

func TestAddressHiddenByAShiftInIPAM(t *testing.T) {
	w := newWorld(t, nil)
	spare := w.Add(
		fakescw.Leases,
		fakescw.Location{Place: "fr-par"},
		fakescw.Object{"project_id": fakescw.Project, "resource": nil},
	)
	network := w.AddNetwork(fakescw.Network{Name: "n"})
	for i := range 150 {
		w.AddInstance(machine{Name: fmt.Sprint("n", i), NICs: nics(network.On(fmt.Sprint("10.0.0.", i)))})
	}
	clean := w.ok("", "--list")
	var once sync.Once
	w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if r.Kind == fakescw.Leases && r.Page() == 2 {
			once.Do(func() { w.Delete(fakescw.Leases, spare) })
		}
		return nil
	}
	equal(t, w.ok("", "--list"), clean)
}

func TestFaultsDoNotChangeTheAnswer(t *testing.T) {
	w := newWorld(t, fakescw.Fleet(600, 1))
	clean := w.ok("", "--list")
	faults := []*fakescw.Reply{
		{Status: 500}, {Status: 502, Body: "<html>"}, {Status: 429}, {}, {Status: 200, Body: `{"servers":[{"id":"cut`},
		{Status: 200, Body: `{"servers":[]}`, Header: map[string]string{"Content-Length": "900"}},
	}
	var mu sync.Mutex
	seen := map[string]bool{}
	w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		mu.Lock()
		defer mu.Unlock()
		call := r.Path + "?" + r.Query.Encode()
		if seen[call] {
			return nil
		}
		if seen[call] = true; len(seen)%5 > 0 {
			return nil
		}
		return faults[len(seen)/5%len(faults)]
	}
	equal(t, w.ok("", "--list"), clean)
}

func TestTimeoutSaysWhatWasOutstanding(t *testing.T) {
	w := newWorld(t, nil)
	release := make(chan struct{})
	defer close(release)
	w.api.Fault = func(fakescw.Request) *fakescw.Reply {
		<-release
		return nil
	}
	says(
		t,
		w.fails(1, "timeout: 50ms\nallow_partial: true\nzones: waw1", "--list"),
		"no answer within 50ms",
		"still waiting to",
		"list Instances in pl-waw-1",
	)
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestAnswerThatCannotBeWrittenIsAFailure(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	for _, args := range [][]string{{"--list"}, {"--host", "demo-db"}, {"--explain", "demo-db"}, {"--ssh-config"}, {"--doctor"}, {"--schema"}} {
		var stderr bytes.Buffer
		process := w.process("", args...)
		process.Stdout, process.Stderr = fullDisk{}, &stderr
		equal(t, Run(t.Context(), process), 1)
		says(t, stderr.String(), "no space left")
	}
}
