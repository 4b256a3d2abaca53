package reach

import (
	"fmt"
	"net/netip"
	"slices"

	"scw-inventory/internal/address"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// defaultRoute finds a gateway that takes the replies of a public address another way than they came.
func (c checker) defaultRoute() []Finding {
	if !c.around.Has(models.SourceGateways) {
		return unread("the gateways, one of which may give it a default route,")
	}

	for _, connection := range c.Host.Connections {
		network := connection.Network
		for _, gateway := range c.gatewaysOf(network) {
			if !slices.Contains(gateway.DefaultRouteFor, network.ID) {
				continue
			}

			cause := fmt.Sprintf("gateway %s gives %s a default route, so replies do not leave by the public address",
				text.Quote(gateway.Name), network)
			fix := "go through the gateway: put private_ipv4 first in address_priority, and set bastion: true"
			if !gateway.BastionOn {
				fix = "stop the gateway from advertising the default route, or turn on its bastion and set bastion: true"
			}
			return []Finding{{Blocked, cause, fix}}
		}
	}
	return nil
}

func (c checker) gatewaysOf(network *models.JoinedNetwork) []*models.Gateway {
	var linked []*models.Gateway
	for i := range c.around.Gateways {
		if gateway := &c.around.Gateways[i]; address.IsLinked(gateway, network.ID) {
			linked = append(linked, gateway)
		}
	}
	return linked
}

func (c checker) private() []Finding {
	unfiltered := Finding{Verdict: Open, Cause: "no security group filters a private address"}

	switch {
	case c.Bastion != nil:
		return []Finding{c.bastion(), unfiltered}
	case c.OwnJump:
		cause := "it depends on the jump that compose sets, which must be inside the VPC"
		return []Finding{{Verdict: Unknown, Cause: cause}, unfiltered}
	}

	cause := "only from inside the VPC, since it is a private address with no jump"
	return append([]Finding{{Restricted, cause, c.wayIn()}, unfiltered}, c.forwardedPorts()...)
}

func (c checker) bastion() Finding {
	name := "the bastion of gateway " + text.Quote(c.Bastion.Name)
	allowed := c.Bastion.BastionAllowed

	switch {
	case len(allowed) == 0:
		return Finding{Verdict: Unknown, Cause: "the API lists no address that " + name + " lets in"}
	case slices.ContainsFunc(allowed, isEverywhere):
		return Finding{Verdict: Open, Cause: name + " lets in any address, with an SSH key of its project"}
	}
	return Finding{
		Restricted,
		name + " lets in only " + listRanges(allowed),
		"from elsewhere, add your address to its allowed IPs",
	}
}

// wayIn is the simplest change that reaches a private address from outside.
func (c checker) wayIn() string {
	if c.WhyNoJump != "" {
		return "give it a jump: " + c.WhyNoJump
	}

	gateways := c.gatewaysOf(c.Address.Via.Network)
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
		return "from outside, turn on the SSH bastion of gateway " + text.Quote(
			gateways[0].Name,
		) + ", and set bastion: true"
	}
	return "from outside, set bastion: true, with a Public Gateway on " + c.Address.Via.Network.String()
}

func (c checker) forwardedPorts() []Finding {
	var findings []Finding
	for _, gateway := range c.gatewaysOf(c.Address.Via.Network) {
		for _, forward := range c.around.Forwards {
			leadsHere := forward.GatewayID == gateway.ID && forward.PrivateAddr == c.Address.Addr &&
				forward.PrivatePort == c.Port
			if leadsHere && forward.Protocol != string(models.UDP) {
				cause := fmt.Sprintf(
					"gateway %s also forwards %s port %d to it",
					text.Quote(gateway.Name),
					gateway.Addr,
					forward.PublicPort,
				)
				findings = append(findings, Finding{Verdict: Open, Cause: cause})
			}
		}
	}
	return findings
}

func isEverywhere(addresses netip.Prefix) bool { return addresses.Bits() == 0 }

func listRanges(ranges []netip.Prefix) string {
	written := make([]string, len(ranges))
	for i, addresses := range ranges {
		written[i] = addresses.String()
		if addresses.IsSingleIP() {
			written[i] = addresses.Addr().String()
		}
	}
	return text.Some(written)
}
