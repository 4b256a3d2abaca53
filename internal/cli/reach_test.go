package cli

import (
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

// section returns an explanation's text between two labels, on one line.
func (w *world) section(config, host, label, nextLabel string) string {
	w.t.Helper()
	_, section, _ := strings.Cut(w.run(config, "--explain", host).stdout, "\n"+label+" ")
	section, _, _ = strings.Cut(section, "\n"+nextLabel+" ")
	return strings.Join(strings.Fields(section), " ")
}

func (w *world) reach(config, host string) string { return w.section(config, host, "Reach", "Address") }

type firewallRule = fakescw.Rule

func TestARuleOfUnknownShape(t *testing.T) {
	for name, test := range map[string]struct {
		rule      fakescw.Object
		byDefault string
	}{
		"an accept in both directions": {fakescw.Object{"action": "accept", "direction": "both"}, "drop"},
		"a drop in both directions":    {fakescw.Object{"action": "drop", "direction": "both"}, "accept"},
		"a drop with a destination": {
			fakescw.Object{"action": "drop", "direction": "inbound", "dest_ip_range": "192.0.2.0/24"}, "accept",
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, nil)
			group := w.AddSecurityGroup(fakescw.SecurityGroup{Inbound: test.byDefault})
			test.rule["protocol"] = "TCP"
			test.rule["ip_range"] = "0.0.0.0/0"
			w.Add(fakescw.SecurityGroupRules, fakescw.Location{Place: group.Zone, Parent: group.ID}, test.rule)
			w.AddInstance(machine{Name: "web", Public: words("203.0.113.1"), Group: group})

			says(t, w.list("facts: firewall").each("scaleway_firewall"), "tcp/1-65535")
			says(t, w.reach("", "web"), "may or may not work", "shape")
		})
	}
}

func TestReachReadsThePrivateInterface(t *testing.T) {
	w := newWorld(t, nil)
	network := w.AddNetwork(fakescw.Network{Name: "backend"})
	w.AddGateway(fakescw.Gateway{Address: "203.0.113.9", Network: network})
	shut := w.AddSecurityGroup(fakescw.SecurityGroup{Name: "shut", Inbound: "drop"})
	w.AddInstance(machine{Name: "db", NICs: nics(network.On("10.0.0.5").In(shut))})

	broken := w.AddInstance(machine{Name: "broken", NICs: nics(network.On("10.0.0.6"))})
	w.Edit(fakescw.Instances, broken, func(server fakescw.Object) {
		server["private_nics"].([]any)[0].(map[string]any)["state"] = "syncing_error"
	})

	says(t, w.reach("bastion: true", "db"), `cannot work security group "shut" of its interface`)
	says(t, w.reach("bastion: true", "broken"), "cannot work Scaleway could not configure its interface")

	w.refuse(fakescw.PrivateInterfaces, "", fakescw.Denied())
	says(t, w.reach("bastion: true", "db"), "may or may not work", "InstancesReadOnly")
}

func TestReachFindsADefaultRouteFromAnotherNetwork(t *testing.T) {
	w := newWorld(t, nil)
	app, edge := w.AddNetwork(fakescw.Network{Name: "app"}), w.AddNetwork(fakescw.Network{Name: "edge"})
	w.AddInstance(machine{Name: "web", Public: words("203.0.113.1"), NICs: nics(app.On("10.0.0.5"))})
	w.AddDefaults()
	w.Edit(fakescw.Gateways, w.AddGateway(fakescw.Gateway{Network: edge}), func(gateway fakescw.Object) {
		gateway["gateway_networks"] = []fakescw.Object{
			{"private_network_id": edge.ID, "status": "ready", "push_default_route": true},
		}
	})

	w.Edit(fakescw.Networks, app.ID, func(network fakescw.Object) { network["default_route_propagation_enabled"] = true })
	says(t, w.reach(publicFirst, "web"), "port 22 can work")

	w.Edit(fakescw.Networks, app.ID, func(network fakescw.Object) { network["dhcp_enabled"] = true })
	says(t, w.reach(publicFirst, "web"), "cannot work app (VPC default) takes the default route")
	says(t, w.reach("private_networks: false", "web"), "cannot work app takes the default route")
}

func TestReachDoesNotVouchForAComposedSSHHost(t *testing.T) {
	w := newWorld(t, nil)
	w.AddMetal(machine{Name: "web", Public: words("203.0.113.1")})

	reach := w.reach(`compose: {ansible_ssh_host: "'web.example'"}`, "web")
	says(t, reach, "SSH to web.example port 22 may or may not work", "in place of 203.0.113.1")
}

