package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"scw-inventory/internal/cache"
	"scw-inventory/internal/config"
	"scw-inventory/internal/providers"
)

// fetch reads the fleet. cacheAge is 0 unless it came from the cache.
func (r *run) fetch(cfg *config.Config, useCache bool) (fetched providers.Result, cacheAge time.Duration, err error) {
	err = r.online(cfg, func(ctx context.Context, plan providers.Plan) error {
		live := func() (providers.Result, error) { return providers.Fetch(ctx, plan) }

		oldPlugin := r.startOldPluginCheck(ctx, cfg, plan, useCache)
		defer oldPlugin.stop()

		var err error
		if useCache {
			fetched, cacheAge, err = r.cache(cfg).Fetch(ctx, plan, live)
		} else {
			fetched, err = live()
		}
		if err != nil {
			return err
		}

		r.warn(oldPlugin.warnings(fetched.Fleet)...)
		return nil
	})
	return fetched, cacheAge, err
}

// checkCompleteness refuses a fleet with parts missing, or warns of them where the config allows that.
func (r *run) checkCompleteness(cfg *config.Config, fetched providers.Result, complete bool) error {
	failed := providers.FailedError{Failures: fetched.Failures, Products: cfg.Scope.Products}
	if len(fetched.Failures) > 0 && !cfg.AllowPartial {
		return failed
	}
	if complete && !fetched.Complete() {
		missing := strings.Join(slices.Concat(failed.Messages(), fetched.Gaps), "\n")
		return fmt.Errorf("%s\na snapshot needs the whole fleet: what was not read would look deleted", missing)
	}

	for _, message := range failed.Messages() {
		r.warn("the inventory is partial (allow_partial): " + message)
	}
	r.warn(fetched.Gaps...)
	return nil
}

func (r *run) cache(cfg *config.Config) cache.Cache {
	return cache.Cache{
		Dir:     r.cacheDir(cfg),
		Timeout: cfg.CacheTimeout,
		Refresh: r.refresh,
		Warn:    func(message string) { r.warn(message) },
	}
}

// cacheDir is "" when neither the config nor the environment gives a place.
func (r *run) cacheDir(cfg *config.Config) string {
	home := r.Getenv("HOME")
	cacheHome := r.Getenv("XDG_CACHE_HOME")

	switch {
	case cfg.CacheDir != "":
		return cfg.CacheDir
	case cacheHome != "":
		return filepath.Join(cacheHome, "scw-inventory")
	case home == "":
		return ""
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Caches", "scw-inventory")
	}
	return filepath.Join(home, ".cache", "scw-inventory")
}
