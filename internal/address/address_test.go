package address

import (
	"net/netip"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/models"
)

func on(name string, gateways ...*models.Gateway) *models.Connection {
	return &models.Connection{
		Network: &models.JoinedNetwork{Network: models.Network{ID: name + "-id", Name: name}, Gateways: gateways},
	}
}

func TestEveryAddressGetsAReason(t *testing.T) {
	ip, old, recent := netip.MustParseAddr, on("old"), on("recent")
	host := &models.Host{Addresses: []models.Address{
		{
			Addr: ip("10.0.0.1"),
			Via:  old,
		},
		{Addr: ip("10.0.0.2"), Via: old},
		{Addr: ip("10.1.0.1"), Via: recent},
		{Addr: ip("fd00::1"), Via: recent},
		{Addr: ip("192.0.2.2")},
		{Addr: ip("192.0.2.1"), Note: "dynamic"},
	}}
	const later, absent, outside = LaterInPriority, NotInPriority, OutsideNetwork
	for _, c := range []struct {
		rules Rules
		want  []Reason
	}{
		{Rules{Priority: DefaultPriority()}, []Reason{Chosen, Higher, NewerAttachment, later, later, later}},
		{Rules{Priority: []Preference{{Family: models.PublicIPv4}}}, []Reason{absent, absent, absent, absent, Chosen, LessDependable}},
		{Rules{Priority: []Preference{{Network: "recent"}, {Family: models.PrivateIPv4}}}, []Reason{later, later, Chosen, LaterOnNetwork, absent, absent}},
		{Rules{Priority: DefaultPriority(), Network: "RECENT-ID"}, []Reason{outside, outside, Chosen, later, outside, outside}},
		{Rules{Priority: DefaultPriority(), Network: "rec"}, []Reason{outside, outside, outside, outside, outside, outside}},
	} {
		choice, err := Choose(host, c.rules)
		var got []Reason
		for i, verdict := range choice.Verdicts {
			if got = append(got, verdict.Reason); (verdict.Reason == Chosen) != (choice.Winner == &host.Addresses[i]) {
				t.Errorf("%+v: the winner is not the one marked", c.rules)
			}
		}
		if diff := cmp.Diff(c.want, got); err != nil || diff != "" {
			t.Errorf("%+v: %v %s", c.rules, err, diff)
		}
	}
}

func TestOnlyAUsableGatewayIsAJump(t *testing.T) {
	usable := models.Gateway{
		State:       "running",
		BastionOn:   true,
		BastionPort: 22,
		Addr:        netip.MustParseAddr("192.0.2.1"),
		Links:       []models.GatewayLink{{NetworkID: "n-id", State: "ready"}},
	}
	for name, spoil := range map[string]func(*models.Gateway){
		"off": func(g *models.Gateway) { g.BastionOn = false }, "stopped": func(g *models.Gateway) { g.State = "stopped" },
		"no address": func(g *models.Gateway) { g.Addr = netip.Addr{} },
		"attaching":  func(g *models.Gateway) { g.Links = []models.GatewayLink{{NetworkID: "n-id", State: "attaching"}} },
	} {
		spoiled := usable
		spoil(&spoiled)
		private := &models.Address{Via: on("n", &spoiled, &usable), Addr: netip.MustParseAddr("10.0.0.1")}
		if ChooseJump(private, "").Gateway != &usable {
			t.Errorf("a gateway that is %s was taken", name)
		}
	}
}
