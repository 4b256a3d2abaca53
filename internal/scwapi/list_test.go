package scwapi

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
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
	listed, err := List[server](t.Context(), clientOf(t, api), servers, nil)
	ids := []string{}
	for _, item := range listed {
		ids = append(ids, item.ID)
	}
	return ids, err
}

func TestEverySizeIsReadWholeAndOldestFirst(t *testing.T) {
	for _, count := range []int{0, 1, 30, 31, 99, 100, 101, 200, 350} {
		for name, change := range map[string]func(*fakescw.Server){
			"plain": func(*fakescw.Server) {}, "no totals": func(s *fakescw.Server) { s.NoTotals = true },
			"capped":            func(s *fakescw.Server) { s.PageCap = 30 },
			"capped, no totals": func(s *fakescw.Server) { s.PageCap, s.NoTotals = 30, true },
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
		if calls := len(api.Requests()); err != nil || time.Since(started) != 3*time.Second || calls != 10+10 {
			t.Errorf(
				"%v after %s and %d calls; want the first page, the others, and the boundaries",
				err,
				time.Since(started),
				calls,
			)
		}
	})
}

func pageOf(total string, count int) *fakescw.Reply {
	items := make([]string, count)
	for i := range items {
		items[i] = fmt.Sprintf(`{"id":"%d"}`, i)
	}
	return &fakescw.Reply{
		Status: 200,
		Body:   `{"servers":[` + strings.Join(items, ",") + `]}`,
		Header: map[string]string{"X-Total-Count": total},
	}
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
		{then(pageOf("0", 0)), "counts 300"},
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

func TestUnknownPlaceIsAbsentOnlyOutsideTheSDKsList(t *testing.T) {
	needsProject := `{"type":"invalid_arguments","details":[{"argument_name":"project_id"}]}`
	for _, c := range []struct {
		reply            *fakescw.Reply
		unlisted, absent bool
	}{
		{status(400), true, true},
		{status(404), true, true},
		{status(400), false, false},
		{status(404), false, false},
		{status(403), true, false},
		{&fakescw.Reply{Status: 400, Body: needsProject}, true, false},
	} {
		listing := servers
		listing.Unlisted = c.unlisted

		_, err := List[server](t.Context(), clientOf(t, answering(c.reply)), listing, nil)
		if err == nil || errors.Is(err, ErrNotOffered) != c.absent {
			t.Errorf("%+v gave %v", c, err)
		}
	}
}

func TestOnlyADoubtfulEndCostsACall(t *testing.T) {
	for _, c := range []struct {
		count    int
		noTotals bool
		calls    int
	}{{0, false, 1}, {0, true, 1}, {99, false, 1}, {99, true, 2}, {100, false, 2}, {150, false, 3}} {
		api := fakescw.New(accountOf(c.count))
		api.NoTotals = c.noTotals

		_, err := listIDs(t, api)
		if calls := len(api.Requests()); err != nil || calls != c.calls {
			t.Errorf("%+v: %d calls, %v", c, calls, err)
		}
	}
}

func TestSmallListingThatIgnoresPaging(t *testing.T) {
	api := answering()
	api.Fault = func(fakescw.Request) *fakescw.Reply { return pageOf("", 12) }

	_, err := listIDs(t, api)
	wantError(t, err, "repeats page 1")

	rules := servers
	rules.Dialect.Order = ""
	listed, err := List[server](t.Context(), clientOf(t, api), rules, nil)
	if err != nil || len(listed) != 12 {
		t.Error(listed, err)
	}
}

func TestRowsAndMapsAreReadPastTheirFirstPage(t *testing.T) {
	api := fakescw.New(accountOf(200))
	api.NoTotals, api.PageCap = true, 50
	rows, err := ListRows[server](t.Context(), clientOf(t, api), servers)
	if err != nil || len(rows) != 200 {
		t.Error(len(rows), err)
	}

	entries := func(body string) *fakescw.Reply {
		return &fakescw.Reply{Status: 200, Body: `{"total_count":3,"servers":` + body + `}`}
	}
	client := clientOf(t, answering(entries(`{"a":1,"b":2}`), entries(`{"c":3}`)))
	got, err := ListMap[int](t.Context(), client, servers)
	if diff := cmp.Diff(map[string]int{"a": 1, "b": 2, "c": 3}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}

	_, err = ListMap[int](t.Context(), clientOf(t, answering(entries(`{"a":1,"b":2}`), entries(`{}`))), servers)
	wantError(t, err, "counts 3 but its pages hold 2")
}
