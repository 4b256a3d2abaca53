package network

import (
	"cmp"
	"net/netip"
	"slices"

	"scw-inventory/internal/models"
)

// index finds by id. Two accounts may both have seen a thing, so the fleet can hold it twice.
type index struct {
	leases       map[string][]netip.Addr // by attachment, lowest first
	networks     map[string]*models.JoinedNetwork
	projectNames map[string]string
}

func newIndex(fleet *models.Fleet) *index {
	x := &index{
		leases:   make(map[string][]netip.Addr, len(fleet.Leases)/2),
		networks: map[string]*models.JoinedNetwork{}, projectNames: map[string]string{},
	}
	for _, lease := range fleet.Leases {
		addresses := x.leases[lease.AttachmentID]
		if at, known := slices.BinarySearchFunc(addresses, lease.Addr, netip.Addr.Compare); !known {
			x.leases[lease.AttachmentID] = slices.Insert(addresses, at, lease.Addr)
		}
	}
	for _, project := range fleet.Projects {
		x.projectNames[project.ID] = project.Name
	}
	vpcNames := map[string]string{}
	for _, vpc := range fleet.VPCs {
		vpcNames[vpc.ID] = vpc.Name
	}
	for _, network := range fleet.Networks {
		x.networks[network.ID] = &models.JoinedNetwork{Network: network, VPCName: vpcNames[network.VPCID]}
	}
	gateways := slices.SortedFunc(slices.Values(fleet.Gateways), func(a, b models.Gateway) int {
		return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID))
	})
	gateways = slices.CompactFunc(gateways, func(a, b models.Gateway) bool { return a.ID == b.ID })
	for i, gateway := range gateways {
		for _, link := range gateway.Links {
			network := x.network(link.NetworkID)
			network.Gateways = append(network.Gateways, &gateways[i])
		}
	}
	return x
}

// network returns the network with this id, which has nothing but the id if it was not listed.
func (x *index) network(id string) *models.JoinedNetwork {
	if x.networks[id] == nil {
		x.networks[id] = &models.JoinedNetwork{Network: models.Network{ID: id}}
	}
	return x.networks[id]
}
