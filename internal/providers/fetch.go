package providers

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/scaleway/scaleway-sdk-go/scw"
	"golang.org/x/sync/errgroup"

	"scw-inventory/internal/lookup"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

// Result is a fleet, and what may be missing from it.
type Result struct {
	Fleet    *models.Fleet
	Failures []Failure
	Gaps     []string // what the API spoke of and then did not give
	Asked    map[Service]bool
}

// Complete tells whether nothing is missing.
func (r Result) Complete() bool { return len(r.Failures)+len(r.Gaps) == 0 }

// Failure is a listing that could not be read.
type Failure struct {
	Service Service
	Profile string
	Err     *scwapi.Error
}

// fetch is one run of a plan. Every listing is a task of one group, and the clients' shared pace
// bounds the calls: a limit on tasks would deadlock, since a task starts those that it finds a need for.
type fetch struct {
	plan  Plan
	ctx   context.Context
	tasks *errgroup.Group

	mu       sync.Mutex
	started  map[taskKey]bool
	offered  map[string]bool // zones
	gaps     map[string][]string
	failures []Failure
	asked    map[Service]bool
}

type taskKey struct {
	reader            *reader
	what, where, whom string
}

// reader reads one account. What it has read is guarded by the fetch's mutex.
type reader struct {
	*fetch
	Account
	projects    map[string]bool // nil for all
	fleet       models.Fleet
	attachments map[string][]models.Attachment // by server, for the products that list them apart
	leases      map[string]lease               // by id
	networks    map[string]privateNetwork      // by id
	failed      map[failureKey]bool
}

// Fetch reads all that the plan asks for. A listing that fails is in the result, for the caller to
// judge; a refused key, a name that does not resolve and the end of ctx are errors.
func Fetch(ctx context.Context, plan Plan) (Result, error) {
	f, readers := newFetch(plan)
	if err := f.chooseProjects(ctx, readers); err != nil {
		return Result{}, err
	}
	for _, stage := range []func(*reader){(*reader).startMachines, (*reader).attach, (*reader).askAgain} {
		if err := f.run(ctx, readers, stage); err != nil {
			return Result{}, err
		}
	}
	for _, r := range readers {
		r.noteGaps()
		r.assemble()
	}
	return f.result(readers), f.checkZones()
}

func newFetch(plan Plan) (*fetch, []*reader) {
	f := &fetch{plan: plan, started: map[taskKey]bool{}, offered: map[string]bool{}, gaps: map[string][]string{}, asked: map[Service]bool{}}
	var readers []*reader
	for _, account := range plan.Accounts {
		readers = append(readers, &reader{
			fetch: f, Account: account, failed: map[failureKey]bool{},
			attachments: map[string][]models.Attachment{}, leases: map[string]lease{}, networks: map[string]privateNetwork{},
		})
	}
	return f, readers
}

// run starts a stage for each account, and waits for all the tasks that follow from it.
func (f *fetch) run(ctx context.Context, readers []*reader, stage func(*reader)) error {
	f.tasks, f.ctx = errgroup.WithContext(ctx)
	for _, r := range readers {
		stage(r)
	}
	if err := f.tasks.Wait(); err != nil {
		return err
	}
	if ctx.Err() == nil {
		return nil
	}
	var outstanding []string
	for _, failure := range f.failures {
		outstanding = append(outstanding, failure.Err.Operation+" in "+cmp.Or(failure.Err.Place, "the account"))
	}
	return fmt.Errorf("%w; still waiting to %s", context.Cause(ctx), text.Some(sortedSet(outstanding)))
}

// start runs a task in the background. Only a refused key stops the others.
func (r *reader) start(service Service, task func(ctx context.Context) error) {
	r.tasks.Go(func() error {
		err := task(r.ctx)
		r.mu.Lock()
		defer r.mu.Unlock()
		r.asked[service] = true
		failure, fromAPI := errors.AsType[*scwapi.Error](err)
		if !fromAPI || failure.Status == http.StatusUnauthorized {
			return err
		}
		r.failed[failureKey{service, failure.Place}] = true
		r.failures = append(r.failures, Failure{service, r.Profile, failure})
		return nil
	})
}

// first tells whether this is the first time that the account is asked for something.
func (r *reader) first(what, where, whom string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	key := taskKey{r, what, where, whom}
	known := r.started[key]
	r.started[key] = true
	return !known
}

func (f *fetch) locked(change func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	change()
}

func (f *fetch) gap(what, whom string) {
	f.locked(func() { f.gaps[what] = append(f.gaps[what], whom) })
}

// result merges the accounts. A machine that two of them see belongs to the first.
func (f *fetch) result(readers []*reader) Result {
	fleet := &models.Fleet{Searched: f.plan.searched()}
	fleet.NetworksUnread = slices.ContainsFunc(f.failures, func(failure Failure) bool { return failure.Service == VPC })
	for _, r := range readers {
		fleet.Machines = append(fleet.Machines, r.fleet.Machines...)
		fleet.Leases = append(fleet.Leases, r.fleet.Leases...)
		fleet.Networks = append(fleet.Networks, r.fleet.Networks...)
		fleet.VPCs = append(fleet.VPCs, r.fleet.VPCs...)
		fleet.Gateways = append(fleet.Gateways, r.fleet.Gateways...)
		fleet.Projects = append(fleet.Projects, r.fleet.Projects...)
	}
	order := func(m *models.Machine) int {
		return slices.IndexFunc(f.plan.Accounts, func(a Account) bool { return a.Profile == m.Profile })
	}
	slices.SortFunc(fleet.Machines, func(a, b *models.Machine) int {
		if different := models.CompareMachines(a, b); different != 0 {
			return different
		}
		return cmp.Compare(order(a), order(b))
	})
	fleet.Machines = slices.CompactFunc(fleet.Machines, func(a, b *models.Machine) bool { return models.CompareMachines(a, b) == 0 })

	result := Result{Fleet: fleet, Failures: f.sortedFailures(), Asked: f.asked}
	for _, what := range slices.Sorted(maps.Keys(f.gaps)) {
		result.Gaps = append(result.Gaps, what+": "+text.Some(sortedSet(f.gaps[what])))
	}
	return result
}

func (f *fetch) sortedFailures() []Failure {
	return slices.SortedFunc(slices.Values(f.failures), func(a, b Failure) int {
		return cmp.Or(cmp.Compare(a.Profile, b.Profile), cmp.Compare(a.Err.Operation, b.Err.Operation), cmp.Compare(a.Err.Place, b.Err.Place))
	})
}

// checkZones tells a new zone from a misspelt one.
func (f *fetch) checkZones() error {
	for _, zone := range f.plan.Zones {
		failed := slices.ContainsFunc(f.failures, func(failure Failure) bool { return failure.Err.Place == zone })
		if !scw.Zone(zone).Exists() && !f.offered[zone] && !failed {
			return fmt.Errorf("zones: no product is offered in %s%s", zone, cmp.Or(lookup.Hint(zone, Scope{}.zonesOf(scw.AllZones)), "; check its spelling"))
		}
	}
	return nil
}
