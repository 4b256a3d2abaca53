// Package cache keeps a fetched fleet on disk. It holds what was observed and not what was decided,
// so a change of rules needs no new fetch.
package cache

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scw-inventory/internal/providers"
	"scw-inventory/internal/version"
)

// Cache is a directory of entries.
type Cache struct {
	Dir     string // "" when there is no place for one
	Timeout time.Duration
	Refresh bool // only a fetch that began after this run did will do
	Warn    func(message string)
}

// Fetch returns the plan's entry and its age, or else calls fetch, stores a complete result, and
// returns an age of 0. Concurrent runs wait for one of them to fetch.
func (c Cache) Fetch(
	ctx context.Context, plan providers.Plan, fetch func() (providers.Result, error),
) (providers.Result, time.Duration, error) {
	began := time.Now()
	name, err := key(plan)
	if err != nil {
		return providers.Result{}, 0, err
	}
	path := filepath.Join(c.Dir, name+".fleet")

	if c.Dir != "" && !c.Refresh {
		if found := load(path, c.Timeout); found != nil {
			return providers.Result{Fleet: found.fleet}, found.age, nil
		}
	}

	storedBefore := fetchTime(path)
	lock, err := c.lock(ctx, path)
	if err != nil {
		c.warnUnwritable(err)
		result, err := fetch()
		return result, 0, err
	}
	defer lock.release()

	// Another run may have fetched in the meantime.
	found := load(path, c.Timeout)
	switch {
	case found != nil && !c.Refresh:
		return providers.Result{Fleet: found.fleet}, found.age, nil
	case found != nil && found.fetched.After(began):
		return providers.Result{Fleet: found.fleet}, 0, nil
	case lock.waited && fetchTime(path).Equal(storedBefore):
		// That run stored nothing, and this one may do no better, so the rest must not queue behind it.
		lock.release()
	}

	result, err := c.fetchAndStore(path, fetch)
	return result, 0, err
}

func (c Cache) lock(ctx context.Context, path string) (*lock, error) {
	if c.Dir == "" {
		return nil, errors.New("HOME is not set")
	}
	if err := os.MkdirAll(c.Dir, 0o700); err != nil {
		return nil, err
	}
	return acquire(ctx, path+".lock", c.Warn)
}

func (c Cache) fetchAndStore(path string, fetch func() (providers.Result, error)) (providers.Result, error) {
	fetched := time.Now()
	result, err := fetch()
	if err != nil || !result.Complete() {
		return result, err
	}

	if err := store(path, result.Fleet, fetched, c.Timeout); err != nil {
		c.warnUnwritable(err)
	}
	sweep(c.Dir)
	return result, nil
}

func (c Cache) warnUnwritable(err error) {
	c.Warn(fmt.Sprintf("the cache cannot be written: %v; set cache_dir to a directory that can", err))
}

// key names the entry of a plan. It differs by user, so that under sudo root's files never take the
// place of the user's.
func key(plan providers.Plan) (string, error) {
	identity := struct {
		Shape   string
		Release string
		User    int
		Plan    providers.Plan
	}{Shape: shapeOf(fleetType), Release: version.String(), User: os.Geteuid(), Plan: plan}

	encoded, err := json.Marshal(identity, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return "", fmt.Errorf("cannot name the cache's entry: %w", err)
	}
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:]), nil
}
