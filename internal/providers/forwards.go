package providers

import (
	"context"
	"maps"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

type patRule struct {
	ID          string `json:"id"`
	GatewayID   string `json:"gateway_id"`
	Protocol    string `json:"protocol"`
	PublicPort  int    `json:"public_port"`
	PrivateIP   string `json:"private_ip"`
	PrivatePort int    `json:"private_port"`
}

func (r patRule) Key() string { return r.ID }

// readForwards reads the PAT rules of the zones that have a gateway.
func readForwards(ctx context.Context, s *session) (models.Fleet, error) {
	gateways := s.await(models.SourceGateways)

	zones := map[string]bool{}
	for _, gateway := range gateways.Gateways {
		zones[gateway.Zone] = true
	}

	return gather(maps.Keys(zones), func(zone string) (models.Fleet, error) {
		rules, err := list[patRule](ctx, s, queryIn(catalog.PATRule, zone))

		var fleet models.Fleet
		for _, rule := range rules {
			fleet.Forwards = append(fleet.Forwards, models.Forward{
				ID:          rule.ID,
				GatewayID:   rule.GatewayID,
				Protocol:    rule.Protocol,
				PublicPort:  rule.PublicPort,
				PrivateAddr: parseAddress(rule.PrivateIP),
				PrivatePort: rule.PrivatePort,
			})
		}

		return fleet, err
	})
}
