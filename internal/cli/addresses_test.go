package cli

import (
	"testing"

	"scw-inventory/internal/fakescw"
)

func TestAddressRules(t *testing.T) {
	w := newWorld(t, nil)
	backend, admin := w.AddNetwork(fakescw.Network{Name: "backend"}), w.AddNetwork(fakescw.Network{Name: "backend-admin"})
	w.AddNetwork(fakescw.Network{Name: "unused", Region: "pl-waw"})
	w.AddInstance(
		machine{
			Name:   "both",
			Public: words("192.0.2.1"),
			NICs:   nics(admin.On("10.9.0.1"), backend.On("fd00::1", "10.0.0.1")),
		},
	)
	w.AddInstance(
		machine{
			Name: "far",
			Zone: "nl-ams-3",
			NICs: nics(w.AddNetwork(fakescw.Network{Name: "backend", Region: "nl-ams"}).On("fd00::2")),
		},
	)
	w.AddInstance(machine{Name: "none", State: "stopped"})
	for config, want := range map[string]string{
		"": "both=10.9.0.1 far=fd00::2 none=",
		"address_priority: [public_ipv4, private_ipv4]\nrequire_address: on": "both=192.0.2.1",
		"address_priority: []":                             "both= far= none=",
		"address: {private_network: backend}":              "both=10.0.0.1 far=fd00::2 none=",
		"address: {private_network: " + backend.ID + "}":   "both=10.0.0.1 far= none=",
		"address_priority: [network:backend, public_ipv4]": "both=10.0.0.1 far=fd00::2 none=",
		"address_priority: [network:unused, public_ipv4]":  "both=192.0.2.1 far= none=",
		"address_priority: []\nrequire_address: true\ncompose: {ansible_host: 'scaleway_public_ipv4 | first'}": "both=192.0.2.1",
	} {
		if got := w.list(config).each("ansible_host"); got != want {
			t.Errorf("%q: got %q, want %q", config, got, want)
		}
	}
	says(t, w.fails(1, "\naddress: {private_network: backnd}", "--list"), "config.yml:2", `did you mean "backend"`)

	twin := w.AddNetwork(fakescw.Network{Name: "backend", VPC: "other"})
	w.AddInstance(machine{Name: "torn", NICs: nics(backend.On("10.0.0.9"), twin.On("10.5.0.9"))})
	const byName = "address: {private_network: backend}\nrequire_address: true\n"
	says(t, w.fails(1, byName, "--list"), `"torn"`, backend.ID, twin.ID)
	says(t, w.ok(byName, "--explain", "torn"), "makes --list refuse", backend.ID, twin.ID)
	equal(t, w.list(byName+"exclude: {names: torn}").names(), "both far")
}

func TestOrderOfPublicAddresses(t *testing.T) {
	w := newWorld(t, nil)
	ip := func(address, state, mode string, dynamic bool) fakescw.Object {
		return fakescw.Object{"address": address, "state": state, "provisioning_mode": mode, "dynamic": dynamic}
	}
	w.AddInstance(machine{Name: "many", With: fakescw.Object{"public_ips": []fakescw.Object{
		ip(
			"192.0.2.1",
			"pending",
			"dhcp",
			false,
		),
		ip("192.0.2.2", "attached", "manual", false),
		ip("192.0.2.3", "attached", "dhcp", true),
		ip("192.0.2.10", "attached", "dhcp", false),
		ip("192.0.2.9", "attached", "dhcp", false),
		{"address": nil},
	}}})
	equal(
		t,
		w.list("").each("scaleway_public_ipv4"),
		`many=["192.0.2.9", "192.0.2.10", "192.0.2.3", "192.0.2.2", "192.0.2.1"]`,
	)
	says(t, w.ok("", "--explain", "many"), "192.0.2.9 is lower", "it is dynamic", "it is manual", "it is pending")

	w.AddInstance(machine{Name: "odd", Public: words("fe80::1%{{ x }}")})
	inventory, warning := w.warns("")
	equal(t, inventory.each("ansible_host"), "many=192.0.2.9 odd=")
	neverSays(t, warning, "{{")
}

