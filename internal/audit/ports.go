package audit

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

func openPorts(j *judge) {
	j.eachHost(func(d *inventory.Decision) verdict {
		if !d.Host.Facts.Has(models.FactFirewall) {
			return j.skip(d.Name, "the API did not give their security groups or their private addresses")
		}
		firewall := d.Host.Facts.Firewall

		var problems, fixes []string
		if open := unallowed(firewall.Open, j.Allow); open != nil {
			problem, fix := describeOpen(open, firewall)
			problems = append(problems, problem)
			fixes = append(fixes, fix)
		}
		if forwarded := unallowedForwards(firewall.Forwarded, j.Allow); forwarded != nil {
			problems = append(problems, "a gateway forwards "+text.Some(forwarded))
			fixes = append(fixes, "delete the gateway's PAT rule")
		}
		return verdict{strings.Join(problems, "; "), strings.Join(fixes, "; and ")}
	})
}

func describeOpen(open []models.PortRange, firewall models.Firewall) (problem, fix string) {
	if firewall.Group == nil {
		return "it has no security group, and the API cannot see the host's own firewall",
			"check the firewall on the host, then give it an exception"
	}

	// A range is named whole: tcp/1-65535 says more than what the allowed ports leave of it.
	var ports []string
	for _, span := range firewall.Open {
		isPartOfIt := func(part models.PortRange) bool {
			return part.Protocol == span.Protocol && span.First <= part.First && part.Last <= span.Last
		}
		if slices.ContainsFunc(open, isPartOfIt) {
			ports = append(ports, span.String())
		}
	}

	return "security group " + text.Quote(firewall.Group.Name) + " opens " + text.Some(ports),
		"narrow its rules with scw.day2.instance_security_group_rule, and set inbound_default_policy: drop " +
			"with scw.day2.instance_security_group once a rule lets your SSH in"
}

func unallowedForwards(forwards []models.ForwardedPort, allowed []models.PortRange) []string {
	var described []string
	for _, forward := range forwards {
		var ports []models.PortRange
		for _, protocol := range []models.Protocol{models.TCP, models.UDP} {
			if forward.Protocol == string(protocol) || forward.Protocol == "both" {
				port := forward.PrivatePort
				ports = append(ports, models.PortRange{Protocol: protocol, First: port, Last: port})
			}
		}

		for _, port := range unallowed(ports, allowed) {
			described = append(described, fmt.Sprintf("%s port %d to its %s", forward.Gateway.Addr, forward.PublicPort, port))
		}
	}
	return described
}

// unallowed returns the ports that are left once the allowed ones are taken out.
func unallowed(ports, allowed []models.PortRange) []models.PortRange {
	for _, cut := range allowed {
		var left []models.PortRange
		for _, span := range ports {
			if span.Protocol != cut.Protocol {
				left = append(left, span)
				continue
			}

			below, above := span, span
			below.Last, above.First = min(span.Last, cut.First-1), max(span.First, cut.Last+1)
			if span.First < cut.First {
				left = append(left, below)
			}
			if span.Last > cut.Last {
				left = append(left, above)
			}
		}
		ports = left
	}
	return ports
}
