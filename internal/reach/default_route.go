package reach

import (
	"fmt"
	"slices"

	"scw-inventory/internal/address"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// defaultRoute finds what takes the replies of a public IPv4 address another way than they came.
func (c checker) defaultRoute() []Finding {
	// The host's own connections will not do: the inventory may have left its networks unread.
	machine := c.around.machineByID[c.Host.ID]
	if machine == nil {
		return unread("its Private Networks, which may give it a default route,")
	}

	var findings []Finding
	for _, attachment := range machine.Attachments {
		findings = append(findings, c.defaultRouteOn(attachment.NetworkID)...)
	}

	return slices.Compact(findings)
}

func (c checker) defaultRouteOn(networkID string) []Finding {
	const effect = "so replies do not leave by the public address"

	network, isListed := c.networkWithID(networkID)
	name := text.Safe(network.Name)
	if index := slices.IndexFunc(c.Host.Connections, isOn(networkID)); index >= 0 {
		name = c.Host.Connections[index].Network.String()
	} else if !isListed {
		name = text.Safe(networkID)
	}

	if gateway := c.routerOf(networkID); gateway != nil {
		cause := fmt.Sprintf("gateway %s gives %s a default route, %s", text.Quote(gateway.Name), name, effect)
		fix := "go through the gateway: put private_ipv4 first in address_priority, and set bastion: true"
		if !gateway.BastionOn {
			fix = "stop the gateway from advertising the default route, or turn on its bastion and set bastion: true"
		}

		return []Finding{{Blocked, cause, fix}}
	}

	if gateway := c.routerInVPC(network); gateway != nil {
		cause := fmt.Sprintf("%s takes the default route of gateway %s from another network of the VPC, %s",
			name, text.Quote(gateway.Name), effect)

		return []Finding{{Blocked, cause, "turn off default route propagation on " + name + ", or use a private address"}}
	}

	switch {
	case !c.around.Has(models.SourceGateways):
		return unread("the gateways, one of which may give it a default route,")
	case !isListed:
		return unread("the network " + name + ", which may give it a default route,")
	case network.TakesVPCRoutes:
		cause := name + " takes default routes from the whole VPC, whose custom routes were not read"
		return []Finding{{Unknown, cause, "see that the VPC has no route to 0.0.0.0/0"}}
	}

	return nil
}

// routerOf returns a gateway on a network that advertises a default route there, or nil.
func (c checker) routerOf(networkID string) *models.Gateway {
	for _, gateway := range c.gatewaysOf(networkID) {
		if slices.Contains(gateway.DefaultRouteFor, networkID) {
			return gateway
		}
	}

	return nil
}

// routerInVPC returns a gateway whose default route the VPC passes on to a network, or nil.
func (c checker) routerInVPC(network models.Network) *models.Gateway {
	if !network.TakesVPCRoutes {
		return nil
	}

	for _, other := range c.around.Networks {
		if gateway := c.routerOf(other.ID); gateway != nil && other.VPCID == network.VPCID {
			return gateway
		}
	}

	return nil
}

func (c checker) gatewaysOf(networkID string) []*models.Gateway {
	var linked []*models.Gateway
	for i := range c.around.Gateways {
		if gateway := &c.around.Gateways[i]; address.IsLinked(gateway, networkID) {
			linked = append(linked, gateway)
		}
	}

	return linked
}

func (c checker) networkWithID(id string) (network models.Network, isListed bool) {
	index := slices.IndexFunc(c.around.Networks, func(n models.Network) bool { return n.ID == id })
	if index < 0 {
		return models.Network{}, false
	}

	return c.around.Networks[index], true
}

func isOn(networkID string) func(models.Connection) bool {
	return func(connection models.Connection) bool { return connection.Network.ID == networkID }
}
