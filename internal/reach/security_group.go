package reach

import (
	"fmt"
	"net/netip"
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// replyPort stands for the port that a client listens on. Linux, macOS and Windows may all pick it.
const replyPort = 50000

// peers is whom a security group lets a TCP port talk to, in one direction and one family.
type peers struct {
	all      bool           // but for those in dropped
	accepted []netip.Prefix // when not all
	dropped  []netip.Prefix
	// closedBy is the rule that drops the rest. It is nil if the default policy decides.
	closedBy *models.FirewallRule
}

// peersOf takes the rules in order: the first that matches an address wins.
func peersOf(group *models.SecurityGroup, inbound, isIPv4 bool, port int) peers {
	p := peers{all: group.AcceptsOutbound}
	if inbound {
		p.all = group.AcceptsInbound
	}

	for i, rule := range group.Rules {
		applies := rule.Inbound == inbound && rule.Covers(models.TCP) && rule.Range.Addr().Is4() == isIPv4 &&
			rule.FirstPort <= port && port <= rule.LastPort
		isShadowed := isWithin(rule.Range, p.accepted) || isWithin(rule.Range, p.dropped)

		switch {
		case !applies || isShadowed:
		case isEverywhere(rule.Range):
			p.all = rule.Accept
			if !rule.Accept {
				p.closedBy = &group.Rules[i]
			}
			return p
		case rule.Accept:
			p.accepted = append(p.accepted, rule.Range)
		default:
			p.dropped = append(p.dropped, rule.Range)
		}
	}
	return p
}

func isWithin(inner netip.Prefix, ranges []netip.Prefix) bool {
	return slices.ContainsFunc(ranges, func(outer netip.Prefix) bool {
		return outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr())
	})
}

func (p peers) isNobody() bool { return !p.all && len(p.accepted) == 0 }

// String names those that may connect, when some may.
func (p peers) String() string {
	who := "any address"
	dropped := p.dropped
	if !p.all {
		who = "only " + listRanges(p.accepted)
		dropped = slice.Filter(dropped, func(r netip.Prefix) bool { return isWithin(r, p.accepted) })
	}

	if len(dropped) > 0 {
		who += ", except " + listRanges(dropped)
	}
	return who
}

// closer names what drops the traffic, and says where an accept would have to go.
func (p peers) closer(direction string) (cause, where string) {
	if p.closedBy == nil {
		return "by its " + direction + " default policy", ""
	}
	return fmt.Sprintf(
			"by its %s rule %d",
			direction,
			p.closedBy.Position,
		), fmt.Sprintf(
			", before rule %d",
			p.closedBy.Position,
		)
}

func (c checker) securityGroup() []Finding {
	if c.Host.Product != models.Instance {
		return []Finding{
			{Verdict: Open, Cause: "this product has no security group; the API cannot see a firewall on the machine"},
		}
	}

	index := slices.IndexFunc(
		c.around.SecurityGroups,
		func(g models.SecurityGroup) bool { return g.ID == c.Host.SecurityGroupID },
	)
	if index < 0 {
		return unread("its security group")
	}

	group := &c.around.SecurityGroups[index]
	findings := []Finding{c.inbound(group)}
	if !group.Stateful {
		findings = append(findings, c.outbound(group))
	}
	return findings
}

func (c checker) inbound(group *models.SecurityGroup) Finding {
	name := "security group " + text.Quote(group.Name)
	sources := peersOf(group, true, c.Address.Addr.Is4(), c.Port)
	closer, where := sources.closer("inbound")

	traffic := fmt.Sprint("TCP port ", c.Port)
	if c.Address.Addr.Is6() {
		traffic += " over IPv6"
	}
	fix := "add an inbound rule that accepts " + traffic + " from your address" + where
	accepts := fmt.Sprintf("%s accepts %s from %s", name, traffic, sources)

	switch {
	case sources.isNobody():
		return Finding{Blocked, fmt.Sprintf("%s drops %s, %s", name, traffic, closer), fix}
	case !sources.all:
		return Finding{Restricted, accepts, "from elsewhere, " + fix}
	}
	return Finding{Verdict: Open, Cause: accepts}
}

func (c checker) outbound(group *models.SecurityGroup) Finding {
	name := "security group " + text.Quote(group.Name) + " is not stateful, and"
	destinations := peersOf(group, false, c.Address.Addr.Is4(), replyPort)
	closer, _ := destinations.closer("outbound")

	const fix = "make it stateful: scw.day2.instance_security_group with stateful: true"
	allows := fmt.Sprintf("%s lets replies out to %s", name, destinations)

	switch {
	case destinations.isNobody():
		return Finding{Blocked, name + " drops the replies, " + closer, fix}
	case !destinations.all:
		return Finding{Restricted, allows, "from elsewhere, " + fix}
	}
	return Finding{Verdict: Open, Cause: allows}
}
