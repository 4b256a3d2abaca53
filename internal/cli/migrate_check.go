package cli

import (
	"context"
	"slices"
	"strings"
	"sync"

	"scw-inventory/internal/config"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
)

// oldPluginCheck finds the machines that another plugin's config lists otherwise than that plugin did.
// It only ever warns: the inventory does not depend on it.
type oldPluginCheck struct {
	cfg     *config.Config
	cancel  context.CancelFunc
	reading sync.WaitGroup

	unlisted providers.Result
	err      error
}

// startOldPluginCheck reads, beside the fetch, the zones that only the old plugin listed.
func (r *run) startOldPluginCheck(
	ctx context.Context, cfg *config.Config, plan providers.Plan, useCache bool,
) *oldPluginCheck {
	ctx, cancel := context.WithTimeout(ctx, cfg.CallTimeout)
	check := &oldPluginCheck{cfg: cfg, cancel: cancel}
	if len(cfg.UnlistedZones()) == 0 {
		return check
	}

	plan.Scope = providers.Scope{
		Products:           plan.Products,
		Zones:              cfg.UnlistedZones(),
		Projects:           plan.Projects,
		Organizations:      plan.Organizations,
		DefaultProjectOnly: plan.DefaultProjectOnly,
	}
	live := func() (providers.Result, error) { return providers.Fetch(ctx, plan) }

	check.reading.Go(func() {
		if !useCache {
			check.unlisted, check.err = live()
			return
		}

		store := r.cache(cfg)
		store.Warn = func(string) {} // the fetch itself says what is wrong with the cache
		check.unlisted, _, check.err = store.Fetch(ctx, plan, live)
	})
	return check
}

// stop abandons the check, if it is still running.
func (c *oldPluginCheck) stop() {
	c.cancel()
	c.reading.Wait()
}

// warnings waits for the check, and compares.
func (c *oldPluginCheck) warnings(listed *models.Fleet) []string {
	c.reading.Wait()

	machines := listed.Machines
	if c.unlisted.Fleet != nil {
		machines = slices.Concat(machines, c.unlisted.Fleet.Machines)
	}
	warnings := c.cfg.MachineWarnings(machines)

	if c.err != nil || len(c.unlisted.Failures) > 0 {
		warnings = append(warnings, "the old plugin also listed "+strings.Join(c.cfg.UnlistedZones(), ", ")+
			", and not all of them could be checked for machines; the config that --migrate prints does not check them")
	}
	return warnings
}
