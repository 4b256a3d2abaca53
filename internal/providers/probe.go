package providers

import (
	"cmp"
	"context"

	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

// Probe asks a network service for one item, to learn whether the key may read it. It is for a
// service that the fleet did not need.
func Probe(ctx context.Context, plan Plan, fleet *models.Fleet, service Service) error {
	for _, account := range plan.Accounts {
		region, project := plan.regions()[0], account.ProjectID
		for _, machine := range fleet.Machines {
			if machine.Profile == account.Profile {
				project = cmp.Or(machine.ProjectID, project)
				break
			}
		}
		listing := map[Service]scwapi.Listing{
			IPAM: ipamAddresses(region).InProject(project), VPC: privateNetworks(region), Gateways: publicGateways(region + "-1"),
		}[service]
		if err := account.client.Do(ctx, listing.Page(1, 1), nil); err != nil {
			return err
		}
	}
	return nil
}
