package doctor

import (
	"context"
	"net/http"

	"scw-inventory/internal/config"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

// CheckFleet reports on each source, and then on the hosts if --list would get that far.
func (r *Report) CheckFleet(ctx context.Context, cfg *config.Config, plan providers.Plan, fetched providers.Result) {
	for _, check := range providers.CheckSources(ctx, plan, fetched) {
		reportSource(r, cfg, fetched.Fleet, check)
	}
	for _, gap := range fetched.Gaps {
		r.add(caution, "fleet", gap)
	}

	if len(fetched.Failures) == 0 || cfg.AllowPartial {
		result := inventory.Build(fetched.Fleet, &cfg.Rules)
		if result.LacksProjectNames() {
			result.NameProjects(providers.ReadableProjects(ctx, plan, fetched.Fleet.Machines))
		}
		checkHosts(r, result)
		checkGroupVars(r, cfg.Path, result.Inventory, cfg.Rules.DeclaredGroups)
	}
}

func reportSource(r *Report, cfg *config.Config, fleet *models.Fleet, check providers.SourceCheck) {
	topic := string(check.Source)

	failedGrade := broken
	if cfg.AllowPartial {
		failedGrade = caution
	}

	switch {
	case len(check.Messages) > 0:
		for _, message := range check.Messages {
			r.add(failedGrade, topic, message)
		}
	case check.Outcome == models.Failed:
		r.add(failedGrade, topic, "not whole, since a source that it follows failed")
	case check.OffBy != "" && check.IsProduct:
		r.add(unused, topic, "not in "+cfg.Rules.Cite(check.OffBy))
	case check.OffBy != "":
		r.add(unused, topic, "not read, by "+cfg.Rules.Cite(check.OffBy))
	case check.IsProduct:
		r.add(good, topic, text.Count(countMachines(fleet, models.Product(check.Source)), "machine"))
	case check.Outcome == models.Read:
		r.add(good, topic, "readable")
	case check.ProbeErr == nil:
		r.add(good, topic, "readable, and not needed now")
	case scwapi.StatusOf(check.ProbeErr) == http.StatusForbidden:
		r.add(caution, topic, "not needed now, but denied: grant "+check.Permission+" before it is")
	default:
		r.add(caution, topic, "not needed now, but "+check.ProbeErr.Error())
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
