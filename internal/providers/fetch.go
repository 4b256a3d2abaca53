package providers

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/place"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// Result is a fleet, and what may be missing from it.
type Result struct {
	Fleet    *models.Fleet
	Failures []Failure
	Gaps     []string // the fleet's gaps, as one message for each kind
}

// Complete tells whether nothing is missing.
func (r Result) Complete() bool { return len(r.Failures)+len(r.Gaps) == 0 }

// Of returns the failures and the gaps of these sources alone.
func (r Result) Of(names []models.Source) Result {
	failures := slice.Filter(r.Failures, func(f Failure) bool { return slices.Contains(names, f.Source) })
	gaps := slice.Filter(r.Fleet.Gaps, func(g models.Gap) bool { return slices.Contains(names, g.Source) })

	return Result{Fleet: r.Fleet, Failures: failures, Gaps: describeGaps(gaps)}
}

// Fetch reads all that the plan asks for. A listing that fails is in the result, for the caller to
// judge; a refused key, a name that does not resolve and the end of ctx are errors.
func Fetch(ctx context.Context, plan Plan) (Result, error) {
	reads, err := prepareReads(ctx, plan)
	if err != nil {
		return Result{}, err
	}

	result, err := runAll(ctx, reads, wantedSources(plan.Scope))
	if err != nil {
		return Result{}, err
	}

	result.Fleet.Searched = plan.searched()

	return result, checkZones(plan, result)
}

// runAll runs the sources for each account, and merges what they return.
func runAll(ctx context.Context, reads []*accountRead, wanted []source) (Result, error) {
	partials := make([]Result, len(reads))

	group, groupCtx := errgroup.WithContext(ctx)
	for i, read := range reads {
		group.Go(func() (err error) {
			partials[i], err = read.run(groupCtx, wanted)
			return err
		})
	}

	if err := group.Wait(); err != nil {
		return Result{}, err
	}

	result := merge(partials)
	if ctx.Err() != nil {
		return Result{}, stillWaiting(ctx, result.Failures)
	}

	return result, nil
}

func merge(partials []Result) Result {
	result := Result{Fleet: &models.Fleet{}}
	for _, partial := range partials {
		result.Fleet.Add(*partial.Fleet)
		result.Failures = append(result.Failures, partial.Failures...)
	}

	result.Fleet.Machines = distinctMachines(result.Fleet.Machines)
	result.Gaps = describeGaps(result.Fleet.Gaps)
	sortFailures(result.Failures)

	return result
}

// distinctMachines sorts machines. One that two accounts see belongs to the first.
func distinctMachines(machines []*models.Machine) []*models.Machine {
	slices.SortStableFunc(machines, models.CompareMachines)

	return slices.CompactFunc(machines, func(a, b *models.Machine) bool { return models.CompareMachines(a, b) == 0 })
}

func describeGaps(gaps []models.Gap) []string {
	subjects := map[string][]string{}
	for _, gap := range gaps {
		subjects[gap.Problem] = append(subjects[gap.Problem], gap.Subject)
	}

	var messages []string
	for _, problem := range slices.Sorted(maps.Keys(subjects)) {
		messages = append(messages, problem+": "+text.Some(sortedSet(subjects[problem])))
	}

	return messages
}

func stillWaiting(ctx context.Context, failures []Failure) error {
	var outstanding []string
	for _, failure := range failures {
		if failure.Err.Stopped {
			outstanding = append(outstanding, failure.Err.Operation+" in "+cmp.Or(failure.Err.Place, "the account"))
		}
	}

	if outstanding == nil {
		return context.Cause(ctx)
	}

	return fmt.Errorf("%w; still waiting to %s", context.Cause(ctx), text.Some(sortedSet(outstanding)))
}

// checkZones tells a new zone from a misspelt one.
func checkZones(plan Plan, result Result) error {
	for _, zone := range plan.Zones {
		failed := slices.ContainsFunc(result.Failures, func(failure Failure) bool { return failure.Err.Place == zone })
		if place.IsZone(zone) || failed || slices.Contains(result.Fleet.Answered, zone) {
			continue
		}

		hint := cmp.Or(match.Hint(zone, place.Zones), "; check its spelling")

		return fmt.Errorf("zones: no product is offered in %s%s", zone, hint)
	}

	return nil
}
