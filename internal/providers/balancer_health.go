package providers

import (
	"context"
	"slices"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

type taggedBalancer struct {
	owned
	Tags []string `json:"tags"`
}

// readOwnBalancers keeps to the scope, where the join of pools has to look everywhere.
func readOwnBalancers(ctx context.Context, s *session) (models.Fleet, error) {
	return readOwn(ctx, s, catalog.LB, func(zone string, lb taggedBalancer) (models.Fleet, error) {
		var fleet models.Fleet
		fleet.OwnBalancers = []models.OwnBalancer{{Audited: lb.in(zone), OfKapsule: slices.Contains(lb.Tags, "kapsule")}}

		return fleet, nil
	})
}

// underOwnBalancers calls read for each balancer of the scope.
func underOwnBalancers(
	ctx context.Context, s *session, read func(lb models.OwnBalancer) (models.Fleet, error),
) (models.Fleet, error) {
	own := s.await(models.SourceOwnBalancers)

	return gather(slices.Values(own.OwnBalancers), func(lb models.OwnBalancer) (models.Fleet, error) {
		fleet, err := read(lb)
		if err != nil {
			return models.Fleet{}, unlessDeleted(ctx, s, catalog.LB, lb.Place, lb.ID, err)
		}

		return fleet, nil
	})
}

func readBackendHealth(ctx context.Context, s *session) (models.Fleet, error) {
	return underOwnBalancers(ctx, s, func(lb models.OwnBalancer) (models.Fleet, error) {
		var backends []backend
		var checks []catalog.HealthCheck
		err := together(
			func() (err error) {
				backends, err = list[backend](ctx, s, queryUnder(catalog.LBBackend, lb.Place, lb.ID))
				return err
			},
			func() (err error) {
				checks, err = listRows[catalog.HealthCheck](ctx, s, queryUnder(catalog.LBBackendStat, lb.Place, lb.ID))
				return err
			},
		)

		health := catalog.HealthByServer(checks)

		var fleet models.Fleet
		for _, b := range backends {
			judged := models.BackendHealth{
				Audited:  under(lb.Audited, b.ID, b.Name),
				Balancer: lb,
				Servers:  len(b.Pool),
			}
			for _, address := range parseAddresses(b.Pool...) {
				switch health[catalog.BackendServer{BackendID: b.ID, Address: address}] {
				case catalog.Healthy:
					judged.Healthy++
				case catalog.Failing:
					judged.Failing = append(judged.Failing, address)
				}
			}

			fleet.BackendHealth = append(fleet.BackendHealth, judged)
		}

		return fleet, err
	})
}

type certificate struct {
	idAndName
	Status  string    `json:"status"`
	Expires time.Time `json:"not_valid_after"` // the year 1 until it is issued, which is Go's zero
}

func readCertificates(ctx context.Context, s *session) (models.Fleet, error) {
	return underOwnBalancers(ctx, s, func(lb models.OwnBalancer) (models.Fleet, error) {
		listed, err := list[certificate](ctx, s, queryUnder(catalog.LBCertificate, lb.Place, lb.ID))

		var fleet models.Fleet
		for _, c := range listed {
			fleet.Certificates = append(fleet.Certificates, models.Certificate{
				Audited:  under(lb.Audited, c.ID, c.Name),
				Balancer: lb.Name,
				Expires:  c.Expires,
				Failed:   c.Status == "error",
			})
		}

		return fleet, err
	})
}
