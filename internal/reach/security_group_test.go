package reach

import (
	"math/rand/v2"
	"net/netip"
	"testing"

	"scw-inventory/internal/models"
)

func TestPeersAgreeWithEachPacketsFate(t *testing.T) {
	var ranges []netip.Prefix
	for _, written := range []string{"0.0.0.0/0", "::/0", "192.0.2.0/24", "192.0.2.128/25", "192.0.2.200/32", "198.51.100.0/24"} {
		ranges = append(ranges, netip.MustParsePrefix(written))
	}
	random := rand.New(rand.NewPCG(1, 2))

	for range 5000 {
		group := &models.SecurityGroup{AcceptsInbound: random.IntN(2) == 0}
		for range random.IntN(6) {
			first := 21 + random.IntN(3)
			group.Rules = append(group.Rules, models.FirewallRule{
				Inbound:   random.IntN(5) > 0,
				Accept:    random.IntN(2) == 0,
				Protocol:  []models.Protocol{models.TCP, models.TCP, models.UDP, models.AnyProtocol}[random.IntN(4)],
				Range:     ranges[random.IntN(len(ranges))],
				FirstPort: first,
				LastPort:  first + random.IntN(2),
			})
		}

		found := peersOf(group, true, true, 22)
		anyGetsIn := false
		for _, written := range []string{"192.0.2.1", "192.0.2.129", "192.0.2.200", "198.51.100.1"} {
			anyGetsIn = anyGetsIn || getsIn(group, netip.MustParseAddr(written))
		}
		strangerGetsIn := getsIn(group, netip.MustParseAddr("203.0.113.1"))

		if found.all != strangerGetsIn || found.isNobody() == (anyGetsIn || strangerGetsIn) {
			t.Fatalf("%+v gave %+v", group, found)
		}
	}
}

func getsIn(group *models.SecurityGroup, source netip.Addr) bool {
	for _, rule := range group.Rules {
		if rule.Inbound && rule.Protocol != models.UDP && rule.Range.Contains(source) && rule.FirstPort <= 22 &&
			22 <= rule.LastPort {
			return rule.Accept
		}
	}
	return group.AcceptsInbound
}
