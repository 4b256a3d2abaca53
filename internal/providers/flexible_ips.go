package providers

import (
	"context"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

type flexibleIP struct {
	ID       string `json:"id"`
	Address  string `json:"ip_address"`
	ServerID string `json:"server_id"`
}

func (ip flexibleIP) Key() string { return ip.ID }

// readFlexibleIPs reads the attached flexible IPs of each zone that holds an Elastic Metal server.
func readFlexibleIPs(ctx context.Context, s *session) (models.Fleet, error) {
	zones := follow(s.locations, nil, func(seen location) (string, bool) {
		return seen.zone, seen.product == models.ElasticMetal
	})

	return gather(zones, func(zone string) (models.Fleet, error) {
		q := queryIn(catalog.FlexibleIP, zone)
		listed, err := listIfOffered[flexibleIP](ctx, s, q)

		var fleet models.Fleet
		for _, ip := range listed {
			if ip.ServerID == "" {
				continue
			}

			addresses := parseRange(ip.Address)
			if !addresses.IsValid() {
				return models.Fleet{}, q.malformed("a flexible IP's ip_address")
			}

			fleet.FlexibleIPs = append(fleet.FlexibleIPs, models.FlexibleIP{ServerID: ip.ServerID, Range: addresses})
		}

		return fleet, err
	})
}
