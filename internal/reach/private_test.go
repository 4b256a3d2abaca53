package reach

import (
	"net/netip"
	"testing"

	"scw-inventory/internal/models"
)

func TestAPrivateAddressWithNoJump(t *testing.T) {
	checkScenarios(t, dialling(privateIPv4), map[string]scenario{
		"beside a public one":      {unchanged, Restricted, "put public_ipv4 first"},
		"behind a bastion":         {func(s *scene) { s.addGateway("app") }, Restricted, "from outside, set bastion: true"},
		"although bastion is on":   {func(s *scene) { s.WhyNoJump = "it is off" }, Restricted, "give it a jump: it is off"},
		"but one that is composed": {func(s *scene) { s.ComposedJump = true }, Unknown, "the jump that compose sets"},
		"ansible_ssh_host differs": {func(s *scene) { s.Target = "db.example" }, Unknown, "ansible_ssh_host"},
		"the public group is shut": {func(s *scene) { s.filter("web") }, Restricted, "no security group filters"},
		"the interface is shut":    {func(s *scene) { s.filterInterface("web") }, Blocked, "of its interface on app"},
		"behind a gateway with no bastion": {
			func(s *scene) {
				s.addGateway("app").BastionOn = false
				s.Host.Addresses = s.Host.Addresses[:1]
			},
			Restricted, `turn on the SSH bastion of gateway "gw"`,
		},
		"a PAT rule of protocol both": {
			func(s *scene) {
				s.addGateway("app")
				s.around.Forwards = []models.Forward{
					{GatewayID: "gw", Protocol: "both", PublicPort: 2023, PrivateAddr: s.Address.Addr, PrivatePort: 22},
				}
			},
			Restricted, "also forwards 203.0.113.9 port 2023",
		},
	})
}

func TestOnlyAPATRuleToTheSSHPortIsAWayIn(t *testing.T) {
	host, other := netip.MustParseAddr("10.0.0.5"), netip.MustParseAddr("10.0.0.6")

	for name, forward := range map[string]models.Forward{
		"UDP":             {GatewayID: "gw", Protocol: "udp", PrivateAddr: host, PrivatePort: 22},
		"another port":    {GatewayID: "gw", Protocol: "tcp", PrivateAddr: host, PrivatePort: 80},
		"another host":    {GatewayID: "gw", Protocol: "tcp", PrivateAddr: other, PrivatePort: 22},
		"another gateway": {GatewayID: "far", Protocol: "tcp", PrivateAddr: host, PrivatePort: 22},
	} {
		t.Run(name, func(t *testing.T) {
			s := newScene(privateIPv4)
			s.addGateway("app")
			s.around.Forwards = []models.Forward{forward}

			if findings := (checker{Route: s.Route, around: NewSurroundings(&s.around)}).forwardedPorts(); findings != nil {
				t.Errorf("got %+v", findings)
			}
		})
	}
}

func TestThroughABastion(t *testing.T) {
	start := func() *scene {
		s := newScene(privateIPv4)
		s.Bastion = s.addGateway("app")
		return s
	}
	allowing := func(ranges ...string) func(*scene) {
		return func(s *scene) { s.Bastion.BastionAllowed = prefixes(ranges...) }
	}
	accepting := func(addresses string) func(*scene) {
		return func(s *scene) { s.filterInterface("web", accept(addresses)) }
	}

	checkScenarios(t, start, map[string]scenario{
		"it allows anyone":                     {unchanged, Open, "lets in any address"},
		"it allows nobody":                     {allowing(), Blocked, "lets in nobody"},
		"it allows only IPv6":                  {allowing("::/0"), Blocked, "only IPv6"},
		"it allows all IPv6 and a range":       {allowing("::/0", "192.0.2.0/24"), Restricted, "only 192.0.2.0/24;"},
		"the interface accepts the subnet":     {accepting("10.0.0.0/8"), Open, `from gateway "gw"`},
		"the interface accepts only outsiders": {accepting("192.0.2.0/24"), Blocked, `port 22 from gateway "gw"`},
		"the interface accepts one neighbour":  {accepting("10.0.0.2/32"), Unknown, "was not read"},
		"the interface was not read": {
			func(s *scene) { s.around.InterfaceGroups = nil }, Unknown, "could not be read",
		},
		"the interface's group was not read": {
			func(s *scene) { s.around.InterfaceGroups[0].GroupID = "unread" }, Unknown, "could not be read",
		},
		"the interface failed": {func(s *scene) { s.Host.Attachments[0].Failed = true }, Blocked, "could not configure"},
		"an interface on another network failed": {
			func(s *scene) {
				s.Host.Attachments = append(s.Host.Attachments, models.Attachment{NetworkID: "edge", Failed: true})
			},
			Open, "",
		},
	})
}

func TestThroughAJumpHost(t *testing.T) {
	start := func() *scene {
		s := newScene(privateIPv4)
		door := s.addInstance("door", "10.0.0.2", publicIPv4)
		s.JumpHost = &door
		return s
	}
	dialTheJumpHost := func(s *scene) {
		s.Host = s.JumpHost.Host
		s.Address = &s.Host.Addresses[privateIPv4]
		s.Target = s.Address.Addr.String()
	}

	checkScenarios(t, start, map[string]scenario{
		"nothing in the way": {unchanged, Open, `jump host "door": security group "door" accepts`},
		"its group is shut":  {func(s *scene) { s.filter("door") }, Blocked, `fix: for jump host "door", add`},
		"it has a port of its own": {
			func(s *scene) {
				s.filter("door", onPort(22, accept("0.0.0.0/0")))
				s.JumpHost.Port = 2200
			},
			Blocked, "drops TCP port 2200",
		},
		"a gateway takes its replies": {
			func(s *scene) { s.addGateway("app").DefaultRouteFor = []string{"app"} }, Blocked, "default route",
		},
		"its interface failed": {
			func(s *scene) { s.JumpHost.Host.Attachments[0].Failed = true }, Blocked, `"door": Scaleway could not`,
		},
		"its interface lets nothing in": {func(s *scene) { s.filterInterface("door") }, Open, "port 22 to 10.0.0.5"},
		"its interface lets nothing out": {
			func(s *scene) { s.filterInterface("door").AcceptsOutbound = false }, Blocked, "drops TCP port 22 to 10.0.0.5",
		},
		"it has no address on the network": {
			func(s *scene) { s.JumpHost.Host.Addresses = s.JumpHost.Host.Addresses[1:] }, Unknown, "no private_ipv4 address",
		},
		"the host accepts it": {func(s *scene) { s.filterInterface("web", accept("10.0.0.2/32")) }, Open, "at 10.0.0.2"},
		"the host accepts another": {
			func(s *scene) { s.filterInterface("web", accept("10.0.0.3/32")) }, Blocked, `from jump host "door" at 10.0.0.2`,
		},
		"the host is its own jump host": {
			func(s *scene) {
				s.filterInterface("door")
				dialTheJumpHost(s)
			},
			Open, "",
		},
		"the host is its own jump host, and its interface failed": {
			func(s *scene) {
				dialTheJumpHost(s)
				s.Host.Attachments[0].Failed = true
			},
			Blocked, "could not configure",
		},
	})
}
