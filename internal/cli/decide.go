package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"scw-inventory/internal/config"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/text"
)

// decided is an inventory with its reasons, and where its data came from.
type decided struct {
	*inventory.Result
	cacheAge time.Duration    // 0 for a live read
	projects []models.Project // those that the config, or a collision, had this run read
}

// decide fetches the fleet and builds the inventory. With complete set, only a complete, live read will do.
func (r *run) decide(cfg *config.Config, complete bool) (decided, error) {
	fetched, cacheAge, err := r.fetch(cfg, cfg.Cache && !complete && !r.demo)
	if err != nil {
		return decided{}, err
	}
	if err := r.checkCompleteness(cfg, fetched, complete); err != nil {
		return decided{}, err
	}

	d := decided{Result: inventory.Build(fetched.Fleet, &cfg.Rules), cacheAge: cacheAge, projects: fetched.Fleet.Projects}
	if d.LacksProjectNames() {
		d.projects = r.readProjects(cfg, d.Fleet.Machines)
		d.NameProjects(d.projects)
	}
	if r.verbose {
		r.detailDecisions(d)
	}
	return d, nil
}

// readProjects is only for the words of a message, so a failure gives no project and no error.
func (r *run) readProjects(cfg *config.Config, machines []*models.Machine) (projects []models.Project) {
	_ = r.online(cfg, func(ctx context.Context, plan providers.Plan) error {
		projects = providers.ReadableProjects(ctx, plan, machines)
		return nil
	})
	return projects
}

// trusted returns the inventory if no finding forbids its use, and says the warnings.
func (r *run) trusted(cfg *config.Config, complete bool) (models.Inventory, error) {
	d, err := r.decide(cfg, complete)
	if err != nil {
		return nil, err
	}
	if err := r.checkFindings(d); err != nil {
		return nil, err
	}
	return d.Inventory, nil
}

// checkFindings says the warnings, and returns the fatal findings as one error.
func (r *run) checkFindings(d decided) error {
	return r.refuseOn(d, append(d.Refusals(), d.Collisions()...))
}

// decideDespiteCollisions is for a mode that only looks. A collision is a warning, so two hosts may have one name.
func (r *run) decideDespiteCollisions(cfg *config.Config) (decided, error) {
	d, err := r.decide(cfg, false)
	if err != nil {
		return decided{}, err
	}

	r.warnOfCollisions(d.Result)
	return d, r.refuseOn(d, d.Refusals())
}

func (r *run) warnOfCollisions(result *inventory.Result) {
	if warning := result.CollisionWarning(); warning != "" {
		r.warn(warning)
	}
}

func (r *run) refuseOn(d decided, refusals []string) error {
	r.warn(d.Messages(inventory.Warning)...)
	if len(refusals) > 0 {
		return errors.New(withDetails(strings.Join(refusals, "\n"), d.cacheNote()...))
	}

	if len(d.Inventory) == 0 {
		r.warn(withDetails(d.Emptiness(), d.cacheNote()...))
	}
	return nil
}

// source names the cache, if the fleet came from it.
func (d decided) source() string {
	if d.cacheAge == 0 {
		return ""
	}
	return fmt.Sprintf("the cache, %s old; --refresh reads the API again", d.cacheAge.Round(time.Second))
}

// cacheNote is a last line for a message about a fleet that may have changed since it was cached.
func (d decided) cacheNote() []string {
	if d.cacheAge == 0 {
		return nil
	}
	return []string{"this is from " + d.source()}
}

func (r *run) detailDecisions(d decided) {
	if d.cacheAge > 0 {
		r.detail("served from %s", d.source())
	}

	found := map[models.Product]int{}
	kept := map[models.Product]int{}
	for _, decision := range d.Decisions {
		found[decision.Host.Product]++
		if decision.Kept() {
			kept[decision.Host.Product]++
		}
		if decision.Exclusion != nil {
			r.detail("left out %s: %s", decision.Host, d.Rules.Because(decision.Exclusion))
		}
	}

	for _, product := range providers.Products() {
		if found[product] > 0 {
			r.detail("%s: %s, of %d found", product, text.Count(kept[product], "host"), found[product])
		}
	}
}
