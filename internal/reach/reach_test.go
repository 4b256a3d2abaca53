package reach

import (
	"slices"
	"testing"

	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/models"
)

func TestTheMachineAndItsAddress(t *testing.T) {
	checkScenarios(t, dialling(publicIPv4), map[string]scenario{
		"nothing in the way": {unchanged, Open, "from any address"},
		"stopped":            {func(s *scene) { s.Host.State = "stopped" }, Blocked, "action: poweron"},
		"starting":           {func(s *scene) { s.Host.State = "starting" }, Blocked, "wait until it runs"},
		"an unknown state":   {func(s *scene) { s.Host.State = "locked" }, Unknown, "it is locked"},
		"metal with no system": {
			func(s *scene) { s.Host.Product = models.ElasticMetal }, Unknown, "no system installed",
		},
		"a product with no group": {
			func(s *scene) { s.Host.Product = models.AppleSilicon }, Open, "has no security group",
		},
		"no eligible address": {func(s *scene) { s.Target = "" }, Unknown, "add private_ipv4 to address_priority"},
		"no address at all": {
			func(s *scene) { s.Route = Route{Host: &models.Host{Machine: s.Host.Machine}} }, Blocked, "no address",
		},
		"a composed name":        {func(s *scene) { s.Address = nil }, Unknown, "none of its addresses"},
		"a port that is no port": {func(s *scene) { s.Port = 0 }, Unknown, "not a number"},
		"a composed jump":        {func(s *scene) { s.ComposedJump = true }, Unknown, "the jump that compose sets"},
		"a pending address": {
			func(s *scene) { s.Host.Public = []models.PublicAddress{{Addr: s.Address.Addr, Pending: true}} },
			Blocked, "not attached yet",
		},
		"a manual address": {
			func(s *scene) { s.Host.Public = []models.PublicAddress{{Addr: s.Address.Addr, Manual: true}} },
			Unknown, "has to be configured",
		},
		"a refused host key": {
			func(s *scene) { s.HostKey = hostkey.Check{Method: hostkey.Refused} }, Blocked, "host key is refused",
		},
	})
}

func TestThePublicSecurityGroup(t *testing.T) {
	checkScenarios(t, dialling(publicIPv4), map[string]scenario{
		"not read":           {func(s *scene) { s.around.SecurityGroups = nil }, Unknown, "could not be read"},
		"the default policy": {func(s *scene) { s.filter("web") }, Blocked, "by its inbound default policy"},
		"another port":       {func(s *scene) { s.filter("web", onPort(2222, accept("0.0.0.0/0"))) }, Blocked, "port 22,"},
		"a composed port": {
			func(s *scene) {
				s.filter("web", onPort(2222, accept("0.0.0.0/0")))
				s.Port = 2222
			},
			Open, "port 2222",
		},
		"an IPv6 rule": {func(s *scene) { s.filter("web", accept("::/0")) }, Blocked, "default policy"},
		"a drop before the accept": {
			func(s *scene) { s.filter("web", onPort(80, drop("0.0.0.0/0")), drop("0.0.0.0/0"), accept("0.0.0.0/0")) },
			Blocked, "rule 2; fix: add an inbound rule that accepts TCP port 22 from your address, before rule 2",
		},
		"a few ranges": {
			func(s *scene) {
				s.filter("web", accept("198.51.100.7/32"), drop("192.0.2.9/32"), accept("192.0.2.0/24"))
			},
			Restricted, "only 198.51.100.7, 192.0.2.0/24, except 192.0.2.9",
		},
		"one range is banned": {
			func(s *scene) { s.filter("web", drop("192.0.2.0/24"), accept("0.0.0.0/0")) },
			Open, "any address, except 192.0.2.0/24",
		},
		"one half is dropped": {
			func(s *scene) { s.filter("web", drop("0.0.0.0/1"), accept("0.0.0.0/0")) }, Restricted, "except 0.0.0.0/1",
		},
		"both halves are dropped": {
			func(s *scene) { s.filter("web", drop("0.0.0.0/1"), drop("128.0.0.0/1"), accept("0.0.0.0/0")) },
			Blocked, "by its inbound rules 1, 2;",
		},
		"both halves are accepted": {
			func(s *scene) { s.filter("web", accept("0.0.0.0/1"), accept("128.0.0.0/1")) }, Open, "from any address;",
		},
		"a drop of unknown shape decides": {
			func(s *scene) { s.filter("web", bothWays(drop("0.0.0.0/0")), accept("0.0.0.0/0")) }, Unknown, "shape",
		},
		"an accept of unknown shape decides": {
			func(s *scene) { s.filter("web", bothWays(accept("0.0.0.0/0"))) }, Unknown, "shape",
		},
		"a rule of unknown shape is never met": {
			func(s *scene) { s.filter("web", accept("0.0.0.0/0"), bothWays(drop("0.0.0.0/0"))) }, Open, "any address",
		},
	})
}