func TestExplainShowsTheJumpHostAndTheKeys(t *testing.T) {
	w := newWorld(t, nil)
	network := w.AddNetwork(fakescw.Network{Name: "backend"})
	group := w.AddSecurityGroup(fakescw.SecurityGroup{Inbound: "drop", Rules: []firewallRule{{From: 22}}})
	door := machine{Name: "door", Public: words("203.0.113.1"), NICs: nics(network.On("10.0.0.2")), Group: group}
	fingerprint := "SHA256:" + strings.Repeat("A", 43)
	path := "/instance/v1/zones/fr-par-1/servers/" + w.AddInstance(door) + "/user_data/ssh-host-fingerprints"
	w.AddDocument(path, "256 "+fingerprint+" root@door (ED25519)")
	w.AddInstance(machine{Name: "db", NICs: nics(network.On("10.0.0.5"))})

	via := func(port string) string { return `bastion: {via: "scaleway_name == 'door'", port: ` + port + "}\n" }
	says(t, w.reach(via("22"), "db"), "10.0.0.5 port 22 can work")
	says(t, w.reach(via("2200"), "db"), `cannot work jump host "door"`, "drops TCP port 2200")
	says(t, w.reach(via("22")+"host_keys: verified_only", "db"), "cannot work its host key is refused")

	says(t, w.section(via("22")+"host_keys: verified", "db", "Jump", "Name"),
		"root@203.0.113.1:22", `jump host "door" in fr-par-1: the oldest`,
		"ssh-ed25519 "+fingerprint+" Host key checked against known_hosts, by id")
}

func TestReachThroughAGateway(t *testing.T) {
	w := newWorld(t, nil)
	network := w.AddNetwork(fakescw.Network{Name: "backend"})
	closed := w.AddSecurityGroup(
		fakescw.SecurityGroup{Name: "closed", Inbound: "drop", Rules: []firewallRule{{From: 2222}}},
	)
	w.AddInstance(machine{Name: "web", Public: words("203.0.113.1"), NICs: nics(network.On("10.0.0.5")), Group: closed})
	gateway := w.AddGateway(fakescw.Gateway{Name: "gw", Address: "203.0.113.9", Network: network})
	w.AddForward(gateway, 2023, "10.0.0.5", 22)

	says(t, w.reach("", "web"), "only from inside the VPC", "fix: from outside, set bastion: true", "113.9 port 2023")
	says(t, w.reach("bastion: true", "web"), "port 22 can work the bastion")
	says(t, w.reach(`compose: {ansible_ssh_common_args: "'-J jump'"}`, "web"), "may or may not work")

	const public = "address_priority: public_ipv4\ncompose: {ansible_port: 2222}"
	says(t, w.reach(public, "web"), "203.0.113.1 port 2222 can work")
	says(t, w.reach(publicFirst+"compose: {ansible_ssh_port: 2222}", "web"), "port 2222 can work")

	w.Edit(fakescw.Gateways, gateway, func(gateway fakescw.Object) {
		gateway["bastion_allowed_ips"] = words("198.51.100.0/24")
		gateway["gateway_networks"] = []fakescw.Object{
			{"private_network_id": network.ID, "status": "ready", "push_default_route": true},
		}
	})
	says(t, w.reach("bastion: true", "web"), "not from everywhere", "only 198.51.100.0/24")
	says(t, w.reach(public, "web"), `cannot work gateway "gw" gives backend (VPC default) a default route`)
}

func TestReachPutsTheStateFirstAndSaysWhatItCouldNotRead(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "off", State: "stopped", Public: words("203.0.113.1")})
	w.AddInstance(machine{Name: "on", Public: words("203.0.113.2")})
	w.refuse(fakescw.SecurityGroups, "", fakescw.Denied())

	says(t, w.reach("", "off"), "cannot work it is stopped fix: start it")
	says(t, w.reach("", "on"), "may or may not work its security group could not be read", "InstancesReadOnly")
	says(t, w.ok("", "--explain", "on", "--format", "json"), `"verdict": "unknown"`)
}

func TestReachDoesNotTakeUnreadNetworksForNone(t *testing.T) {
	w := newWorld(t, nil)
	id := w.AddInstance(machine{Name: "web", Public: words("203.0.113.1")})
	w.AddDefaults()
	says(t, w.reach("private_networks: false", "web"), "port 22 can work")

	w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if r.Kind == fakescw.Instances && r.ID == id {
			return fakescw.Denied()
		}
		return nil
	}
	says(t, w.reach("private_networks: false", "web"), "may or may not work its Private Networks", "InstancesReadOnly")
}

func TestABastionConnectsFromTheHostsSubnet(t *testing.T) {
	w := newWorld(t, nil)
	network := w.AddNetwork(fakescw.Network{Name: "backend"})
	w.Edit(fakescw.Networks, network.ID, func(n fakescw.Object) {
		n["subnets"] = []fakescw.Object{{"id": "subnet", "subnet": "10.0.0.0/22"}}
	})
	w.AddGateway(fakescw.Gateway{Address: "203.0.113.9", Network: network})
	group := w.AddSecurityGroup(fakescw.SecurityGroup{Inbound: "drop", Rules: []firewallRule{{Range: "10.0.0.0/16"}}})
	w.AddInstance(machine{Name: "db", NICs: nics(network.On("10.0.0.5").In(group))})

	says(t, w.reach("bastion: true", "db"), "port 22 can work the bastion")
}
