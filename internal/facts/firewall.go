package facts

import (
	"cmp"
	"net/netip"
	"slices"

	"scw-inventory/internal/models"
)

func joinFirewall(fleet *models.Fleet) joinFunc {
	groups := map[string]*models.SecurityGroup{}
	for i := range fleet.SecurityGroups {
		groups[fleet.SecurityGroups[i].ID] = &fleet.SecurityGroups[i]
	}

	type exposure struct {
		group    *models.SecurityGroup
		families Families
	}
	openPorts := map[exposure][]models.PortRange{}
	forwards := NewForwardIndex(fleet)

	return func(host *models.Host, facts *models.Facts) bool {
		group := groups[host.SecurityGroupID]
		if group == nil && host.Product == models.Instance {
			return false
		}

		key := exposure{group: group, families: publicFamilies(host)}
		if _, known := openPorts[key]; !known {
			openPorts[key] = OpenPorts(group, key.families)
		}

		facts.Firewall = models.Firewall{Group: group, Open: openPorts[key], Forwarded: forwards.Of(host)}

		return true
	}
}

func publicFamilies(host *models.Host) Families {
	var families Families
	for _, address := range host.Addresses {
		families.IPv4 = families.IPv4 || address.Family() == models.PublicIPv4
		families.IPv6 = families.IPv6 || address.Family() == models.PublicIPv6
	}

	return families
}

// ForwardIndex finds the PAT rules that lead to a host.
type ForwardIndex map[forwardTarget][]models.Forward

type forwardTarget struct {
	gatewayID string
	addr      netip.Addr
}

// NewForwardIndex indexes the fleet's PAT rules.
func NewForwardIndex(fleet *models.Fleet) ForwardIndex {
	index := ForwardIndex{}
	for _, forward := range fleet.Forwards {
		target := forwardTarget{gatewayID: forward.GatewayID, addr: forward.PrivateAddr}
		index[target] = append(index[target], forward)
	}

	return index
}

// Of returns a host's rules, by address and port. A rule names no network, so its address is looked
// for only on the networks of its gateway.
func (x ForwardIndex) Of(host *models.Host) []models.ForwardedPort {
	var ports []models.ForwardedPort
	for _, address := range host.Addresses {
		if address.Via == nil {
			continue
		}

		for _, gateway := range address.Via.Network.Gateways {
			for _, forward := range x[forwardTarget{gatewayID: gateway.ID, addr: address.Addr}] {
				ports = append(ports, models.ForwardedPort{Gateway: gateway, Forward: forward})
			}
		}
	}

	slices.SortFunc(ports, func(a, b models.ForwardedPort) int {
		return cmp.Or(
			a.Gateway.Addr.Compare(b.Gateway.Addr),
			cmp.Compare(a.PublicPort, b.PublicPort),
			cmp.Compare(a.Protocol, b.Protocol),
			cmp.Compare(a.ID, b.ID),
		)
	})

	return slices.CompactFunc(ports, func(a, b models.ForwardedPort) bool { return a.ID == b.ID })
}
