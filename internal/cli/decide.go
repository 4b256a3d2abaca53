package cli

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"scw-inventory/internal/cache"
	"scw-inventory/internal/config"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/text"
)

// decided is an inventory with its reasons, and where its data came from.
type decided struct {
	*inventory.Result
	searched []string
	cacheAge time.Duration // 0 for a live read
}

// decide fetches the fleet and builds the inventory. With whole set, nothing but a complete, live read will do.
func (r *run) decide(cfg *config.Config, whole bool) (d decided, err error) {
	var fetched providers.Result
	var cacheTrouble error
	err = r.online(cfg, func(ctx context.Context, plan providers.Plan) (err error) {
		fetch := func() (providers.Result, error) { return providers.Fetch(ctx, plan) }
		store := cache.Cache{Dir: r.cacheDir(cfg), Timeout: cfg.CacheTimeout, Refresh: r.refresh, Warn: func(err error) { cacheTrouble = err }}
		switch {
		case !cfg.Cache || whole || r.demo:
			fetched, err = fetch()
		case store.Dir == "":
			cacheTrouble = errors.New("HOME is not set")
			fetched, err = fetch()
		default:
			fetched, d.cacheAge, err = store.Fetch(ctx, plan, fetch)
		}
		return err
	})
	if cacheTrouble != nil {
		r.warn(fmt.Sprintf("the cache cannot be written: %v; set cache_dir to a directory that can", cacheTrouble))
	}
	if err == nil {
		err = r.judgeCompleteness(cfg, fetched, whole)
	}
	if err != nil {
		return d, err
	}
	d.Result, d.searched = inventory.Build(fetched.Fleet, &cfg.Rules), fetched.Fleet.Searched
	r.detailDecisions(d)
	return d, nil
}

func (r *run) judgeCompleteness(cfg *config.Config, fetched providers.Result, whole bool) error {
	failed := providers.FailedError{Failures: fetched.Failures, Products: cfg.Scope.Products}
	switch {
	case len(fetched.Failures) > 0 && !cfg.AllowPartial:
		return failed
	case whole && !fetched.Complete():
		return fmt.Errorf("%s\na snapshot needs the whole fleet: what was not read would look deleted",
			strings.Join(slices.Concat(failed.Messages(), fetched.Gaps), "\n"))
	}
	for _, message := range failed.Messages() {
		r.warn("the inventory is partial (allow_partial): " + message)
	}
	r.warn(fetched.Gaps...)
	return nil
}

func (r *run) cacheDir(cfg *config.Config) string {
	home, base := r.Getenv("HOME"), r.Getenv("XDG_CACHE_HOME")
	switch {
	case cfg.CacheDir != "":
		return cfg.CacheDir
	case base != "":
	case home == "":
		return ""
	case runtime.GOOS == "darwin":
		base = filepath.Join(home, "Library", "Caches")
	default:
		base = filepath.Join(home, ".cache")
	}
	return filepath.Join(base, "scw-inventory")
}

// trusted returns the inventory if nothing forbids its use, and says the warnings.
func (r *run) trusted(cfg *config.Config, whole bool) (models.Inventory, error) {
	d, err := r.decide(cfg, whole)
	if err != nil {
		return nil, err
	}
	var refusals []string
	for _, finding := range d.Findings {
		if finding.Fatal {
			refusals = append(refusals, finding.String())
		} else {
			r.warn(finding.String())
		}
	}
	if refusals != nil {
		return nil, errors.New(strings.Join(refusals, "\n"))
	}
	if len(d.Inventory) == 0 {
		r.warn(d.emptiness())
	}
	return d.Inventory, nil
}

// emptiness says why there is no host.
func (d decided) emptiness() string {
	leftOut := map[string]int{}
	for _, decision := range d.Decisions {
		if decision.Exclusion != nil {
			leftOut[decision.Exclusion.Key]++
		}
	}
	lines := []string{"the inventory is empty: found " + text.Count(len(d.Decisions), "machine")}
	for _, key := range slices.Sorted(maps.Keys(leftOut)) {
		lines = append(lines, fmt.Sprintf("%s left out %d", d.Rules.Cite(key), leftOut[key]))
	}
	return strings.Join(append(lines, d.IdleRules()...), "\n  ") + d.whereItLooked()
}

func (d decided) whereItLooked() string {
	looked := "\n  looked for " + strings.Join(d.searched, "\n             ")
	if d.cacheAge > 0 {
		looked += "\n  in " + d.source()
	}
	return looked
}

func (d decided) source() string {
	if d.cacheAge == 0 {
		return ""
	}
	return fmt.Sprintf("the cache, %s old; --refresh reads the API again", d.cacheAge.Round(time.Second))
}

func (r *run) detailDecisions(d decided) {
	if !r.verbose {
		return
	}
	if d.cacheAge > 0 {
		r.detail("served from %s", d.source())
	}
	found, kept := map[models.Product]int{}, map[models.Product]int{}
	for _, decision := range d.Decisions {
		if found[decision.Host.Product]++; decision.Kept() {
			kept[decision.Host.Product]++
		} else if decision.Exclusion != nil {
			r.detail("left out %s: %s", decision.Host, d.Rules.Because(decision.Exclusion))
		}
	}
	for _, product := range providers.Products() {
		if found[product] > 0 {
			r.detail("%s: %s, of %d found", product, text.Count(kept[product], "host"), found[product])
		}
	}
}
