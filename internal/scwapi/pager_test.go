package scwapi

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/fakescw"
)

func accountOf(count int) *fakescw.Account {
	account := fakescw.NewAccount(1)
	for range count {
		create(account)
	}
	return account
}

func create(account *fakescw.Account) {
	account.Add(fakescw.Instances, fakescw.Location{Place: "fr-par-1"}, fakescw.Object{})
}

func listIDs(t *testing.T, api *fakescw.Server) ([]string, error) {
	listed, err := List[Named](t.Context(), clientOf(t, api), servers, nil)
	ids := []string{}
	for _, item := range listed {
		ids = append(ids, item.ID)
	}
	return ids, err
}

func TestEverySizeIsReadWholeAndOldestFirst(t *testing.T) {
	for _, count := range []int{0, 1, 99, 100, 101, 200, 350} {
		for name, change := range map[string]func(*fakescw.Server){
			"plain": func(*fakescw.Server) {}, "no totals": func(s *fakescw.Server) { s.NoTotals = true }, "capped": func(s *fakescw.Server) { s.PageCap = 30 },
		} {
			account := accountOf(count)
			api := fakescw.New(account)
			change(api)
			got, err := listIDs(t, api)
			if diff := cmp.Diff(account.IDs(fakescw.Instances), got); err != nil || diff != "" {
				t.Errorf("%d, %s: %v %s", count, name, err, diff)
			}
		}
	}
}

func TestPagesAfterTheFirstAreReadTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		api := fakescw.New(accountOf(1000))
		api.Latency = time.Second
		started := time.Now()
		_, err := listIDs(t, api)
		if calls := len(api.Requests()); err != nil || time.Since(started) != 3*time.Second || calls != 10+9 {
			t.Errorf("%v after %s and %d calls; want the first page, the others, and the boundaries", err, time.Since(started), calls)
		}
	})
}

func pageOf(total string, count int) *fakescw.Reply {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(`{"id":"%d"}`, i)
	}
	return &fakescw.Reply{Status: 200, Body: `{"servers":[` + strings.Join(items, ",") + `]}`, Header: map[string]string{"X-Total-Count": total}}
}

func TestListingThatDoesNotAddUp(t *testing.T) {
	// then gives a full first page, and its boundary, before the fault.
	then := func(later *fakescw.Reply) func(int) *fakescw.Reply {
		return func(page int) *fakescw.Reply {
			if page == 1 {
				return pageOf("300", 100)
			}
			return later
		}
	}
	always := func(reply *fakescw.Reply) func(int) *fakescw.Reply { return func(int) *fakescw.Reply { return reply } }
	body := func(body string) func(int) *fakescw.Reply { return always(&fakescw.Reply{Status: 200, Body: body}) }
	for _, c := range []struct {
		answer func(page int) *fakescw.Reply
		want   string
	}{
		{always(pageOf("300", 100)), "repeats page 1"},
		{always(pageOf("", 100)), "repeats page 1"},
		{always(pageOf("5", 0)), "counts 5 but its pages hold 0"},
		{always(pageOf("2000000000", 1)), "10000 pages"},
		{then(pageOf("300", 0)), "counts 300 but its pages hold 100"},
		{then(pageOf("0", 0)), "never settled"},
		{then(status(http.StatusNotImplemented)), "501"},
		{body(``), "not complete JSON"},
		{body(`null`), "not complete JSON"},
		{body(`{"servers":[]} {}`), "not complete JSON"},
		{body(`{}`), "no list of servers"},
		{body(`{"total_count":0}`), "no list of servers"},
		{body(`{"servers":null}`), "no list of servers"},
		{body(`{"servers":[null]}`), "no id"},
		{body(`{"servers":{}}`), "shape"},
		{always(pageOf("", 100_001)), "one page holds more"},
	} {
		synctest.Test(t, func(t *testing.T) {
			api := answering()
			api.Fault = func(r fakescw.Request) *fakescw.Reply { return c.answer(r.Page()) }
			_, err := listIDs(t, api)
			if wantError(t, err, "fr-par-1", c.want); errors.Is(err, ErrNotOffered) {
				t.Errorf("%v was taken for an absent product", err)
			}
		})
	}
}

