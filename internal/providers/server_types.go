package providers

import (
	"context"
	"maps"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

type serverType struct {
	OtherNames  []string `json:"alt_names"`
	CPUs        int      `json:"ncpus"`
	GPUs        int      `json:"gpu"`
	RAM         int64    `json:"ram"`
	HourlyPrice *float64 `json:"hourly_price"`
}

// readServerTypes asks each zone that holds an Instance: types and prices differ between zones.
func readServerTypes(ctx context.Context, s *session) (models.Fleet, error) {
	return gather(s.instanceZones(), func(zone string) (models.Fleet, error) {
		q := queryIn(catalog.InstanceServerType, zone)
		types, err := scwapi.ListMap[serverType](ctx, s.client(), q.listing)

		var fleet models.Fleet
		for _, name := range slices.Sorted(maps.Keys(types)) {
			listed := types[name]
			fleet.ServerTypes = append(fleet.ServerTypes, models.ServerType{
				Zone:        zone,
				Name:        name,
				OtherNames:  listed.OtherNames,
				CPUs:        listed.CPUs,
				GPUs:        listed.GPUs,
				RAM:         listed.RAM,
				HourlyPrice: listed.HourlyPrice,
			})
		}

		return fleet, blame(q.resource, err)
	})
}
