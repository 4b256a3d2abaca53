package reach

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"

	"scw-inventory/internal/models"
)

// The ranges of the random rules, and an address of each piece that they cut the internet into.
var (
	ranges = []string{
		"0.0.0.0/0", "::/0", "0.0.0.0/1", "128.0.0.0/1", "192.0.2.0/24", "192.0.2.128/25", "192.0.2.200/32",
		"255.255.255.255/32",
	}
	pieces = []string{"1.1.1.1", "129.1.1.1", "192.0.2.1", "192.0.2.129", "192.0.2.200", "255.255.255.255"}
)

func randomGroup(random *rand.Rand) *models.SecurityGroup {
	group := &models.SecurityGroup{AcceptsInbound: random.IntN(2) == 0}
	for range random.IntN(8) {
		first := 21 + random.IntN(3)
		group.Rules = append(group.Rules, models.FirewallRule{
			Inbound:   random.IntN(5) > 0,
			Accept:    random.IntN(2) == 0,
			Protocol:  []models.Protocol{models.TCP, models.TCP, models.UDP, models.AnyProtocol}[random.IntN(4)],
			Range:     netip.MustParsePrefix(ranges[random.IntN(len(ranges))]),
			FirstPort: first,
			LastPort:  first + random.IntN(2),
		})
	}
	return group
}

func getsIn(group *models.SecurityGroup, source netip.Addr) bool {
	for _, rule := range group.Rules {
		hasPort := rule.Protocol != models.UDP && rule.FirstPort <= 22 && 22 <= rule.LastPort
		if rule.Inbound && hasPort && rule.Range.Contains(source) {
			return rule.Accept
		}
	}
	return group.AcceptsInbound
}

func TestAPolicyAgreesWithEachPacketsFate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	ssh := flow{inbound: true, port: 22, peers: netip.MustParsePrefix("0.0.0.0/0")}

	for range 5000 {
		group := randomGroup(random)

		var fates []bool
		for _, source := range pieces {
			fates = append(fates, getsIn(group, netip.MustParseAddr(source)))
		}

		want := somebody
		if !slices.Contains(fates, true) {
			want = nobody
		} else if !slices.Contains(fates, false) {
			want = everybody
		}

		if got := extentOf(policyOf(group, ssh, true)); got != want {
			t.Fatalf("%+v gave %v, want %v", group, got, want)
		}
	}
}
