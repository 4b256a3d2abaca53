package cli

import (
	"context"
	"net/http"

	"scw-inventory/internal/config"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

// checkAPI fetches the fleet, and reports on each source. It returns nil when --list would get no fleet.
func (r *run) checkAPI(c *checkup, cfg *config.Config) *models.Fleet {
	var fetched providers.Result
	var checks []providers.SourceCheck

	err := r.online(cfg, func(ctx context.Context, plan providers.Plan) (err error) {
		fetched, err = providers.Fetch(ctx, plan)
		if err == nil {
			checks = providers.CheckSources(ctx, plan, fetched)
		}

		return err
	})
	if err != nil {
		c.fail("API", err)
		return nil
	}

	for _, check := range checks {
		reportSource(c, cfg, fetched.Fleet, check)
	}
	for _, gap := range fetched.Gaps {
		c.add(caution, "fleet", gap)
	}

	if len(fetched.Failures) > 0 && !cfg.AllowPartial {
		return nil
	}

	return fetched.Fleet
}

func reportSource(c *checkup, cfg *config.Config, fleet *models.Fleet, check providers.SourceCheck) {
	topic := string(check.Source)

	failedGrade := broken
	if cfg.AllowPartial {
		failedGrade = caution
	}

	switch {
	case len(check.Messages) > 0:
		for _, message := range check.Messages {
			c.add(failedGrade, topic, message)
		}
	case check.Outcome == models.Failed:
		c.add(failedGrade, topic, "not whole, since a source that it follows failed")
	case check.OffBy != "" && check.IsProduct:
		c.add(unused, topic, "not in "+cfg.Rules.Cite(check.OffBy))
	case check.OffBy != "":
		c.add(unused, topic, "not read, by "+cfg.Rules.Cite(check.OffBy))
	case check.IsProduct:
		c.add(good, topic, text.Count(countMachines(fleet, models.Product(check.Source)), "machine"))
	case check.Outcome == models.Read:
		c.add(good, topic, "readable")
	case check.ProbeErr == nil:
		c.add(good, topic, "readable, and not needed now")
	case scwapi.StatusOf(check.ProbeErr) == http.StatusForbidden:
		c.add(caution, topic, "not needed now, but denied: grant "+check.Permission+" before it is")
	default:
		c.add(caution, topic, "not needed now, but "+check.ProbeErr.Error())
	}
}

func countMachines(fleet *models.Fleet, product models.Product) int {
	count := 0
	for _, machine := range fleet.Machines {
		if machine.Product == product {
			count++
		}
	}

	return count
}