func TestCountThatFallsShortOnceIsReadAgain(t *testing.T) {
	api := answering(pageOf("3", 0))
	api.Accounts[fakescw.SecretKey] = accountOf(3)
	if ids, err := listIDs(t, api); err != nil || len(ids) != 3 {
		t.Error(ids, err)
	}
}

func TestTotalThatIsTooLowEndsNothing(t *testing.T) {
	first := pageOf("40", 100)
	second := pageOf("250", 100)
	second.Body = strings.TrimSuffix(second.Body, "}") + `,"total_count":0}`
	for _, reply := range []*fakescw.Reply{first, second} {
		api := fakescw.New(accountOf(250))
		api.Fault = func(r fakescw.Request) *fakescw.Reply { return map[int]*fakescw.Reply{1: reply}[r.Page()] }
		if ids, err := listIDs(t, api); err != nil || len(ids) != 250 {
			t.Error(len(ids), err)
		}
	}
}

func TestRepeatedItemIsKeptOnce(t *testing.T) {
	ids, err := listIDs(t, answering(&fakescw.Reply{Status: 200, Body: `{"servers":[{"id":"a"},{"id":"b"},{"id":"a"}]}`}))
	if err != nil || !slices.Equal(ids, []string{"a", "b"}) {
		t.Error(ids, err)
	}
}

func TestAbsentProduct(t *testing.T) {
	if _, err := listIDs(t, answering(status(http.StatusNotImplemented))); !errors.Is(err, ErrNotOffered) {
		t.Error(err)
	}
}

// churn changes the account between calls, which it answers in a random order.
func churn(t *testing.T, seed uint64, change func(*rand.Rand, *fakescw.Account)) (missed int, err error) {
	random := rand.New(rand.NewPCG(seed, 0))
	account := accountOf(101 + random.IntN(500))
	api, before := fakescw.New(account), account.IDs(fakescw.Instances)
	api.NoTotals = seed%5 == 0
	var mu sync.Mutex
	api.Fault = func(r fakescw.Request) *fakescw.Reply {
		time.Sleep(time.Duration(rand.New(rand.NewPCG(seed, uint64(r.Page()))).IntN(1e6)))
		mu.Lock()
		defer mu.Unlock()
		change(random, account)
		return nil
	}
	listed, err := listIDs(t, api)
	for _, id := range account.IDs(fakescw.Instances) {
		if slices.Contains(before, id) && !slices.Contains(listed, id) {
			missed++
		}
	}
	return missed, err
}

func deleteOne(random *rand.Rand, account *fakescw.Account) {
	if ids := account.IDs(fakescw.Instances); len(ids) > 0 {
		account.Delete(fakescw.Instances, ids[random.IntN(len(ids))])
	}
}

func TestMachineThatExistsThroughoutIsNeverMissed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const seeds = 300
		for seed := range uint64(seeds) {
			bursts := 4
			missed, err := churn(t, seed, func(random *rand.Rand, account *fakescw.Account) {
				if bursts == 0 || random.IntN(3) > 0 {
					return
				}
				bursts--
				for range []int{1, 1, 3, 120}[random.IntN(4)] {
					if deleteOne(random, account); seed%2 == 0 {
						create(account) // a replacement leaves the total as it was
					}
				}
			})
			if missed > 0 || err != nil {
				t.Fatalf("seed %d: missed %d, %v", seed, missed, err)
			}
		}
	})
}

func TestSteadyAdditionsNeverFail(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for seed := range uint64(50) {
			missed, err := churn(t, seed, func(random *rand.Rand, account *fakescw.Account) {
				for range random.IntN(40) {
					create(account)
				}
			})
			if missed > 0 || err != nil {
				t.Fatalf("seed %d: missed %d, %v", seed, missed, err)
			}
		}
	})
}

func TestListingThatNeverSettlesIsAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		_, err := churn(t, 1, func(_ *rand.Rand, account *fakescw.Account) {
			account.Delete(fakescw.Instances, account.IDs(fakescw.Instances)[0])
			create(account)
		})
		wantError(t, err, "never settled")
	})
}
