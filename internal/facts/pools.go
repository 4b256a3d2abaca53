package facts

import (
	"cmp"
	"net/netip"
	"slices"

	"scw-inventory/internal/models"
)

// PoolIndex finds the backends that hold a host. It is the one join of pools to hosts: the inventory
// and the drain of a machine both use it.
type PoolIndex struct {
	byAddress map[netip.Addr][]models.PoolMember
	vpcOf     map[string]string // by network
}

// NewPoolIndex indexes the fleet's balancers.
func NewPoolIndex(fleet *models.Fleet) *PoolIndex {
	index := &PoolIndex{byAddress: map[netip.Addr][]models.PoolMember{}, vpcOf: map[string]string{}}
	for _, network := range fleet.Networks {
		index.vpcOf[network.ID] = network.VPCID
	}

	for i := range fleet.Balancers {
		balancer := &fleet.Balancers[i]
		for j := range balancer.Backends {
			backend := &balancer.Backends[j]
			for _, address := range backend.Pool {
				member := models.PoolMember{Balancer: balancer, Backend: backend, Addr: address}
				index.byAddress[address] = append(index.byAddress[address], member)
			}
		}
	}

	return index
}

// Of returns each place that a host has in a pool, by the balancer's name and then the backend's.
func (x *PoolIndex) Of(host *models.Host) []models.PoolMember {
	var members []models.PoolMember
	for _, address := range host.Addresses {
		for _, member := range x.byAddress[address.Addr] {
			if x.Reaches(member.Balancer, address) {
				members = append(members, member)
			}
		}
	}

	slices.SortFunc(members, compareMembers)

	return slices.CompactFunc(members, func(a, b models.PoolMember) bool { return compareMembers(a, b) == 0 })
}

// Reaches tells whether this address, in a pool of this balancer, means this host. Private ranges repeat
// across VPCs, so a private address only does in a VPC that the balancer is attached to.
func (x *PoolIndex) Reaches(balancer *models.Balancer, address models.Address) bool {
	if address.Via == nil {
		return true
	}

	network := address.Via.Network

	return slices.ContainsFunc(balancer.Links, func(link models.BalancerLink) bool {
		return link.NetworkID == network.ID || (network.VPCID != "" && x.vpcOf[link.NetworkID] == network.VPCID)
	})
}

func compareMembers(a, b models.PoolMember) int {
	return cmp.Or(
		cmp.Compare(a.Balancer.Name, b.Balancer.Name),
		cmp.Compare(a.Backend.Name, b.Backend.Name),
		cmp.Compare(a.Backend.ID, b.Backend.ID),
		a.Addr.Compare(b.Addr),
	)
}

func joinPools(fleet *models.Fleet) joinFunc {
	index := NewPoolIndex(fleet)

	return func(host *models.Host, facts *models.Facts) bool {
		facts.Pools = index.Of(host)
		return true
	}
}
