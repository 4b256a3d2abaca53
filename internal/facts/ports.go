package facts

import (
	"net/netip"
	"slices"

	"scw-inventory/internal/models"
)

// IsWholeInternet tells whether a range is wider than 10.0.0.0/8, and so holds addresses that anyone can have.
func IsWholeInternet(addresses netip.Prefix) bool { return addresses.Bits() < 8 }

// Families is the kinds of public address that a host has.
type Families struct{ IPv4, IPv6 bool }

// OpenPorts returns what the whole internet may reach, in any of these families. With no group, that is everything.
func OpenPorts(group *models.SecurityGroup, families Families) []models.PortRange {
	if group == nil {
		group = &models.SecurityGroup{AcceptsInbound: true}
	}

	var open []models.PortRange
	for _, protocol := range []models.Protocol{models.TCP, models.UDP} {
		for _, span := range spans(group, protocol) {
			isOpen := (families.IPv4 && acceptsWorld(group, span, true)) ||
				(families.IPv6 && acceptsWorld(group, span, false))
			last := len(open) - 1

			switch {
			case !isOpen:
			case last >= 0 && open[last].Protocol == protocol && open[last].Last+1 == span.First:
				open[last].Last = span.Last
			default:
				open = append(open, span)
			}
		}
	}

	return open
}

// spans cuts the ports at each end of each rule, so that all the ports of a span have one fate.
func spans(group *models.SecurityGroup, protocol models.Protocol) []models.PortRange {
	starts := []int{1, models.MaxPort + 1}
	for _, rule := range group.Rules {
		starts = append(starts, min(rule.FirstPort, models.MaxPort+1), rule.LastPort+1)
	}

	slices.Sort(starts)
	starts = slices.Compact(starts)

	cut := make([]models.PortRange, len(starts)-1)
	for i := range cut {
		cut[i] = models.PortRange{Protocol: protocol, First: starts[i], Last: starts[i+1] - 1}
	}

	return cut
}

// acceptsWorld finds the first rule that speaks for the whole internet. A drop only does if it is
// of every address, and of a shape that we know: any other may leave the port open to some.
func acceptsWorld(group *models.SecurityGroup, span models.PortRange, isIPv4 bool) bool {
	for _, rule := range group.Rules {
		applies := rule.Inbound && rule.Covers(span.Protocol) && rule.Range.Addr().Is4() == isIPv4 &&
			rule.FirstPort <= span.First && span.First <= rule.LastPort

		switch {
		case applies && rule.Accept && IsWholeInternet(rule.Range):
			return true
		case applies && !rule.Accept && !rule.Doubtful && rule.Range.Bits() == 0:
			return false
		}
	}

	return group.AcceptsInbound
}
