package reach

import (
	"net/netip"
	"strings"
	"testing"

	"scw-inventory/internal/models"
)

// scene is a running Instance that SSH can reach, until a test changes something.
type scene struct {
	Route
	around  models.Fleet
	network *models.JoinedNetwork
}

// The positions of an Instance's addresses.
const (
	privateIPv4 = iota
	publicIPv4
	publicIPv6
)

func newScene(dialled int) *scene {
	app := models.Network{ID: "app", Name: "app", VPCID: "vpc", Subnets: prefixes("fd00::/64", "10.0.0.0/22")}
	s := &scene{network: &models.JoinedNetwork{Network: app}}

	s.around.Networks = []models.Network{app, {ID: "edge", VPCID: "vpc"}, {ID: "far", VPCID: "other"}}
	s.around.Sources = []models.SourceState{{Source: models.SourceGateways, Outcome: models.Read}}
	s.Route = s.addInstance("web", "10.0.0.5", dialled)
	return s
}

// addInstance returns the route to a new Instance, whose public group has the Instance's name and accepts everything.
func (s *scene) addInstance(name, private string, dialled int) Route {
	host := &models.Host{
		Machine: &models.Machine{
			Product: models.Instance, ID: name, Name: name, State: "running", SecurityGroupID: name,
			Attachments: []models.Attachment{{ID: name + "-nic", NetworkID: "app"}},
		},
		Connections: []models.Connection{{Network: s.network}},
	}
	host.Addresses = []models.Address{
		{Addr: netip.MustParseAddr(private), Via: &host.Connections[0]},
		{Addr: netip.MustParseAddr("203.0.113.1")},
		{Addr: netip.MustParseAddr("2001:db8::1")},
	}

	s.around.Machines = append(s.around.Machines, host.Machine)
	s.around.InterfaceGroups = append(s.around.InterfaceGroups, models.InterfaceGroup{AttachmentID: name + "-nic"})
	s.addGroup(name)

	address := &host.Addresses[dialled]
	return Route{Host: host, Target: address.Addr.String(), Address: address, Port: 22}
}

func (s *scene) addGroup(id string) {
	group := models.SecurityGroup{ID: id, Name: id, Stateful: true, AcceptsInbound: true, AcceptsOutbound: true}
	s.around.SecurityGroups = append(s.around.SecurityGroups, group)
}

// filter gives a group these rules, and makes it drop any other inbound traffic.
func (s *scene) filter(groupID string, rules ...models.FirewallRule) *models.SecurityGroup {
	group := checker{around: NewSurroundings(&s.around)}.groupWithID(groupID)
	group.AcceptsInbound = false
	for i, rule := range rules {
		rule.Position = i + 1
		group.Rules = append(group.Rules, rule)
	}
	return group
}

// filterInterface is filter, for a new group on an Instance's private interface.
func (s *scene) filterInterface(instance string, rules ...models.FirewallRule) *models.SecurityGroup {
	id := instance + "-inner"
	for i, nic := range s.around.InterfaceGroups {
		if nic.AttachmentID == instance+"-nic" {
			s.around.InterfaceGroups[i].GroupID = id
		}
	}

	s.addGroup(id)
	return s.filter(id, rules...)
}

// addGateway adds a gateway whose bastion lets in any address.
func (s *scene) addGateway(networkID string) *models.Gateway {
	s.around.Gateways = append(s.around.Gateways, models.Gateway{
		ID: "gw", Name: "gw", State: "running", Addr: netip.MustParseAddr("203.0.113.9"),
		BastionOn: true, BastionAllowed: prefixes("0.0.0.0/0"),
		Links: []models.GatewayLink{{NetworkID: networkID, State: "ready"}},
	})
	return &s.around.Gateways[len(s.around.Gateways)-1]
}

func prefixes(ranges ...string) []netip.Prefix {
	parsed := make([]netip.Prefix, len(ranges))
	for i, addresses := range ranges {
		parsed[i] = netip.MustParsePrefix(addresses)
	}
	return parsed
}

// accept is an inbound rule for all TCP ports.
func accept(addresses string) models.FirewallRule {
	return models.FirewallRule{
		Inbound: true, Accept: true, Protocol: models.TCP, Range: netip.MustParsePrefix(addresses),
		FirstPort: 1, LastPort: models.MaxPort,
	}
}

func drop(addresses string) models.FirewallRule {
	rule := accept(addresses)
	rule.Accept = false
	return rule
}

func outbound(rule models.FirewallRule) models.FirewallRule {
	rule.Inbound = false
	return rule
}

func onPort(port int, rule models.FirewallRule) models.FirewallRule {
	rule.FirstPort = port
	rule.LastPort = port
	return rule
}

func bothWays(rule models.FirewallRule) models.FirewallRule {
	rule.BothWays = true
	rule.Doubtful = true
	return rule
}

// scenario is a change to a scene, with the verdict and some words of the findings that must follow.
type scenario struct {
	change func(*scene)
	want   Verdict
	says   string
}

func checkScenarios(t *testing.T, start func() *scene, scenarios map[string]scenario) {
	for name, test := range scenarios {
		t.Run(name, func(t *testing.T) {
			s := start()
			test.change(s)
			findings := Check(s.Route, NewSurroundings(&s.around))

			var said []string
			for _, finding := range findings {
				said = append(said, finding.Cause+"; fix: "+finding.Fix)
			}

			if all := strings.Join(said, "\n"); findings[0].Verdict != test.want || !strings.Contains(all, test.says) {
				t.Errorf("got verdict %d, want %d and %q in:\n%s", findings[0].Verdict, test.want, test.says, all)
			}
		})
	}
}

func dialling(address int) func() *scene { return func() *scene { return newScene(address) } }

func unchanged(*scene) {}
