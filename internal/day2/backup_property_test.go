package day2

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

var backupSeeds = flag.Uint64("backup-seeds", 100, "how many interleavings of two backups to try")

// contest is two backups of one machine at once, and the promises that each of their calls must keep.
type contest struct {
	*world
	server string
	turn   sync.Mutex // held while a call is served and judged
}

// contestant is one run's way to the API. Its seed says how long each call takes, and which calls fail.
type contestant struct {
	*contest
	name     string
	keep     int
	random   *rand.Rand
	failOdds float64
	callsMax int // the run is cut after so many calls
	calls    int
}

func (c *contestant) RoundTrip(r *http.Request) (*http.Response, error) {
	// Time is simulated, so these pauses alone decide the order of the two runs' calls.
	longest := []time.Duration{time.Millisecond, 100 * time.Millisecond, 2 * time.Second}[c.random.IntN(3)]
	time.Sleep(time.Duration(1 + c.random.Int64N(int64(longest))))

	c.turn.Lock()
	defer c.turn.Unlock()

	c.calls++
	fails, isCarriedOut := c.random.Float64() < c.failOdds, c.random.IntN(2) == 0
	if c.calls > c.callsMax {
		return statusOnly(http.StatusUnauthorized), nil
	}
	if fails && !isCarriedOut {
		return statusOnly(http.StatusInternalServerError), nil
	}

	c.judge(r)
	reply, err := c.api.RoundTrip(r)
	if r.Method != http.MethodGet && len(c.wholeBackups()) == 0 {
		c.t.Errorf("%s left no whole backup with %s %s", c.name, r.Method, r.URL.Path)
	}
	if fails {
		return statusOnly(http.StatusGatewayTimeout), nil
	}
	return reply, err
}

func statusOnly(status int) *http.Response {
	recorder := httptest.NewRecorder()
	recorder.WriteHeader(status)
	return recorder.Result()
}

// judge fails the test for a deletion that breaks a promise.
func (c *contestant) judge(r *http.Request) {
	if r.Method != http.MethodDelete {
		return
	}

	id := r.URL.Path[strings.LastIndex(r.URL.Path, "/")+1:]
	for _, image := range c.images() {
		if slices.Contains(snapshotIDs(image), id) {
			c.t.Errorf("%s deletes a snapshot of %s", c.name, image.Text("name"))
		}
	}

	doomed := c.Get(fakescw.Images, id)
	if doomed == nil {
		return
	}
	if doomed.Text("from_server") != c.server || !slices.Contains(doomed.Texts("tags"), backupTag) {
		c.t.Errorf("%s deletes %s, which is no backup of the machine", c.name, doomed.Text("name"))
	}

	newer := 0
	for _, image := range c.wholeBackups() {
		if dateOf(image).After(dateOf(doomed)) {
			newer++
		}
	}
	if newer < c.keep {
		c.t.Errorf("%s keeps %d, and deletes %s with %d newer", c.name, c.keep, doomed.Text("name"), newer)
	}

	named := slices.IndexFunc(c.images(), func(image fields) bool { return image.Text("name") == c.name })
	if named < 0 || !dateOf(doomed).Before(dateOf(c.images()[named])) {
		c.t.Errorf("%s deletes %s, which is not older", c.name, doomed.Text("name"))
	}
}

func (c *contest) images() []fields {
	var images []fields
	for _, id := range c.IDs(fakescw.Images) {
		images = append(images, c.Get(fakescw.Images, id))
	}
	return images
}

func (c *contest) wholeBackups() []fields {
	isSpoilt := func(id string) bool { return c.Get(fakescw.BlockSnapshots, id).Text("status") != "in_use" }
	return slices.DeleteFunc(c.images(), func(image fields) bool {
		isBackup := image.Text("from_server") == c.server && slices.Contains(image.Texts("tags"), backupTag)
		return !isBackup || slices.ContainsFunc(snapshotIDs(image), isSpoilt)
	})
}

func snapshotIDs(image fields) []string {
	return []string{image.Object("root_volume").Text("id"), image.Object("extra_volumes").Object("1").Text("id")}
}

func dateOf(image fields) time.Time {
	date, _ := time.Parse(time.RFC3339, image.Text("creation_date"))
	return date
}

func (c *contestant) run() {
	arguments := value.Map{
		{Key: "zone", Value: value.String(zone)},
		{Key: "server_id", Value: value.String(c.server)},
		{Key: "name", Value: value.String(c.name)},
		{Key: "keep", Value: value.Int(c.keep)},
		{Key: "retries", Value: value.Int(0)},
		{Key: "wait_timeout", Value: value.Int(20)},
	}
	runTask(c.t.Context(), "instance_backup", arguments, func(name string) string { return c.environment[name] }, c)
}

// makeHistory leaves a whole backup, and then some that are whole, rotten or kept by hand.
func (c *contest) makeHistory(random *rand.Rand) {
	c.backUp(true, "other", "theirs", "")
	c.backUp(true, "web", "first", "")

	for i := range random.IntN(3) {
		image, snapshot := c.backupIDs("web", fmt.Sprint("past-", i))
		switch random.IntN(3) {
		case 0:
			c.setField(fakescw.BlockSnapshots, snapshot, "status", "error")
		case 1:
			c.setField(fakescw.Images, image, "tags", []string{"mine"})
		}
	}
}

func TestTwoBackupsAtOnceKeepTheirPromises(t *testing.T) {
	for seed := range *backupSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			withTwoInstances(t, func(w *world) {
				random := rand.New(rand.NewPCG(seed, 0))
				c := &contest{world: w, server: w.IDs(fakescw.Instances)[0]}
				c.makeHistory(random)

				var runs sync.WaitGroup
				for i, name := range []string{"nightly", "manual"} {
					run := &contestant{
						contest: c, name: name, keep: 1 + random.IntN(2), random: rand.New(rand.NewPCG(seed, uint64(i+1))),
						failOdds: []float64{0, 0, 0.1}[random.IntN(3)], callsMax: random.IntN(100),
					}
					runs.Go(run.run)
				}
				runs.Wait()

				// The next run leaves nothing of what those two began to delete.
				w.backUp(true, "web", "last", `, "keep": 1`)
				for _, id := range w.IDs(fakescw.BlockSnapshots) {
					holdsIt := func(image fields) bool { return slices.Contains(snapshotIDs(image), id) }
					if !slices.ContainsFunc(c.images(), holdsIt) {
						w.t.Errorf("the snapshot %s is left with no image", w.Get(fakescw.BlockSnapshots, id).Text("name"))
					}
				}
				if whole := c.wholeBackups(); len(whole) != 1 {
					w.t.Errorf("%d whole backups are left, want 1", len(whole))
				}
			})
		})
	}
}
