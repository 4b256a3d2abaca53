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
	byAddress  map[netip.Addr][]models.PoolMember
	byFlexible map[string][]models.PoolMember // by the id of the server that has the flexible IP
	backends   map[string]models.PoolMember   // by the backend's id, with no address
	serverOf   map[netip.Prefix]string        // by flexible IP
	vpcOf      map[string]string              // by network
}

// NewPoolIndex indexes the fleet's balancers and flexible IPs.
func NewPoolIndex(fleet *models.Fleet) *PoolIndex {
	index := &PoolIndex{
		byAddress:  map[netip.Addr][]models.PoolMember{},
		byFlexible: map[string][]models.PoolMember{},
		backends:   map[string]models.PoolMember{},
		serverOf:   map[netip.Prefix]string{},
		vpcOf:      map[string]string{},
	}

	for _, network := range fleet.Networks {
		index.vpcOf[network.ID] = network.VPCID
	}
	for _, ip := range fleet.FlexibleIPs {
		index.serverOf[ip.Range] = ip.ServerID
	}

	for i := range fleet.Balancers {
		balancer := &fleet.Balancers[i]
		for j := range balancer.Backends {
			index.addBackend(balancer, &balancer.Backends[j])
		}
	}

	return index
}

func (x *PoolIndex) addBackend(balancer *models.Balancer, backend *models.Backend) {
	x.backends[backend.ID] = models.PoolMember{Balancer: balancer, Backend: backend}

	for _, address := range backend.Pool {
		member := models.PoolMember{Balancer: balancer, Backend: backend, Addr: address}
		x.byAddress[address] = append(x.byAddress[address], member)

		if serverID := x.flexibleServer(address); serverID != "" {
			x.byFlexible[serverID] = append(x.byFlexible[serverID], member)
		}
	}
}

// flexibleServer returns the id of the server whose flexible IP covers an address, or "".
func (x *PoolIndex) flexibleServer(address netip.Addr) string {
	single := netip.PrefixFrom(address, address.BitLen())
	subnet, _ := address.Prefix(64) // an IPv4 address has none

	return cmp.Or(x.serverOf[single], x.serverOf[subnet])
}

// HasFlexibleIP tells whether one of a host's flexible IPs covers an address.
func (x *PoolIndex) HasFlexibleIP(host *models.Host, address netip.Addr) bool {
	return x.flexibleServer(address) == host.ID
}

// HasBackend tells whether one of the fleet's balancers has a backend.
func (x *PoolIndex) HasBackend(id string) bool { return x.backends[id].Backend != nil }

// Of returns each place that a host has in a pool, by the balancer's name and then the backend's.
func (x *PoolIndex) Of(host *models.Host) []models.PoolMember {
	members := slices.Clone(x.byFlexible[host.ID])
	for _, address := range host.Addresses {
		for _, member := range x.byAddress[address.Addr] {
			if x.Reaches(member.Balancer, address) {
				members = append(members, member)
			}
		}
	}

	slices.SortFunc(members, compareMembers)

	return slices.CompactFunc(members, isSameMember)
}

// Drained returns the places that a host's drain records name, and that the host is out of. A backend that was
// deleted gives none.
func (x *PoolIndex) Drained(host *models.Host) []models.PoolMember {
	records := models.DrainOf(host.Tags).Records
	if len(records) == 0 {
		return nil
	}

	current := x.Of(host)

	var members []models.PoolMember
	for _, record := range records {
		member, exists := x.backends[record.BackendID]
		member.Addr = record.Addr
		isMember := func(other models.PoolMember) bool { return isSameMember(member, other) }

		if exists && !slices.ContainsFunc(current, isMember) {
			members = append(members, member)
		}
	}

	slices.SortFunc(members, compareMembers)

	return members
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

func isSameMember(a, b models.PoolMember) bool { return compareMembers(a, b) == 0 }

func joinPools(fleet *models.Fleet) joinFunc {
	index := NewPoolIndex(fleet)
	hasFlexibleIPs := fleet.Has(models.SourceFlexibleIPs)

	return func(host *models.Host, facts *models.Facts) bool {
		if host.Product == models.ElasticMetal && !hasFlexibleIPs {
			return false
		}

		facts.Pools = index.Of(host)
		facts.Drained = index.Drained(host)

		return true
	}
}
