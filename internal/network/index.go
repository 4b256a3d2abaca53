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
	macs         map[string]string       // by attachment, for those that do not give their own
	networks     map[string]*models.JoinedNetwork
	projectNames map[string]string
	published    map[string]*models.PublishedKeys // by Instance
}

func newIndex(fleet *models.Fleet) *index {
	x := &index{
		leases:       make(map[string][]netip.Addr, len(fleet.Leases)/2),
		macs:         map[string]string{},
		networks:     map[string]*models.JoinedNetwork{},
		projectNames: map[string]string{},
		published:    make(map[string]*models.PublishedKeys, len(fleet.HostKeys)),
	}

	x.addLeases(fleet.Leases)
	x.addNetworks(fleet.Networks, fleet.VPCs)
	x.addGateways(fleet.Gateways)

	for _, project := range fleet.Projects {
		x.projectNames[project.ID] = project.Name
	}
	for i, keys := range fleet.HostKeys {
		x.published[keys.MachineID] = &fleet.HostKeys[i]
	}

	return x
}

func (x *index) addLeases(leases []models.Lease) {
	for _, lease := range leases {
		addresses := x.leases[lease.AttachmentID]
		position, known := slices.BinarySearchFunc(addresses, lease.Addr, netip.Addr.Compare)
		if !known {
			x.leases[lease.AttachmentID] = slices.Insert(addresses, position, lease.Addr)
		}

		if lease.MAC != "" {
			x.macs[lease.AttachmentID] = lease.MAC
		}
	}
}

func (x *index) addNetworks(networks []models.Network, vpcs []models.VPC) {
	vpcNames := map[string]string{}
	for _, vpc := range vpcs {
		vpcNames[vpc.ID] = vpc.Name
	}

	for _, network := range networks {
		x.networks[network.ID] = &models.JoinedNetwork{Network: network, VPCName: vpcNames[network.VPCID]}
	}
}

func (x *index) addGateways(listed []models.Gateway) {
	gateways := slices.SortedFunc(slices.Values(listed), func(a, b models.Gateway) int {
		return cmp.Or(a.Created.Compare(b.Created), cmp.Compare(a.ID, b.ID))
	})
	gateways = slices.CompactFunc(gateways, func(a, b models.Gateway) bool { return a.ID == b.ID })

	for i, gateway := range gateways {
		for _, link := range gateway.Links {
			network := x.network(link.NetworkID)
			network.Gateways = append(network.Gateways, &gateways[i])
		}
	}
}

// network returns the network with this id, which has nothing but the id if it was not listed.
func (x *index) network(id string) *models.JoinedNetwork {
	if x.networks[id] == nil {
		x.networks[id] = &models.JoinedNetwork{Network: models.Network{ID: id}}
	}

	return x.networks[id]
}
