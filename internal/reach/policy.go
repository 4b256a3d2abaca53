package reach

import (
	"fmt"
	"net/netip"
	"slices"
	"strconv"

	"scw-inventory/internal/facts"
	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// flow is TCP traffic to one port, in one direction, with peers in a range.
type flow struct {
	inbound bool
	port    int
	peers   netip.Prefix
}

// policy is what a security group does to a flow. The first rule that has a peer's address decides.
type policy struct {
	flow
	rules   []models.FirewallRule // each decides for at least one peer
	accepts bool                  // the peers that no rule has
}

// policyOf takes a rule of unknown shape at its best if hopeful is set, and else at its worst.
func policyOf(group *models.SecurityGroup, traffic flow, hopeful bool) policy {
	p := policy{flow: traffic, accepts: group.AcceptsOutbound}
	if traffic.inbound {
		p.accepts = group.AcceptsInbound
	}

	p.rules = slice.Filter(group.Rules, func(rule models.FirewallRule) bool {
		hasDirection := rule.BothWays || rule.Inbound == traffic.inbound
		hasPort := rule.Covers(models.TCP) && rule.FirstPort <= traffic.port && traffic.port <= rule.LastPort
		counts := !rule.Doubtful || rule.Accept == hopeful

		return hasDirection && hasPort && counts
	})

	// A rule that earlier rules hide must not be named as a cause.
	decides := make([]bool, len(p.rules))
	for _, peer := range samples(p) {
		if index := p.ruleFor(peer); index >= 0 {
			decides[index] = true
		}
	}

	var deciding []models.FirewallRule
	for i, rule := range p.rules {
		if decides[i] {
			deciding = append(deciding, rule)
		}
	}
	p.rules = deciding

	return p
}

// ruleFor returns the index of the rule that decides for a peer, or -1.
func (p policy) ruleFor(peer netip.Addr) int {
	return slices.IndexFunc(p.rules, func(rule models.FirewallRule) bool { return rule.Range.Contains(peer) })
}

func (p policy) admits(peer netip.Addr) bool {
	if index := p.ruleFor(peer); index >= 0 {
		return p.rules[index].Accept
	}

	return p.accepts
}

// samples returns peers that stand for all the others. A peer's fate can change only where a rule's range starts or
// ends. The policies must have the same peers.
func samples(policies ...policy) []netip.Addr {
	peers := policies[0].peers

	edges := []netip.Addr{peers.Addr()}
	for _, p := range policies {
		for _, rule := range p.rules {
			edges = append(edges, rule.Range.Addr(), lastAddress(rule.Range).Next())
		}
	}

	return slice.Filter(edges, peers.Contains)
}

func lastAddress(addresses netip.Prefix) netip.Addr {
	bytes := addresses.Addr().AsSlice()
	for bit := addresses.Bits(); bit < 8*len(bytes); bit++ {
		bytes[bit/8] |= 0x80 >> (bit % 8)
	}

	last, _ := netip.AddrFromSlice(bytes)

	return last
}

// extent is how many of a flow's peers get through.
type extent int

const (
	nobody extent = iota
	somebody
	everybody
)

// extentOf tells how many peers get through all of these policies.
func extentOf(policies ...policy) extent {
	peers := samples(policies...)
	admitted := peers
	for _, p := range policies {
		admitted = slice.Filter(admitted, p.admits)
	}

	switch len(admitted) {
	case 0:
		return nobody
	case len(peers):
		return everybody
	}

	return somebody
}

// ranges returns those of the rules that accept, or of the rules that drop. It leaves out a rule for every address.
func (p policy) ranges(accept bool) []netip.Prefix {
	var ranges []netip.Prefix
	for _, rule := range p.rules {
		if rule.Accept == accept && !isEverywhere(rule.Range) {
			ranges = append(ranges, rule.Range)
		}
	}

	return ranges
}

// admitsTheRest tells what becomes of the peers that only a rule for every address, or no rule, has.
func (p policy) admitsTheRest() bool {
	if last := len(p.rules) - 1; last >= 0 && isEverywhere(p.rules[last].Range) {
		return p.rules[last].Accept
	}

	return p.accepts
}

// isWideOpen tells whether the policy only keeps out a few small ranges.
func (p policy) isWideOpen() bool {
	return p.admitsTheRest() && !slices.ContainsFunc(p.ranges(false), facts.IsWholeInternet)
}

// admitted names the peers that get through, when some do.
func (p policy) admitted() string {
	accepted, dropped := p.ranges(true), p.ranges(false)

	who := "any address"
	if !p.admitsTheRest() && (extentOf(p) != everybody || !isEverywhere(p.peers)) {
		who = "only " + listRanges(accepted)
		dropped = slice.Filter(dropped, func(r netip.Prefix) bool { return slices.ContainsFunc(accepted, r.Overlaps) })
	}

	if len(dropped) > 0 {
		who += ", except " + listRanges(dropped)
	}

	return who
}

// dropper names what drops the traffic. before is where a rule that accepts would have to go, or "".
func (p policy) dropper() (cause, before string) {
	direction := "outbound"
	if p.inbound {
		direction = "inbound"
	}

	var positions []string
	for _, rule := range p.rules {
		if !rule.Accept {
			positions = append(positions, strconv.Itoa(rule.Position))
		}
	}

	if len(positions) == 0 {
		return "by its " + direction + " default policy", ""
	}

	noun := "rule"
	if len(positions) > 1 {
		noun = "rules"
	}
	cause = fmt.Sprintf("by its %s %s %s", direction, noun, text.Some(positions))

	isUnruled := func(peer netip.Addr) bool { return p.ruleFor(peer) < 0 }
	if slices.ContainsFunc(samples(p), isUnruled) {
		cause += " and its default policy"
	}

	return cause, ", before rule " + positions[0]
}

func isEverywhere(addresses netip.Prefix) bool { return addresses.Bits() == 0 }

// everywhere is all the addresses of one address's family.
func everywhere(like netip.Addr) netip.Prefix { return netip.PrefixFrom(like, 0).Masked() }

func listRanges(ranges []netip.Prefix) string {
	words := make([]string, len(ranges))
	for i, addresses := range ranges {
		words[i] = addresses.String()
		if addresses.IsSingleIP() {
			words[i] = addresses.Addr().String()
		}
	}

	return text.Some(words)
}
