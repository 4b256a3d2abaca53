// Package cache keeps a fetched fleet on disk. It holds what was observed and not what was decided,
// so a change of rules needs no new fetch.
package cache

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"scw-inventory/internal/providers"
	"scw-inventory/internal/version"
)

// Cache is a directory of entries.
type Cache struct {
	Dir     string
	Timeout time.Duration
	Refresh bool // fetch even if there is an entry
	Warn    func(error)
}

// Fetch returns the plan's entry and its age, or else calls fetch, stores a complete result, and
// returns an age of 0. Concurrent runs wait for the first.
func (c Cache) Fetch(ctx context.Context, plan providers.Plan, fetch func() (providers.Result, error)) (providers.Result, time.Duration, error) {
	path := filepath.Join(c.Dir, key(plan)+".fleet")
	if result, age := c.hit(path); age > 0 {
		return result, age, nil
	}
	lock := flock.New(path + ".lock")
	trouble := os.MkdirAll(c.Dir, 0o700)
	if trouble == nil {
		trouble = wait(ctx, lock)
		defer lock.Close()
		if result, age := c.hit(path); age > 0 {
			return result, age, nil
		}
	}
	result, err := fetch()
	if trouble == nil && err == nil && result.Complete() {
		trouble = store(path, result.Fleet, c.Timeout)
		c.sweep()
	}
	if trouble != nil {
		c.Warn(trouble)
	}
	return result, 0, err
}

func key(plan providers.Plan) string {
	encoded, _ := json.Marshal(struct { // a plan is strings and booleans
		Format  int
		Release string
		Plan    providers.Plan
	}{format, version.String(), plan})
	sum := sha256.Sum256(encoded)
	return hex.EncodeToString(sum[:])
}

func (c Cache) hit(path string) (providers.Result, time.Duration) {
	if c.Refresh {
		return providers.Result{}, 0
	}
	fleet, age := load(path, c.Timeout)
	return providers.Result{Fleet: fleet}, age
}

// wait takes the lock. It gives up without an error halfway to the deadline, so that a run which
// hangs cannot take the others with it.
func wait(ctx context.Context, lock *flock.Flock) error {
	if deadline, bounded := ctx.Deadline(); bounded {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
	}
	if _, err := lock.TryLockContext(ctx, 20*time.Millisecond); ctx.Err() == nil {
		return err
	}
	return nil
}

// Only these are ever removed: the directory may be one that holds other things.
var ownFile = regexp.MustCompile(`^\.?[0-9a-f]{64}\.fleet(\.lock|\d+)?$`)

// sweep removes the entries that have outlived the timeout they were stored with, and the locks and
// half-written files that nothing has touched for an hour. What it cannot remove is left for next time.
func (c Cache) sweep() {
	files, _ := os.ReadDir(c.Dir)
	for _, file := range files {
		path, lifetime := filepath.Join(c.Dir, file.Name()), time.Hour
		if !ownFile.MatchString(file.Name()) {
			continue
		}
		switch filepath.Ext(path) {
		case ".fleet":
			lifetime = storedTimeout(path)
		case ".lock":
			if _, err := os.Stat(strings.TrimSuffix(path, ".lock")); err == nil {
				continue
			}
		}
		if info, err := file.Info(); err == nil && time.Since(info.ModTime()) > lifetime {
			_ = os.Remove(path)
		}
	}
}
