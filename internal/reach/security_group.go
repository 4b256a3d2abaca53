package reach

import (
	"fmt"
	"net/netip"
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// replyPort stands for the port that a client listens on. Linux, macOS and Windows may all pick it.
const replyPort = 50000

// client is where a connection comes from.
type client struct {
	addresses netip.Prefix // the client has one of them
	name      string       // "" for the user, who may connect from anywhere
}

// firewall is a security group on the way to one address and port.
type firewall struct {
	group   *models.SecurityGroup
	name    string
	address netip.Addr
	port    int
}

// publicGroup judges the group that filters the host's public addresses.
func (c checker) publicGroup() []Finding {
	if c.Host.Product != models.Instance {
		return []Finding{noGroupInProduct}
	}

	group := c.groupWithID(c.Host.SecurityGroupID)
	if group == nil {
		return unread("its security group")
	}

	name := "security group " + text.Quote(group.Name)
	wall := firewall{group: group, name: name, address: c.Address.Addr, port: c.Port}

	return wall.entry(client{addresses: everywhere(c.Address.Addr)})
}

var noGroupInProduct = Finding{
	Verdict: Open,
	Cause:   "this product has no security group; the API cannot see a firewall on the machine",
}

func (c checker) groupWithID(id string) *models.SecurityGroup {
	index := slices.IndexFunc(c.around.SecurityGroups, func(g models.SecurityGroup) bool { return g.ID == id })
	if index < 0 {
		return nil
	}

	return &c.around.SecurityGroups[index]
}

// entry judges a connection that enters the group's machine.
func (f firewall) entry(from client) []Finding {
	return f.eitherWay(func(hopeful bool) []Finding {
		requests := policyOf(f.group, flow{inbound: true, port: f.port, peers: from.addresses}, hopeful)
		if f.group.Stateful {
			return []Finding{f.requests(requests, from)}
		}

		replies := policyOf(f.group, flow{port: replyPort, peers: from.addresses}, hopeful)

		return []Finding{f.requests(requests, from), f.replies(requests, replies, from)}
	})
}

// exit judges a connection that leaves the group's machine, which is a jump host.
func (f firewall) exit() []Finding {
	return f.eitherWay(func(hopeful bool) []Finding {
		target := netip.PrefixFrom(f.address, f.address.BitLen())
		requests := policyOf(f.group, flow{port: f.port, peers: target}, hopeful)
		traffic := fmt.Sprintf("%s to %s", f.traffic(), f.address)

		if requests.admits(f.address) {
			return []Finding{{Verdict: Open, Cause: f.name + " accepts " + traffic}}
		}

		dropper, before := requests.dropper()
		cause := fmt.Sprintf("%s drops %s, %s", f.name, traffic, dropper)

		return []Finding{{Blocked, cause, "add an outbound rule that accepts " + traffic + before}}
	})
}

// eitherWay gives no verdict that depends on how a rule of unknown shape is read.
func (f firewall) eitherWay(judge func(hopeful bool) []Finding) []Finding {
	atBest, atWorst := judge(true), judge(false)
	if worst(atBest) == worst(atWorst) {
		return atBest
	}

	cause := fmt.Sprintf("%s has a rule for %s of a shape that scw-inventory does not know", f.name, f.traffic())

	return []Finding{{Unknown, cause, "read the group's rules in the console"}}
}

func (f firewall) traffic() string {
	if f.address.Is6() {
		return fmt.Sprintf("TCP port %d over IPv6", f.port)
	}

	return fmt.Sprintf("TCP port %d", f.port)
}

func (f firewall) requests(requests policy, from client) Finding {
	dropper, before := requests.dropper()

	source, dropped := "your address", f.traffic()
	if from.name != "" {
		source = from.name
		dropped += " from " + from.name
	}
	fix := fmt.Sprintf("add an inbound rule that accepts %s from %s%s", f.traffic(), source, before)

	if extentOf(requests) == nobody {
		return Finding{Blocked, fmt.Sprintf("%s drops %s, %s", f.name, dropped, dropper), fix}
	}

	admitted := requests.admitted()
	if from.name != "" && extentOf(requests) == everybody {
		admitted = from.name
	}

	return from.meets(requests, fmt.Sprintf("%s accepts %s from %s", f.name, f.traffic(), admitted), fix)
}

// replies judges the way back through a group that is not stateful.
func (f firewall) replies(requests, replies policy, from client) Finding {
	const fix = "make it stateful: scw.day2.instance_security_group with stateful: true"
	name := f.name + " is not stateful, and"

	if extentOf(replies) == nobody {
		dropper, _ := replies.dropper()
		return Finding{Blocked, name + " drops the replies, " + dropper, fix}
	}

	cause := name + " lets replies out to " + replies.admitted()
	if extentOf(requests) != nobody && extentOf(requests, replies) == nobody {
		return Finding{Blocked, cause + ", so no address that it lets in gets a reply", fix}
	}

	return from.meets(replies, cause, fix)
}

// meets is the verdict on a policy that admits at least some of the client's addresses.
func (c client) meets(p policy, cause, fix string) Finding {
	switch {
	case extentOf(p) == everybody:
		return Finding{Verdict: Open, Cause: cause}
	case c.name != "":
		return Finding{Unknown, cause + "; the address of " + c.name + " was not read", "if it is another, " + fix}
	case p.isWideOpen():
		return Finding{Verdict: Open, Cause: cause}
	}

	return Finding{Restricted, cause, "from elsewhere, " + fix}
}
