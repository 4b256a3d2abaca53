package providers

import (
	"context"
	"slices"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

// readOwnBalancers keeps to the scope, where the join of pools has to look everywhere.
func readOwnBalancers(ctx context.Context, s *session) (models.Fleet, error) {
	return readOwn(ctx, s, catalog.LB, func(zone string, lb owned) (models.Fleet, error) {
		var fleet models.Fleet
		fleet.OwnBalancers = []models.Audited{lb.in(zone)}

		return fleet, nil
	})
}

// underOwnBalancers calls read for each balancer of the scope.
func underOwnBalancers(
	ctx context.Context,
	s *session,
	read func(lb models.Audited) (models.Fleet, error),
) (models.Fleet, error) {
	own := s.await(models.SourceOwnBalancers)

	return gather(slices.Values(own.OwnBalancers), func(lb models.Audited) (models.Fleet, error) {
		fleet, err := read(lb)
		if err != nil {
			return models.Fleet{}, unlessDeleted(ctx, s, catalog.LB, lb.Place, lb.ID, err)
		}

		return fleet, nil
	})
}

func readBackendHealth(ctx context.Context, s *session) (models.Fleet, error) {
	return underOwnBalancers(ctx, s, func(lb models.Audited) (models.Fleet, error) {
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
				Audited:  models.Audited{ID: b.ID, Name: b.Name, Place: lb.Place},
				Balancer: lb.Name,
				Servers:  len(b.Pool),
			}
			for _, address := range parseAddresses(b.Pool...) {
				if health[catalog.BackendServer{BackendID: b.ID, Address: address}] == catalog.Failing {
					judged.Failing = append(judged.Failing, address)
				}
			}

			fleet.BackendHealth = append(fleet.BackendHealth, judged)
		}

		return fleet, err
	})
}

type certificate struct {
	owned
	Expires time.Time `json:"not_valid_after"` // the year 1 until it is issued, which is Go's zero
}

func readCertificates(ctx context.Context, s *session) (models.Fleet, error) {
	return underOwnBalancers(ctx, s, func(lb models.Audited) (models.Fleet, error) {
		listed, err := list[certificate](ctx, s, queryUnder(catalog.LBCertificate, lb.Place, lb.ID))

		var fleet models.Fleet
		for _, c := range listed {
			fleet.Certificates = append(
				fleet.Certificates,
				models.Certificate{Audited: c.in(lb.Place), Balancer: lb.Name, Expires: c.Expires},
			)
		}

		return fleet, err
	})
}
