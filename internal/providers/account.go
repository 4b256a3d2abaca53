package providers

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"scw-inventory/internal/models"
)

// accountRead is one fetch of one account. Its sources all start at once. One that needs machines
// follows the locations, so that its calls overlap with the pages still to come, or awaits the whole.
type accountRead struct {
	plan     Plan
	account  Account
	projects map[string]bool // the ids in scope; nil for all
	// given, if not nil, is the only machines to read around. No product is then listed.
	given []*models.Machine

	locations *feed
	pending   map[models.Source]*pendingPartial
	// machines waits for all the products, and returns their machines.
	machines func() []*models.Machine
}

// pendingPartial is what a source will return.
type pendingPartial struct {
	done     chan struct{}
	fleet    models.Fleet
	failures []Failure
	called   bool
}

// session is what one source is given to read with.
type session struct {
	*accountRead
	called atomic.Bool
}

// await returns the partial fleet of a source that the caller's row lists under needs. If that source failed,
// the partial fleet has gaps, and the caller's outcome is Failed too.
func (a *accountRead) await(name models.Source) *models.Fleet {
	partial := a.pending[name]
	<-partial.done

	return &partial.fleet
}

func (a *accountRead) run(ctx context.Context, wanted []source) (Result, error) {
	a.locations = newFeed()
	a.machines = sync.OnceValue(a.awaitMachines)
	a.pending = map[models.Source]*pendingPartial{}
	for _, source := range wanted {
		a.pending[source.name] = &pendingPartial{done: make(chan struct{})}
	}

	// The limiter bounds the calls. A limit on this group would deadlock, since sources await each other.
	group, groupCtx := errgroup.WithContext(ctx)
	for _, source := range wanted {
		group.Go(func() error { return a.runSource(groupCtx, source) })
	}

	for _, machine := range a.given {
		a.locations.add(locationOf(machine))
	}
	a.machines()
	a.locations.close()

	if err := group.Wait(); err != nil {
		return Result{}, err
	}

	result := a.collect(wanted)
	dropDeleted(ctx, &session{accountRead: a}, result.Fleet)
	forgetLeaseIDs(result.Fleet.Machines)

	return result, nil
}

// runSource returns an error only if it must end the whole fetch.
func (a *accountRead) runSource(ctx context.Context, source source) error {
	partial := a.pending[source.name]
	defer close(partial.done)

	s := &session{accountRead: a}
	fleet, err := source.read(ctx, s)
	failures, fatal := splitFailures(err, source.name, a.account.Profile)

	partial.fleet = fleet
	partial.failures = failures
	partial.called = s.called.Load()

	return fatal
}

func (a *accountRead) awaitMachines() []*models.Machine {
	machines := slices.Clone(a.given)
	for _, product := range a.plan.Products {
		fleet := a.await(models.Source(product))
		machines = append(machines, fleet.Machines...)
	}

	return machines
}

func (a *accountRead) collect(wanted []source) Result {
	result := Result{Fleet: &models.Fleet{Machines: slices.Clone(a.given)}}
	for _, source := range wanted {
		partial := a.pending[source.name]
		result.Fleet.Add(partial.fleet)
		result.Fleet.Sources = append(
			result.Fleet.Sources,
			models.SourceState{Source: source.name, Outcome: a.outcome(source)},
		)
		result.Failures = append(result.Failures, partial.failures...)
	}

	return result
}

func (a *accountRead) outcome(source source) models.Outcome {
	partial := a.pending[source.name]
	lacksInput := slices.ContainsFunc(source.needs, func(name models.Source) bool {
		return len(a.pending[name].failures) > 0
	})

	switch {
	case slices.ContainsFunc(partial.failures, Failure.IsDenied):
		return models.Denied
	case len(partial.failures) > 0, lacksInput:
		return models.Failed
	case partial.called:
		return models.Read
	}

	return models.Unneeded
}

// forgetLeaseIDs frees what only the fetch needs.
func forgetLeaseIDs(machines []*models.Machine) {
	for _, machine := range machines {
		for i := range machine.Attachments {
			machine.Attachments[i].LeaseIDs = nil
		}
	}
}
