package facts

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"

	"scw-inventory/internal/models"
)

// The ports at which the random rules start and end, and the ports that are tried.
var edges = []int{1, 2, 21, 22, 23, 24, 25, 80, 81, 65534, 65535}

// A stranger is in each range that is wider than /8, and in no other.
var (
	stranger4 = netip.MustParseAddr("100.1.2.3")
	stranger6 = netip.MustParseAddr("2001:db8::1")

	acceptable = []string{"0.0.0.0/0", "::/0", "0.0.0.0/1", "2000::/3", "10.0.0.0/8", "192.0.2.7/32", "fd00::/8"}
	droppable  = []string{"0.0.0.0/0", "::/0", "128.0.0.0/1", "10.0.0.0/8", "192.0.2.7/32", "fd00::/8"}
)

func randomGroup(random *rand.Rand) *models.SecurityGroup {
	group := &models.SecurityGroup{AcceptsInbound: random.IntN(2) == 0}
	for range random.IntN(8) {
		rule := models.FirewallRule{
			Inbound:  random.IntN(5) > 0,
			Accept:   random.IntN(2) == 0,
			Protocol: []models.Protocol{models.TCP, models.UDP, models.AnyProtocol, "icmp"}[random.IntN(4)],
		}

		ranges := droppable
		if rule.Accept {
			ranges = acceptable
		}
		rule.Range = netip.MustParsePrefix(ranges[random.IntN(len(ranges))])

		a, b := edges[random.IntN(len(edges))], edges[random.IntN(len(edges))]
		rule.FirstPort, rule.LastPort = min(a, b), max(a, b)
		group.Rules = append(group.Rules, rule)
	}
	return group
}

func packetGetsIn(group *models.SecurityGroup, source netip.Addr, protocol models.Protocol, port int) bool {
	for _, rule := range group.Rules {
		isOfProtocol := rule.Protocol == protocol || rule.Protocol == models.AnyProtocol
		if rule.Inbound && isOfProtocol && rule.Range.Contains(source) && rule.FirstPort <= port && port <= rule.LastPort {
			return rule.Accept
		}
	}
	return group.AcceptsInbound
}

func TestOpenPortsAgreeWithEachPacketsFate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		group := randomGroup(random)
		families := Families{IPv4: random.IntN(3) > 0, IPv6: random.IntN(2) == 0}
		open := OpenPorts(group, families)

		for _, protocol := range []models.Protocol{models.TCP, models.UDP} {
			for _, port := range append([]int{3, 50, 30000}, edges...) {
				want := (families.IPv4 && packetGetsIn(group, stranger4, protocol, port)) ||
					(families.IPv6 && packetGetsIn(group, stranger6, protocol, port))
				holds := func(r models.PortRange) bool { return r.Protocol == protocol && r.First <= port && port <= r.Last }

				if slices.ContainsFunc(open, holds) != want {
					t.Fatalf("%s/%d should be open: %v; %+v with %+v gave %v", protocol, port, want, group, families, open)
				}
			}
		}

		for i := 1; i < len(open); i++ {
			before, after := open[i-1], open[i]
			if before.Protocol > after.Protocol || (before.Protocol == after.Protocol && before.Last+1 >= after.First) {
				t.Fatalf("%v is not sorted and merged", open)
			}
		}
	}
}