func TestBastion(t *testing.T) {
	w := newWorld(t, nil)
	guarded, plain := w.AddNetwork(fakescw.Network{Name: "guarded"}), w.AddNetwork(fakescw.Network{Name: "plain"})
	w.AddGateway(fakescw.Gateway{Name: "halted", Network: guarded, Address: "192.0.2.100", Status: "stopped"})
	w.AddGateway(fakescw.Gateway{Name: "old", Network: guarded, Address: "192.0.2.102", Port: 2222, Zone: "fr-par-2"})
	w.AddGateway(fakescw.Gateway{Name: "new", Network: guarded, Address: "192.0.2.101", Zone: "fr-par-1"})
	w.AddGateway(fakescw.Gateway{Name: "closed", Network: plain, Address: "192.0.2.103", BastionOff: true})
	inside := w.AddInstance(machine{Name: "inside", NICs: nics(guarded.On("10.0.0.5"))})
	w.AddInstance(machine{Name: "other", NICs: nics(plain.On("10.1.0.5"))})
	w.AddInstance(machine{Name: "edge", Public: words("192.0.2.1")})
	const on = "bastion: {if_missing: direct}\nzones: fr-par-1\n"

	equal(t, w.list("").each("ansible_ssh_common_args"), "edge= inside= other=")
	equal(t, w.list(on).each("ansible_ssh_common_args"), "edge= inside=-o ProxyJump=bastion@192.0.2.102:2222 other=")
	says(t, string(w.list(on).hosts["inside"]["scaleway_bastion"]), `"name": "old", "port": 2222`)
	says(
		t,
		w.ok(on, "--explain", "inside"),
		`"halted" in fr-par-2: it is stopped`,
		`"old" in fr-par-2: the oldest`,
		`"new" in fr-par-1: an older`,
	)
	says(t, w.ok(on, "--explain", "other"), "its SSH bastion is off")
	equal(
		t,
		w.ok(
			on+"compose: {ansible_port: \"2200 if scaleway_name == 'edge'\", ansible_user: \"'admin' if scaleway_name == 'edge'\"}",
			"--ssh-config",
		),
		`# Written by scw-inventory --ssh-config.

Host edge
  HostName 192.0.2.1
  User admin
  Port 2200

Host inside
  HostName 10.0.0.5
  User root
  ProxyJump bastion@192.0.2.102:2222
  ControlPath ~/.ssh/scw-`+inside[:13]+`-%p-%r

Host other
  HostName 10.1.0.5
  User root
`,
	)

	const renamed = on + `compose: {ansible_host: "scaleway_name ~ '.example'"}`
	equal(t, w.list(renamed).each("ansible_ssh_common_args"), "edge= inside= other=")
	says(t, w.ok(renamed, "--explain", "inside"), "inside.example: set by compose", "a jump only holds")
	extended := w.list(
		on + `compose: {ansible_host: scaleway_name, ansible_ssh_common_args: "ansible_ssh_common_args | default('') ~ '-C'"}
groups: {jumped: scaleway_bastion is defined}`,
	)
	equal(t, extended.each("ansible_ssh_common_args")+extended.members("jumped"), "edge=-C inside=-C other=-C")
	says(t, w.list(on+"compose: {ansible_host: 'scaleway_private_ipv4[0]'}").each("ansible_ssh_common_args"), "ProxyJump")
}

func TestOneAddressInTwoVPCs(t *testing.T) {
	w := newWorld(t, nil)
	var ids []string
	for i, vpc := range words("lab", "prod") {
		network := w.AddNetwork(fakescw.Network{Name: "main", VPC: vpc})
		w.AddGateway(fakescw.Gateway{Network: network, Address: "192.0.2.1", Port: 61000 + i})
		ids = append(ids, w.AddInstance(machine{Name: vpc, NICs: nics(network.On("10.0.0.5"))}))
	}
	says(t, w.fails(1, "", "--list"), ids[0], ids[1], "10.0.0.5", "main (VPC lab)", "on_collision: {addresses: allow}")
	equal(t, w.list("on_collision: {addresses: allow}").each("ansible_host"), "lab=10.0.0.5 prod=10.0.0.5")
	equal(t, w.list("compose: {ansible_port: 'scaleway_name | length'}").each("ansible_port"), "lab=3 prod=4")
	equal(
		t,
		w.list("bastion: true").each("ansible_ssh_common_args"),
		"lab=-o ProxyJump=bastion@192.0.2.1:61000 -o HostKeyAlias="+ids[0]+" prod=-o ProxyJump=bastion@192.0.2.1:61001 -o HostKeyAlias="+ids[1],
	)
	says(t, w.ok("bastion: true", "--ssh-config"), "  HostKeyAlias "+ids[1]+"\n")
}

func TestSSHConfigTakesNoCommandFromTheAccount(t *testing.T) {
	w := newWorld(t, nil)
	w.AddMetal(machine{
		Name: "x\n ProxyCommand a\nHost *", Public: words("192.0.2.1"), Tags: words("to=-oProxyCommand=a"),
		With: fakescw.Object{"install": fakescw.Object{"user": "u\n ProxyCommand a"}},
	})
	got := w.run("", "--ssh-config")
	equal(
		t,
		got.stdout,
		"# Written by scw-inventory --ssh-config.\n\nHost x__ProxyCommand_a_Host__\n  HostName 192.0.2.1\n",
	)
	says(t, got.stderr, "scaleway_ssh_user")
	says(t, w.fails(1, "compose: {ansible_host: scaleway_labels.to}", "--list"), "neither a host name nor an address")
}

func TestAGatewayThatIsBeingConfiguredKeepsItsJump(t *testing.T) {
	w := newWorld(t, nil)
	network := w.AddNetwork(fakescw.Network{Name: "backend"})
	w.AddGateway(fakescw.Gateway{Address: "192.0.2.9", Network: network, Status: "configuring"})
	w.AddInstance(machine{Name: "web", NICs: nics(network.On("10.0.0.5"))})

	equal(t, w.list("bastion: true").each("ansible_ssh_common_args"), "web=-o ProxyJump=bastion@192.0.2.9:61000")
}

func TestWindowsHasItsOwnUser(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "a"})
	w.AddInstance(machine{Name: "b", With: fakescw.Object{"image": fakescw.Object{"name": "Windows Server 2025"}}})

	equal(t, w.list("").each("scaleway_ssh_user"), "a=root b=Administrator")
}