func TestAnIPv6RouteIsJudgedByIPv6Rules(t *testing.T) {
	checkScenarios(t, dialling(publicIPv6), map[string]scenario{
		"an IPv4 accept": {func(s *scene) { s.filter("web", accept("0.0.0.0/0")) }, Blocked, "port 22 over IPv6"},
		"an IPv4 drop":   {func(s *scene) { s.filter("web", drop("0.0.0.0/0"), accept("::/0")) }, Open, "over IPv6"},
		"a gateway's default route": {
			func(s *scene) { s.addGateway("app").DefaultRouteFor = []string{"app"} }, Open, "any address",
		},
	})
}

func TestTheRepliesOfAStatelessGroup(t *testing.T) {
	stateless := func(rules ...models.FirewallRule) func(*scene) {
		return func(s *scene) {
			group := s.filter("web", rules...)
			group.Stateful = false
			group.AcceptsOutbound = false
		}
	}

	checkScenarios(t, dialling(publicIPv4), map[string]scenario{
		"may go anywhere": {stateless(accept("0.0.0.0/0"), outbound(accept("0.0.0.0/0"))), Open, "out to any address"},
		"do not go to port 22": {
			stateless(accept("0.0.0.0/0"), outbound(onPort(22, accept("0.0.0.0/0")))), Blocked, "drops the replies",
		},
		"reach some": {stateless(accept("0.0.0.0/0"), outbound(accept("192.0.2.0/24"))), Restricted, "out to only"},
		"reach nobody who gets in": {
			stateless(accept("198.51.100.0/24"), outbound(accept("192.0.2.0/24"))), Blocked, "no address that it lets in",
		},
		"meet a drop of unknown direction": {
			stateless(onPort(22, accept("0.0.0.0/0")), bothWays(drop("0.0.0.0/0")), outbound(accept("0.0.0.0/0"))),
			Unknown, "shape",
		},
	})
}

func TestADefaultRoute(t *testing.T) {
	routerOn := func(networkID string, propagates bool) func(*scene) {
		return func(s *scene) {
			s.addGateway(networkID).DefaultRouteFor = []string{networkID}
			s.around.Networks[0].TakesVPCRoutes = propagates
		}
	}

	checkScenarios(t, dialling(publicIPv4), map[string]scenario{
		"from the network's gateway":     {routerOn("app", false), Blocked, `gateway "gw" gives app a default route`},
		"from a gateway that gives none": {func(s *scene) { s.addGateway("app") }, Open, ""},
		"from another network":           {routerOn("edge", false), Open, ""},
		"propagated from another":        {routerOn("edge", true), Blocked, "from another network of the VPC"},
		"from another VPC":               {routerOn("far", true), Unknown, "custom routes were not read"},
		"gateways not read":              {func(s *scene) { s.around.Sources = nil }, Unknown, "the gateways"},
		"network not read":               {func(s *scene) { s.around.Networks = nil }, Unknown, "the network app"},
		"attachments not read":           {func(s *scene) { s.around.Machines = nil }, Unknown, "its Private Networks"},
	})
}

func TestARouteNeedsWhatItsJumpHostNeeds(t *testing.T) {
	s := newScene(privateIPv4)
	door := s.addInstance("door", "10.0.0.2", publicIPv4)
	s.JumpHost = &door

	hosts, sources := s.Needs()
	if !slices.Equal(hosts, []*models.Host{door.Host, s.Host}) {
		t.Errorf("hosts: %v", hosts)
	}

	for _, want := range []models.Source{models.SourceInterfaceGroups, models.SourceSecurityGroups, models.SourceVPC} {
		if !slices.Contains(sources, want) {
			t.Errorf("%s is not among %v", want, sources)
		}
	}
}
