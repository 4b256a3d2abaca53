package providers

import (
	"context"
	"time"

	"github.com/scaleway/scaleway-sdk-go/api/vpcgw/v2"
	"github.com/scaleway/scaleway-sdk-go/scw"

	"scw-inventory/internal/models"
)

var publicGateways = zonal("list Public Gateways", "/vpc-gw/v2", "gateways", "gateways")

type gateway struct {
	ID          string    `json:"id"`
	Name        string    `json:"name"`
	Status      string    `json:"status"`
	Created     time.Time `json:"created_at"`
	BastionOn   bool      `json:"bastion_enabled"`
	BastionPort uint16    `json:"bastion_port"`
	IPv4        struct {
		Address string `json:"address"`
	} `json:"ipv4"`
	Links []struct {
		NetworkID string `json:"private_network_id"`
		State     string `json:"status"`
	} `json:"gateway_networks"`
}

func (g gateway) Key() string { return g.ID }

// startGateways asks every zone of the region, whatever zones the config names: a gateway is zonal,
// but the network that it serves is regional.
func (r *reader) startGateways(region string) {
	if !r.first("gateways", region, "") {
		return
	}
	scope := Scope{Regions: []string{region}}
	for _, zone := range r.plan.Zones {
		if models.RegionOf(zone) == region {
			scope.Zones = append(scope.Zones, zone)
		}
	}
	for _, zone := range scope.zonesToTry(new(vpcgw.API).Zones(), scw.AllZones) {
		r.start(Gateways, func(ctx context.Context) error {
			listed, err := listIfOffered[gateway](ctx, r.client, publicGateways(zone).With("include_legacy", "true"))
			r.locked(func() {
				for _, g := range listed {
					r.fleet.Gateways = append(r.fleet.Gateways, g.model(zone))
				}
			})
			return err
		})
	}
}

func (g gateway) model(zone string) models.Gateway {
	model := models.Gateway{
		ID: g.ID, Name: g.Name, Zone: zone, State: g.Status, Created: g.Created,
		Addr: parseAddress(g.IPv4.Address), BastionOn: g.BastionOn, BastionPort: g.BastionPort,
	}
	for _, link := range g.Links {
		model.Links = append(model.Links, models.GatewayLink(link))
	}
	return model
}
