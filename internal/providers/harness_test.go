package providers

import (
	"slices"
	"strings"
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

// world is a fake account, and a plan that reads its Instances with their networks.
type world struct {
	*fakescw.Account
	t    *testing.T
	api  *fakescw.Server
	plan Plan
}

func newWorld(t *testing.T, account *fakescw.Account) *world {
	w := &world{Account: account, t: t, api: fakescw.New(account)}

	credentials := scwapi.Credentials{Secret: scwapi.NewSecret(fakescw.SecretKey), URL: "http://fake.invalid"}
	options := scwapi.Options{CallTimeout: time.Minute, Limiter: scwapi.NewLimiter(8), Transport: w.api}
	client, err := scwapi.New(credentials, options)
	if err != nil {
		t.Fatal(err)
	}

	w.plan = Plan{
		Scope:    Scope{Products: []models.Product{models.Instance}, PrivateNetworks: true},
		Accounts: []Account{NewAccount(credentials, client)},
	}
	return w
}

func emptyWorld(t *testing.T) *world { return newWorld(t, fakescw.NewAccount(1)) }

func (w *world) fetch() Result {
	w.t.Helper()
	result, err := Fetch(w.t.Context(), w.plan)
	if err != nil {
		w.t.Fatal(err)
	}
	return result
}

// expect checks the machines' names, and that the result is whole unless a complaint is given.
func (w *world) expect(names string, complaint ...string) Result {
	w.t.Helper()
	result := w.fetch()

	var got []string
	for _, machine := range result.Fleet.Machines {
		got = append(got, machine.Name)
	}
	slices.Sort(got)
	if strings.Join(got, " ") != names {
		w.t.Errorf("the machines are %q, want %q", got, names)
	}

	failed := FailedError{Failures: result.Failures, Products: w.plan.Products}
	said := strings.Join(slices.Concat(failed.Messages(), result.Gaps), "\n")
	if (said == "") != (complaint == nil) {
		w.t.Errorf("it said %q, want %q", said, complaint)
	}
	for _, phrase := range complaint {
		if !strings.Contains(said, phrase) {
			w.t.Errorf("%q is missing from: %s", phrase, said)
		}
	}
	return result
}

// answer replaces the reply to each request that a test selects.
func (w *world) answer(reply *fakescw.Reply, when func(fakescw.Request) bool) {
	w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if when(r) {
			return reply
		}
		return nil
	}
}

// asked returns the sorted values that describe gives for the requests of a kind, since it was last asked.
func (w *world) asked(kind fakescw.Kind, describe func(fakescw.Request) string) string {
	var all []string
	for _, request := range w.api.Requests() {
		if request.Kind == kind {
			all = append(all, describe(request))
		}
	}
	return strings.Join(sortedSet(all), " ")
}

func placeOf(r fakescw.Request) string { return r.Place }

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("\n got: %v\nwant: %v", got, want)
	}
}
