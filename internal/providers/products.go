package providers

import (
	"context"
	"errors"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

// product is a kind of machine. Each is a source.
type product struct {
	name    models.Product
	servers *catalog.Resource
	zones   []string // where it is asked for, besides the zones that the config names
	// attachments is nil when a server's object holds its own, or it can have none.
	attachments *catalog.Resource
	decoder     serverDecoder
	// read is nil for readProduct.
	read func(context.Context, *session, product) (models.Fleet, error)
}

var products = []product{instances, metalServers, appleServers, dediboxServers}

// Products returns every product.
func Products() []models.Product {
	names := make([]models.Product, len(products))
	for i, product := range products {
		names[i] = product.name
	}

	return names
}

func productOf(source models.Source) (product, bool) {
	index := slices.IndexFunc(products, func(p product) bool { return models.Source(p.name) == source })
	if index < 0 {
		return product{}, false
	}

	return products[index], true
}

func productNamed(name models.Product) product {
	found, _ := productOf(models.Source(name))

	return found
}

func productSource(p product) source {
	read := readProduct
	if p.read != nil {
		read = p.read
	}

	return source{
		name:     models.Source(p.name),
		resource: p.servers,
		read:     func(ctx context.Context, s *session) (models.Fleet, error) { return read(ctx, s, p) },
		wanted:   func(scope Scope) bool { return slices.Contains(scope.Products, p.name) },
		key:      "products",
	}
}

func readProduct(ctx context.Context, s *session, p product) (models.Fleet, error) {
	var queries []query
	for _, zone := range s.plan.zonesAmong(p.zones) {
		queries = append(queries, s.narrow(queryIn(p.servers, zone))...)
	}

	return gather(slices.Values(queries), func(q query) (models.Fleet, error) {
		fleet, err := listMachines(ctx, s, p, q)
		if err != nil {
			return fleet, err
		}

		return fleet, attachNetworks(ctx, s, p, fleet.Machines)
	})
}

// listMachines reads one listing of servers, and tells the other sources of each page as it arrives.
func listMachines(ctx context.Context, s *session, p product, q query) (models.Fleet, error) {
	zone := q.listing.Place
	announce := func(server listedServer) {
		if s.inScope(server.ProjectID, server.OrganizationID) {
			s.adopt(server.Machine, p, zone)
			s.locations.add(locationOf(server.Machine))
		}
	}

	servers, err := p.decoder.list(ctx, s, q, announce)
	if errors.Is(err, scwapi.ErrNotOffered) {
		return models.Fleet{}, nil
	}
	if err != nil {
		return models.Fleet{}, err
	}

	fleet := models.Fleet{Answered: []string{zone}, Machines: make([]*models.Machine, 0, len(servers))}
	for _, server := range servers {
		if !s.inScope(server.ProjectID, server.OrganizationID) {
			continue
		}

		fleet.Machines = append(fleet.Machines, server.Machine)
		if server.hasBadAddress {
			fleet.Gaps = append(fleet.Gaps, models.Gap{
				Source:  models.Source(p.name),
				Problem: "the API gave a public address that is not an address, so ansible_host may not be the usual one",
				Subject: server.ID + " in " + zone,
			})
		}
	}

	return fleet, nil
}

// adopt fills in what a server's own object does not say, or is not trusted to.
func (s *session) adopt(machine *models.Machine, p product, zone string) {
	machine.Product = p.name
	machine.Zone = zone
	machine.Profile = s.account.Profile
	machine.Tags = sortedSet(machine.Tags)
	if !s.plan.PrivateNetworks {
		machine.Attachments = nil
	}
}
