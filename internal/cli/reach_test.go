package cli

import (
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

// reach returns the Reach section of an explanation, on one line.
func (w *world) reach(config, host string) string {
	w.t.Helper()
	_, section, _ := strings.Cut(w.run(config, "--explain", host).stdout, "\nReach ")
	section, _, _ = strings.Cut(section, "\nName ")
	return strings.Join(strings.Fields(section), " ")
}

type firewallRule = fakescw.Rule

func TestReachThroughASecurityGroup(t *testing.T) {
	for want, group := range map[string]fakescw.SecurityGroup{
		`can work security group "g" accepts TCP port 22 from any address`: {Outbound: "drop"},
		`cannot work security group "g" drops TCP port 22, by its inbound default policy fix: add`: {
			Inbound: "drop", Rules: []firewallRule{{From: 22, Range: "::/0"}, {From: 22, Protocol: "UDP"}},
		},
		"by its inbound rule 2 fix: add an inbound rule that accepts TCP port 22 from your address, before rule 2": {
			Rules: []firewallRule{{From: 80}, {Action: "drop", From: 20, To: 25}, {From: 22}},
		},
		"from only 198.51.100.7, 192.0.2.0/24, except 192.0.2.9": {
			Inbound: "drop",
			Rules:   []firewallRule{{Range: "198.51.100.7"}, {Action: "drop", Range: "192.0.2.9"}, {Range: "192.0.2.0/24"}},
		},
		"is not stateful, and drops the replies, by its outbound default policy fix: make it stateful": {
			Stateless: true, Outbound: "drop", Rules: []firewallRule{{Direction: "outbound", From: 22}},
		},
	} {
		w := newWorld(t, nil)
		group.Name = "g"
		w.AddInstance(machine{Name: "web", Public: words("203.0.113.1"), Group: w.AddSecurityGroup(group)})
		says(t, w.reach("", "web"), want)
	}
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

	says(
		t,
		w.reach("", "web"),
		"only from inside the VPC",
		"fix: from outside, set bastion: true",
		"203.0.113.9 port 2023",
	)
	says(t, w.reach("bastion: true", "web"), "port 22 can work the bastion")
	says(t, w.reach(`compose: {ansible_ssh_common_args: "'-J jump'"}`, "web"), "may or may not work")

	const public = "address_priority: public_ipv4\ncompose: {ansible_port: 2222}"
	says(t, w.reach(public, "web"), "203.0.113.1 port 2222 can work")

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
