package providers

import (
	"context"
	"slices"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

type gateway struct {
	ID             string    `json:"id"`
	Name           string    `json:"name"`
	Status         string    `json:"status"`
	Created        time.Time `json:"created_at"`
	BastionOn      bool      `json:"bastion_enabled"`
	BastionPort    uint16    `json:"bastion_port"`
	BastionAllowed []string  `json:"bastion_allowed_ips"`
	IPv4           struct {
		Address string `json:"address"`
	} `json:"ipv4"`
	Links []gatewayLink `json:"gateway_networks"`
}

type gatewayLink struct {
	ID           string `json:"id"`
	NetworkID    string `json:"private_network_id"`
	State        string `json:"status"`
	DefaultRoute bool   `json:"push_default_route"`
}

func (g gateway) Key() string { return g.ID }

// readGateways asks every zone of a region, whatever zones the config names: a gateway is zonal,
// but the network that it serves is regional.
func readGateways(ctx context.Context, s *session) (models.Fleet, error) {
	return gather(s.attachedRegions(), func(region string) (models.Fleet, error) {
		return gather(slices.Values(s.plan.zonesOf(region)), func(zone string) (models.Fleet, error) {
			listed, err := listIfOffered[gateway](ctx, s, gatewaysIn(zone))

			var fleet models.Fleet
			for _, g := range listed {
				fleet.Gateways = append(fleet.Gateways, g.toModel(zone))
			}

			return fleet, err
		})
	})
}

// gatewaysIn also asks for the gateways of the API's first version, which are left out by default.
func gatewaysIn(zone string) query {
	return queryIn(catalog.Gateway, zone).with("include_legacy", "true")
}

func (g gateway) toModel(zone string) models.Gateway {
	model := models.Gateway{
		ID:             g.ID,
		Name:           g.Name,
		Zone:           zone,
		State:          g.Status,
		Created:        g.Created,
		Addr:           parseAddress(g.IPv4.Address),
		BastionOn:      g.BastionOn,
		BastionPort:    g.BastionPort,
		BastionAllowed: parseRanges(g.BastionAllowed...),
	}

	for _, link := range g.Links {
		model.Links = append(model.Links, models.GatewayLink{NetworkID: link.NetworkID, State: link.State})
		if link.DefaultRoute {
			model.DefaultRouteFor = append(model.DefaultRouteFor, link.NetworkID)
		}
	}

	return model
}
