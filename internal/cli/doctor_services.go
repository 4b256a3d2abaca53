package cli

import (
	"context"
	"net/http"
	"slices"

	"scw-inventory/internal/config"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

// checkAPI fetches the fleet, and reports on each service. It returns nil when --list would get no fleet.
func (r *run) checkAPI(c *checkup, cfg *config.Config) *models.Fleet {
	var fetched providers.Result
	err := r.online(cfg, func(ctx context.Context, plan providers.Plan) error {
		var err error
		fetched, err = providers.Fetch(ctx, plan)
		if err != nil {
			return err
		}

		probe := func(service providers.Service) error { return providers.Probe(ctx, plan, fetched.Fleet, service) }
		checkServices(c, cfg, fetched, probe)
		return nil
	})
	if err != nil {
		c.fail("API", err)
		return nil
	}

	if len(fetched.Failures) > 0 && !cfg.AllowPartial {
		return nil
	}
	return fetched.Fleet
}

func checkServices(c *checkup, cfg *config.Config, fetched providers.Result, probe func(providers.Service) error) {
	failedGrade := broken
	if cfg.AllowPartial {
		failedGrade = caution
	}
	failed := func(service providers.Service) bool {
		messages := providers.FailedError{Failures: fetched.Failures, Products: cfg.Scope.Products}.MessagesOf(service)
		for _, message := range messages {
			c.add(failedGrade, service.Name, message)
		}
		return messages != nil
	}
	counts := map[models.Product]int{}
	for _, machine := range fetched.Fleet.Machines {
		counts[machine.Product]++
	}
	for _, product := range providers.Products() {
		if !slices.Contains(cfg.Scope.Products, product) {
			c.add(unused, string(product), "not in "+cfg.Rules.Cite("products"))
		} else if !failed(providers.ServiceOf(product)) {
			c.add(good, string(product), text.Count(counts[product], "machine"))
		}
	}
	for _, service := range []providers.Service{providers.IPAM, providers.VPC, providers.Gateways} {
		switch {
		case !cfg.Scope.PrivateNetworks:
			c.add(unused, service.Name, "not read, by "+cfg.Rules.Cite("private_networks"))
		case failed(service):
		case fetched.Asked[service]:
			c.add(good, service.Name, "readable")
		default:
			checkSpare(c, service, probe(service))
		}
	}
	failed(providers.Projects)
	for _, gap := range fetched.Gaps {
		c.add(caution, "fleet", gap)
	}
}

// checkSpare reports on a service that this config and fleet do not need yet.
func checkSpare(c *checkup, service providers.Service, err error) {
	switch {
	case err == nil:
		c.add(good, service.Name, "readable, and not needed now")
	case scwapi.StatusOf(err) == http.StatusForbidden:
		c.add(caution, service.Name, "not needed now, but denied: grant "+service.Permission+" before it is")
	default:
		c.add(caution, service.Name, "not needed now, but "+err.Error())
	}
}
