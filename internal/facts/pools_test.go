package facts

import (
	"net/netip"
	"testing"

	"scw-inventory/internal/models"
)

// balancerOn has one backend, whose id and name are "http".
func balancerOn(networkID string, pool ...string) models.Balancer {
	backend := models.Backend{ID: "http", Name: "http"}
	for _, address := range pool {
		backend.Pool = append(backend.Pool, addr(address))
	}
	return models.Balancer{Links: []models.BalancerLink{{NetworkID: networkID}}, Backends: []models.Backend{backend}}
}

func addressesOf(members []models.PoolMember) []string {
	var addresses []string
	for _, member := range members {
		addresses = append(addresses, member.Addr.String())
	}
	return addresses
}

func TestPools(t *testing.T) {
	flexible := []models.FlexibleIP{
		{ServerID: "web", Range: netip.MustParsePrefix("203.0.113.77/32")},
		{ServerID: "web", Range: netip.MustParsePrefix("2001:db8:1::/64")},
		{ServerID: "other", Range: netip.MustParsePrefix("203.0.113.78/32")},
	}

	for name, test := range map[string]struct {
		balancer models.Balancer
		want     []string
	}{
		"a private address on the balancer's network": {balancerOn("app", "10.0.0.5", "10.0.0.6"), []string{"10.0.0.5"}},
		"a private address in the balancer's VPC":     {balancerOn("edge", "10.0.0.5"), []string{"10.0.0.5"}},
		"the same private address in another VPC":     {balancerOn("far", "10.0.0.5"), nil},
		"a public address in another VPC":             {balancerOn("far", "203.0.113.1"), []string{"203.0.113.1"}},
		"two addresses in one pool": {
			balancerOn("app", "203.0.113.1", "10.0.0.5"), []string{"10.0.0.5", "203.0.113.1"},
		},
		"a flexible IPv4":              {balancerOn("far", "203.0.113.77"), []string{"203.0.113.77"}},
		"an address of a flexible /64": {balancerOn("far", "2001:db8:1::9", "2001:db8:2::9"), []string{"2001:db8:1::9"}},
		"another server's flexible IP": {balancerOn("far", "203.0.113.78"), nil},
	} {
		t.Run(name, func(t *testing.T) {
			facts := joined(asMetal(func(f *models.Fleet) {
				f.Balancers = []models.Balancer{test.balancer, test.balancer} // as two accounts would see it
				f.FlexibleIPs = flexible
			}))
			equal(t, addressesOf(facts.Pools), test.want)
		})
	}
}

func TestDrainedPlaces(t *testing.T) {
	const record = "scw-drained=fr-par-1/10.0.0.5/"

	for name, test := range map[string]struct {
		tag            string
		pool           []string
		pools, drained []string
	}{
		"out of the pool":         {record + "http", nil, nil, []string{"10.0.0.5"}},
		"recorded, and still in":  {record + "http", []string{"10.0.0.5"}, []string{"10.0.0.5"}, nil},
		"the backend was deleted": {record + "gone", nil, nil, nil},
		"a malformed record":      {"scw-drained=http", nil, nil, nil},
	} {
		t.Run(name, func(t *testing.T) {
			facts := joined(func(f *models.Fleet) {
				f.Machines[0].Tags = []string{test.tag}
				f.Balancers = []models.Balancer{balancerOn("app", test.pool...)}
			})
			equal(t, addressesOf(facts.Pools), test.pools)
			equal(t, addressesOf(facts.Drained), test.drained)
		})
	}
}

func TestAFlexibleIPThatMovedIsNoLongerTheHosts(t *testing.T) {
	moved := models.FlexibleIP{ServerID: "new", Range: netip.MustParsePrefix("203.0.113.77/32")}
	index := NewPoolIndex(&models.Fleet{FlexibleIPs: []models.FlexibleIP{moved}})

	for id, want := range map[string]bool{"old": false, "new": true} {
		host := &models.Host{Machine: &models.Machine{ID: id}}
		if got := index.HasFlexibleIP(host, addr("203.0.113.77")); got != want {
			t.Errorf("%s: got %v", id, got)
		}
	}
}
