package scwapi

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"scw-inventory/internal/fakescw"
)

// weather is what happens to a listing while it is read.
type weather struct {
	deletions, additions bool
	ties                 bool // runs of up to four items have one age, and change places on each call
	lag                  bool // the total is that of a few calls ago
	newestFirst          bool
}

type aged struct {
	id  string
	age int
}

// restless is a listing that changes before each of its replies.
type restless struct {
	weather
	mu      sync.Mutex
	random  *rand.Rand
	items   []aged
	made    int
	totals  []int
	rate    int // the most changes of a kind between two calls
	pageCap int
	noTotal bool
}

func newRestless(seed uint64, w weather) *restless {
	r := &restless{weather: w, random: rand.New(rand.NewPCG(seed, 0)), pageCap: 100}
	r.rate = []int{1, 1, 3, 12}[r.random.IntN(4)]
	r.noTotal = r.random.IntN(6) == 0
	if r.random.IntN(6) == 0 {
		r.pageCap = 50
	}

	// Sizes at and just past a whole page are where a lagging total hides something.
	for range []int{100, 101, 200, 301, 101 + r.random.IntN(700)}[r.random.IntN(5)] {
		r.create()
	}

	if w.lag && !r.noTotal {
		r.totals = []int{len(r.items) - 1, len(r.items) - 1}
	}

	return r
}

func (r *restless) create() {
	r.made++
	age := r.made
	if r.ties {
		age = (r.made + 1) / 4
	}

	r.items = append(r.items, aged{id: fmt.Sprint("m", r.made), age: age})
}

func (r *restless) change() {
	for range r.random.IntN(r.rate + 1) {
		if r.deletions && len(r.items) > 0 {
			at := r.random.IntN(len(r.items))
			r.items = slices.Delete(r.items, at, at+1)
		}
	}

	for range r.random.IntN(r.rate + 1) {
		if r.additions {
			r.create()
		}
	}

	if r.ties {
		r.random.Shuffle(len(r.items), func(i, j int) { r.items[i], r.items[j] = r.items[j], r.items[i] })
		slices.SortStableFunc(r.items, func(a, b aged) int { return a.age - b.age })
	}
}

func (r *restless) answer(request fakescw.Request) *fakescw.Reply {
	// Calls that are made together are answered in any order.
	time.Sleep(time.Duration(request.Page()*7919%1000) * time.Microsecond)

	r.mu.Lock()
	defer r.mu.Unlock()

	r.change()
	items := slices.Clone(r.items)
	if r.newestFirst {
		slices.Reverse(items)
	}

	size, _ := strconv.Atoi(request.Query.Get("per_page"))
	size = min(size, r.pageCap)
	start := min((request.Page()-1)*size, len(items))

	listed := []server{}
	for _, item := range items[start:min(start+size, len(items))] {
		listed = append(listed, server{ID: item.id})
	}
	body, _ := json.Marshal(map[string][]server{"servers": listed})

	r.totals = append(r.totals, len(items))
	total := r.totals[0]
	r.totals = r.totals[1:]

	reply := &fakescw.Reply{Status: 200, Body: string(body)}
	if !r.noTotal {
		reply.Header = map[string]string{"X-Total-Count": strconv.Itoa(total)}
	}

	return reply
}

// lost lists the listing, and returns the items that were there throughout and are not in the result.
func (r *restless) lost(t *testing.T) ([]string, error) {
	existing := r.made
	api := answering()
	api.Fault = r.answer

	listed, err := listIDs(t, api)
	if err != nil {
		return nil, err
	}

	var lost []string
	for _, item := range r.items {
		number, _ := strconv.Atoi(item.id[1:])
		if number <= existing && !slices.Contains(listed, item.id) {
			lost = append(lost, item.id)
		}
	}

	return lost, nil
}

func TestNoItemIsLostInAnyWeather(t *testing.T) {
	const seeds = 40

	for bits := range 16 {
		w := weather{deletions: bits&1 != 0, additions: bits&2 != 0, ties: bits&4 != 0, lag: bits&8 != 0}
		t.Run(fmt.Sprintf("%+v", w), func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				for seed := range uint64(seeds) {
					lost, err := newRestless(seed, w).lost(t)
					if len(lost) > 0 || err != nil {
						t.Errorf("seed %d: lost %v, error %v", seed, lost, err)
					}
				}
			})
		})
	}
}

func TestListingThatIsNewestFirstIsWholeOrFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		answered := 0
		for seed := range uint64(60) {
			w := weather{newestFirst: true, deletions: seed%3 != 0, additions: seed%3 != 1}

			lost, err := newRestless(seed, w).lost(t)
			if len(lost) > 0 || (err != nil && !w.additions) {
				t.Errorf("seed %d: lost %v, error %v", seed, lost, err)
			}
			if err == nil {
				answered++
			}
		}

		if answered < 20 {
			t.Errorf("only %d reads gave an answer", answered)
		}
	})
}
