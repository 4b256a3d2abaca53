package cache

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gofrs/flock"

	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
)

func fleetOf(name string) *models.Fleet {
	return &models.Fleet{Machines: []*models.Machine{{Name: name}}}
}

func TestASlowRunDoesNotReplaceANewerEntry(t *testing.T) {
	path := filepath.Join(t.TempDir(), "entry")
	for _, run := range []struct {
		name  string
		began time.Duration
	}{{"newer", -time.Second}, {"slow", -time.Minute}} {
		if err := store(path, fleetOf(run.name), time.Now().Add(run.began), time.Hour); err != nil {
			t.Fatal(err)
		}
	}

	if got := load(path, time.Hour).fleet.Machines[0].Name; got != "newer" {
		t.Errorf("the entry is the %s run's", got)
	}
}

func TestAnotherUsersEntryIsNotTrusted(t *testing.T) {
	path := filepath.Join(t.TempDir(), "entry")
	if err := store(path, fleetOf("a"), time.Now(), time.Hour); err != nil {
		t.Fatal(err)
	}

	info, err := os.Stat(path)
	if err != nil || !isPrivate(info, os.Geteuid()) || isPrivate(info, os.Geteuid()+1) {
		t.Errorf("only the owner should trust it: %v", err)
	}
}

func TestRefreshesThatStartTogetherShareAFetch(t *testing.T) {
	c := Cache{Dir: t.TempDir(), Timeout: time.Hour, Refresh: true, Warn: func(message string) { t.Error(message) }}

	var fetches atomic.Int64
	var crowd sync.WaitGroup
	for range 20 {
		crowd.Go(func() {
			_, _, _ = c.Fetch(t.Context(), providers.Plan{}, func() (providers.Result, error) {
				fetches.Add(1)
				time.Sleep(300 * time.Millisecond)
				return providers.Result{Fleet: fleetOf("a")}, nil
			})
		})
	}
	crowd.Wait()

	// The first fetch began before the others did, so they may need a second.
	if got := fetches.Load(); got > 3 {
		t.Errorf("20 runs made %d fetches", got)
	}
}

func TestAWaitOnAStoppedRunEndsWithAWarning(t *testing.T) {
	path := filepath.Join(t.TempDir(), "entry.lock")
	stopped := flock.New(path)
	if err := stopped.Lock(); err != nil {
		t.Fatal(err)
	}
	defer stopped.Close()

	synctest.Test(t, func(t *testing.T) {
		var warning string
		_, err := acquire(t.Context(), path, func(message string) { warning = message })
		if err != nil || !strings.Contains(warning, "seems to be stopped") {
			t.Errorf("%v, and the warning %q", err, warning)
		}
	})
}
