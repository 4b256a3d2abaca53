package inventory

import (
	"net/netip"
	"slices"
	"testing"

	"scw-inventory/internal/address"
	"scw-inventory/internal/filter"
	"scw-inventory/internal/hostname"
	"scw-inventory/internal/models"
)

func TestCollisionsAreFindingsAboutTheHostsThatAreKept(t *testing.T) {
	machine := func(id, name, public, state string) *models.Machine {
		addresses := []models.PublicAddress{{Addr: netip.MustParseAddr(public)}}
		return &models.Machine{Product: models.Instance, ID: id, Name: name, State: state, Public: addresses}
	}
	fleet := &models.Fleet{Machines: []*models.Machine{
		machine("a", "web", "192.0.2.1", "running"),
		machine("b", "web", "192.0.2.1", "stopped"),
	}}
	rules := Rules{
		Address:   address.Rules{Priority: address.DefaultPriority()},
		Hostnames: []hostname.Source{{Field: "name"}},
	}

	result := Build(fleet, &rules)
	isAboutAddresses := func(f *Finding) bool { return f.Code == AddressCollision }
	if len(result.Messages(Fatal)) != 2 || !slices.ContainsFunc(result.Decisions[1].Findings, isAboutAddresses) {
		t.Errorf("want the name and the address refused: %q", result.Messages(Fatal))
	}

	rules.Filter = filter.Rules{States: []string{"running"}}
	result = Build(fleet, &rules)
	if len(result.Findings) != 0 || len(result.Inventory) != 1 || len(result.Decisions) != 2 {
		t.Errorf("%+v", result)
	}
}
