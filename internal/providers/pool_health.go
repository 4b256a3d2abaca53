package providers

import (
	"context"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

// FetchHealth reads what these balancers' checks say of their servers. A balancer that could not be read is among
// the failures, and its servers are not in the map.
func FetchHealth(
	ctx context.Context, plan Plan, balancers []*models.Balancer,
) (map[catalog.BackendServer]catalog.Health, []Failure, error) {
	var checks []catalog.HealthCheck
	var failures []Failure

	for _, account := range plan.Accounts {
		s := newSession(plan, account)
		listings, err := mapParallel(slices.Values(balancers), func(lb *models.Balancer) ([]catalog.HealthCheck, error) {
			if lb.Profile != account.Profile {
				return nil, nil
			}

			return listRows[catalog.HealthCheck](ctx, s, queryUnder(catalog.LBBackendStat, lb.Zone, lb.ID))
		})

		failed, fatal := splitFailures(err, "", account.Profile)
		if fatal != nil {
			return nil, nil, fatal
		}

		checks = append(checks, slices.Concat(listings...)...)
		failures = append(failures, failed...)
	}

	sortFailures(failures)

	return catalog.HealthByServer(checks), failures, nil
}
