package facts

import (
	"net/netip"
	"testing"

	"scw-inventory/internal/models"
)

func TestOpenPortsOfAHost(t *testing.T) {
	ssh := func(accept bool, addresses string) models.FirewallRule {
		return models.FirewallRule{
			Inbound: true, Accept: accept, Protocol: models.TCP, Range: netip.MustParsePrefix(addresses),
			FirstPort: 22, LastPort: 22,
		}
	}
	doubtful := func(rule models.FirewallRule) models.FirewallRule {
		rule.Doubtful = true
		return rule
	}
	withRules := func(rules ...models.FirewallRule) func(*models.Fleet) {
		return func(f *models.Fleet) { f.SecurityGroups[0].Rules = rules }
	}
	accept, drop := ssh(true, "0.0.0.0/0"), ssh(false, "0.0.0.0/0")

	for name, test := range map[string]struct {
		change func(*models.Fleet)
		want   []string
	}{
		"an accept":                      {withRules(accept), []string{"tcp/22"}},
		"an accept of a small range":     {withRules(ssh(true, "10.0.0.0/8")), nil},
		"an accept of a family it lacks": {withRules(ssh(true, "::/0")), nil},
		"a drop first":                   {withRules(drop, accept), nil},
		"a drop of unknown shape":        {withRules(doubtful(drop), accept), []string{"tcp/22"}},
		"an accept of unknown shape":     {withRules(doubtful(accept), drop), []string{"tcp/22"}},
		"a product with no group":        {asMetal(withRules()), []string{"tcp/1-65535", "udp/1-65535"}},
		"no public address":              {asMetal(func(f *models.Fleet) { f.Machines[0].Public = nil }), nil},
	} {
		t.Run(name, func(t *testing.T) {
			var open []string
			for _, ports := range joined(test.change).Firewall.Open {
				open = append(open, ports.String())
			}
			equal(t, open, test.want)
		})
	}
}

func TestForwardedPorts(t *testing.T) {
	rule := func(id, gatewayID, protocol, address string, port int) models.Forward {
		return models.Forward{
			ID:          id,
			GatewayID:   gatewayID,
			Protocol:    protocol,
			PrivateAddr: addr(address),
			PublicPort:  port,
		}
	}
	ssh := rule("ssh", "near", "tcp", "10.0.0.5", 2022)
	dns := rule("dns", "near", "both", "10.0.0.5", 53)
	ntp := rule("ntp", "near", "udp", "10.0.0.5", 123)

	for name, test := range map[string]struct {
		rules []models.Forward
		want  []string
	}{
		"TCP":                             {[]models.Forward{ssh}, []string{"ssh"}},
		"the protocol both":               {[]models.Forward{dns}, []string{"dns"}},
		"by port":                         {[]models.Forward{ssh, ntp}, []string{"ntp", "ssh"}},
		"seen by two accounts":            {[]models.Forward{ssh, ssh}, []string{"ssh"}},
		"to another host":                 {[]models.Forward{rule("ssh", "near", "tcp", "10.0.0.6", 22)}, nil},
		"the same address in another VPC": {[]models.Forward{rule("ssh", "far", "tcp", "10.0.0.5", 22)}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			facts := joined(func(f *models.Fleet) {
				f.Forwards = test.rules
				f.Gateways = []models.Gateway{
					{ID: "near", Links: []models.GatewayLink{{NetworkID: "app", State: "ready"}}},
					{ID: "far", Links: []models.GatewayLink{{NetworkID: "far", State: "ready"}}},
				}
			})

			var ids []string
			for _, port := range facts.Firewall.Forwarded {
				ids = append(ids, port.ID)
			}
			equal(t, ids, test.want)
		})
	}
}
