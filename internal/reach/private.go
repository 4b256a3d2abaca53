package reach

import (
	"fmt"
	"net/netip"
	"slices"

	"scw-inventory/internal/address"
	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// private judges the way to a private address: into the network, and then into the host's interface.
func (c checker) private() []Finding {
	anyone := client{addresses: everywhere(c.Address.Addr)}

	switch {
	case c.Bastion != nil:
		return append([]Finding{c.bastion()}, c.enterInterface(c.bastionClient())...)
	case c.JumpHost != nil:
		return c.throughJumpHost()
	case c.ComposedJump:
		cause := "it depends on the jump that compose sets, which must be inside the VPC"
		return append([]Finding{{Verdict: Unknown, Cause: cause}}, c.enterInterface(anyone)...)
	}

	noJump := Finding{Restricted, "only from inside the VPC, since it is a private address with no jump", c.wayIn()}

	return slices.Concat([]Finding{noJump}, c.enterInterface(anyone), c.forwardedPorts())
}

func (c checker) bastion() Finding {
	name := "the bastion of gateway " + text.Quote(c.Bastion.Name)
	allowed := slice.Filter(c.Bastion.BastionAllowed, func(r netip.Prefix) bool { return r.Addr().Is4() })
	const fix = "add your IPv4 address to its allowed IPs"

	switch {
	case len(c.Bastion.BastionAllowed) == 0:
		return Finding{Blocked, name + " lets in nobody: its list of allowed IPs is empty", fix}
	case len(allowed) == 0:
		return Finding{Blocked, name + " allows only IPv6 addresses, and is reached over IPv4", fix}
	case slices.ContainsFunc(allowed, isEverywhere):
		return Finding{Verdict: Open, Cause: name + " lets in any address, with an SSH key of its project"}
	}

	return Finding{Restricted, name + " lets in only " + listRanges(allowed), "from elsewhere, " + fix}
}

// bastionClient is the gateway as the host sees it: at some address of their subnet.
func (c checker) bastionClient() client {
	from := client{addresses: everywhere(c.Address.Addr), name: "gateway " + text.Quote(c.Bastion.Name)}
	for _, subnet := range c.Address.Via.Network.Subnets {
		if subnet.Contains(c.Address.Addr) {
			from.addresses = subnet
		}
	}

	return from
}

// throughJumpHost judges the way to the jump host, out of its interface, and into the host's.
func (c checker) throughJumpHost() []Finding {
	jumpHost := c.JumpHost.Host
	name := "jump host " + text.Quote(jumpHost.Name)

	toJumpHost := Check(*c.JumpHost, c.around)
	if jumpHost.ID == c.Host.ID {
		// The second connection never leaves the machine, so no group filters it. It still needs the address.
		return append(about(name, toJumpHost), c.failedInterface(c.Host)...)
	}

	network := c.Address.Via.Network
	index := slices.IndexFunc(jumpHost.Addresses, func(a models.Address) bool {
		return a.Family() == c.Address.Family() && a.Via.Network.ID == network.ID
	})
	if index < 0 {
		cause := fmt.Sprintf("the API shows no %s address of it on %s", c.Address.Family(), network)
		return about(name, append(toJumpHost, Finding{Verdict: Unknown, Cause: cause}))
	}

	source := jumpHost.Addresses[index].Addr
	from := client{addresses: netip.PrefixFrom(source, source.BitLen()), name: name + " at " + source.String()}
	leaving := c.crossInterface(jumpHost, firewall.exit)

	return append(about(name, append(toJumpHost, leaving...)), c.enterInterface(from)...)
}

// about says that findings concern another machine than the host.
func about(subject string, findings []Finding) []Finding {
	for i := range findings {
		findings[i].Cause = subject + ": " + findings[i].Cause
		if findings[i].Fix != "" {
			findings[i].Fix = "for " + subject + ", " + findings[i].Fix
		}
	}

	return findings
}

func (c checker) enterInterface(from client) []Finding {
	return c.crossInterface(c.Host, func(wall firewall) []Finding { return wall.entry(from) })
}

// crossInterface judges a machine's interface on the dialled network. judge is called if a group filters it.
func (c checker) crossInterface(machine *models.Host, judge func(firewall) []Finding) []Finding {
	if failed := c.failedInterface(machine); failed != nil {
		return failed
	}
	if machine.Product != models.Instance {
		return []Finding{noGroupInProduct}
	}

	name := c.interfaceName()
	groupID, isRead := c.around.groupByAttachment[c.attachmentOf(machine).ID]
	if isRead && groupID == "" {
		return []Finding{{Verdict: Open, Cause: "no security group filters " + name}}
	}

	group := c.groupWithID(groupID)
	if !isRead || group == nil {
		return unread("the security group of " + name)
	}

	groupName := "security group " + text.Quote(group.Name) + " of " + name

	return judge(firewall{group: group, name: groupName, address: c.Address.Addr, port: c.Port})
}

func (c checker) failedInterface(machine *models.Host) []Finding {
	if !c.attachmentOf(machine).Failed {
		return nil
	}

	cause := "Scaleway could not configure " + c.interfaceName()

	return []Finding{{Blocked, cause, "detach the network, and attach it again"}}
}

func (c checker) interfaceName() string { return "its interface on " + c.Address.Via.Network.String() }

// attachmentOf returns a machine's interface on the dialled network.
func (c checker) attachmentOf(machine *models.Host) models.Attachment {
	for _, attachment := range machine.Attachments {
		if attachment.NetworkID == c.Address.Via.Network.ID {
			return attachment
		}
	}

	return models.Attachment{}
}

// wayIn is the simplest change that reaches a private address from outside.
func (c checker) wayIn() string {
	if c.WhyNoJump != "" {
		return "give it a jump: " + c.WhyNoJump
	}

	gateways := c.gatewaysOf(c.Address.Via.Network.ID)
	hasBastion := slices.ContainsFunc(gateways, func(g *models.Gateway) bool { return g.BastionOn && address.IsUp(g) })
	public := slices.IndexFunc(c.Host.Addresses, func(a models.Address) bool { return a.Via == nil })

	switch {
	case hasBastion && c.Address.Addr.Is4():
		return "from outside, set bastion: true"
	case public >= 0:
		return "from outside, put " + string(c.Host.Addresses[public].Family()) + " first in address_priority"
	case c.Address.Addr.Is6():
		return "from outside, put private_ipv4 first and set bastion: true: gateways forward IPv4 only"
	case len(gateways) > 0:
		name := text.Quote(gateways[0].Name)
		return "from outside, turn on the SSH bastion of gateway " + name + ", and set bastion: true"
	}
	return "from outside, set bastion: true, with a Public Gateway on " + c.Address.Via.Network.String()
}

func (c checker) forwardedPorts() []Finding {
	var findings []Finding
	for _, gateway := range c.gatewaysOf(c.Address.Via.Network.ID) {
		name := text.Quote(gateway.Name)

		for _, forward := range c.around.Forwards {
			isToHost := forward.GatewayID == gateway.ID && forward.PrivateAddr == c.Address.Addr
			if isToHost && forward.PrivatePort == c.Port && forward.Protocol != string(models.UDP) {
				cause := fmt.Sprintf("gateway %s also forwards %s port %d to it", name, gateway.Addr, forward.PublicPort)
				findings = append(findings, Finding{Verdict: Open, Cause: cause})
			}
		}
	}

	return findings
}
