package providers

import (
	"context"
	"maps"
	"net/netip"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

type backend struct {
	ID   string   `json:"id"`
	Name string   `json:"name"`
	Port int      `json:"forward_port"`
	Pool []string `json:"pool"`
}

func (b backend) Key() string { return b.ID }

type balancerLink struct {
	NetworkID string   `json:"private_network_id"`
	LeaseIDs  []string `json:"ipam_ids"`
}

// Key is the network's id: a link has none of its own, and a balancer joins a network once.
func (l balancerLink) Key() string { return l.NetworkID }

// readBalancers asks every zone and project, whatever the scope: any pool can hold a public address.
func readBalancers(ctx context.Context, s *session) (models.Fleet, error) {
	return gather(slices.Values(s.plan.everyZone()), func(zone string) (models.Fleet, error) {
		listed, err := listIfOffered[owned](ctx, s, queryIn(catalog.LB, zone))
		if err != nil {
			return models.Fleet{}, err
		}

		return gather(slices.Values(listed), func(lb owned) (models.Fleet, error) { return readBalancer(ctx, s, zone, lb) })
	})
}

func readBalancer(ctx context.Context, s *session, zone string, lb owned) (models.Fleet, error) {
	var backends []backend
	var links []balancerLink
	err := together(
		func() (err error) {
			backends, err = list[backend](ctx, s, queryUnder(catalog.LBBackend, zone, lb.ID))
			return err
		},
		func() (err error) {
			links, err = list[balancerLink](ctx, s, queryUnder(catalog.LBPrivateNetwork, zone, lb.ID))
			return err
		},
	)
	if err != nil {
		return models.Fleet{}, unlessDeleted(ctx, s, catalog.LB, zone, lb.ID, err)
	}

	balancer := models.Balancer{ID: lb.ID, Name: lb.Name, Zone: zone, ProjectID: lb.ProjectID, Profile: s.account.Profile}
	for _, link := range links {
		balancer.Links = append(balancer.Links, models.BalancerLink(link))
	}

	for _, b := range backends {
		balancer.Backends = append(
			balancer.Backends,
			models.Backend{ID: b.ID, Name: b.Name, Port: b.Port, Pool: parseAddresses(b.Pool...)},
		)
	}

	return models.Fleet{Balancers: []models.Balancer{balancer}}, nil
}

// unlessDeleted drops the error from listing what is under a resource, if that resource has just been deleted.
func unlessDeleted(ctx context.Context, s *session, resource *catalog.Resource, place, id string, err error) error {
	if !isNotFound(err) {
		return err
	}

	if _, getErr := get[owned](ctx, s, resource, place, id); isNotFound(getErr) {
		return nil
	}

	return err
}

// readBalancerAddresses makes a service of each balancer that shares a network with a machine.
func readBalancerAddresses(ctx context.Context, s *session) (models.Fleet, error) {
	fleet := s.await(models.SourceBalancers)
	inUse := networksInUse(s.machines())

	byScope := map[ipamScope][]models.Balancer{}
	for _, balancer := range fleet.Balancers {
		balancer.Links = slice.Filter(balancer.Links, func(l models.BalancerLink) bool { return inUse[l.NetworkID] })
		if len(balancer.Links) > 0 {
			scope := ipamScope{region: models.RegionOf(balancer.Zone), projectID: balancer.ProjectID}
			byScope[scope] = append(byScope[scope], balancer)
		}
	}

	return gather(maps.Keys(byScope), func(scope ipamScope) (models.Fleet, error) {
		return balancerServices(ctx, s, scope, byScope[scope])
	})
}

func balancerServices(
	ctx context.Context,
	s *session,
	scope ipamScope,
	balancers []models.Balancer,
) (models.Fleet, error) {
	var ids []string
	for _, balancer := range balancers {
		for _, link := range balancer.Links {
			ids = append(ids, link.LeaseIDs...)
		}
	}

	listed, err := listByIDs[ipamAddress](ctx, s, scope.query(), "ip_ids", ids)
	if err != nil {
		return models.Fleet{}, err
	}

	addresses := map[string]netip.Addr{}
	for _, address := range listed {
		addresses[address.id] = address.addr
	}

	var fleet models.Fleet
	for _, balancer := range balancers {
		service := models.Service{Kind: models.BalancerService, ID: balancer.ID, Name: balancer.Name}
		for _, link := range balancer.Links {
			endpoint := models.Endpoint{NetworkID: link.NetworkID}
			for _, id := range link.LeaseIDs {
				if addresses[id].IsValid() {
					endpoint.Addresses = append(endpoint.Addresses, addresses[id])
				}
			}

			if len(endpoint.Addresses) < len(link.LeaseIDs) {
				fleet.Gaps = append(fleet.Gaps, addressGap(models.SourceBalancerAddresses, service))
			}

			service.Endpoints = append(service.Endpoints, endpoint)
		}

		fleet.Services = append(fleet.Services, service)
	}

	return fleet, nil
}

func addressGap(source models.Source, service models.Service) models.Gap {
	return models.Gap{
		Source: source,
		Problem: "IPAM did not return the addresses of these services, so scaleway_services lacks them; " +
			"check that the key has " + catalog.IPAMIP.ReadPermission() + " in their projects",
		Subject: string(service.Kind) + " " + text.Quote(service.Name),
	}
}

func networksInUse(machines []*models.Machine) map[string]bool {
	inUse := map[string]bool{}
	for _, machine := range machines {
		for _, attachment := range machine.Attachments {
			inUse[attachment.NetworkID] = true
		}
	}

	return inUse
}
