package providers

import (
	"context"
	"errors"
	"slices"
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/slice"
)

// FetchAround reads sources for a few machines that a fetch has already given, and lists no product.
// The result holds those machines, and only what these sources return.
func FetchAround(ctx context.Context, plan Plan, machines []*models.Machine, names ...models.Source) (Result, error) {
	around := Plan{Scope: Scope{Zones: plan.Zones, Sources: names}, Accounts: plan.Accounts}

	var reads []*accountRead
	for _, account := range plan.Accounts {
		own := slice.Filter(machines, func(m *models.Machine) bool { return m.Profile == account.Profile })

		// An account with none of the machines may still have one in a pool.
		if len(own) > 0 || slices.Contains(names, models.SourceBalancers) {
			reads = append(reads, &accountRead{plan: around, account: account, given: own})
		}
	}

	return runAll(ctx, reads, wantedSources(around.Scope))
}

// FetchMachine reads one machine by its id, with its networks and these sources. Anything that could not
// be read is an error.
func FetchMachine(
	ctx context.Context, client *scwapi.Client, name models.Product, zone, id string, names ...models.Source,
) (Result, error) {
	account := Account{client: client}
	plan := Plan{Scope: Scope{Zones: []string{zone}, PrivateNetworks: true, Sources: names}, Accounts: []Account{account}}
	read := &accountRead{plan: plan, account: account, locations: newFeed()}

	machine, err := getMachine(ctx, &session{accountRead: read}, productNamed(name), zone, id)
	if err != nil {
		return Result{}, err
	}

	read.given = []*models.Machine{machine}
	result, err := runAll(ctx, []*accountRead{read}, wantedSources(plan.Scope))
	if err != nil {
		return Result{}, err
	}

	switch {
	case len(result.Failures) > 0:
		return Result{}, FailedError{Failures: result.Failures}
	case len(result.Gaps) > 0:
		return Result{}, errors.New(strings.Join(result.Gaps, "\n"))
	case len(result.Fleet.Machines) == 0:
		return Result{}, errors.New(machine.String() + " was deleted while it was read")
	}

	return result, nil
}

// FetchAttachments reads a machine again with its attachments, for a fetch that left them out.
func FetchAttachments(ctx context.Context, plan Plan, machine *models.Machine) (*models.Machine, []Failure, error) {
	plan.PrivateNetworks = true
	index := slices.IndexFunc(plan.Accounts, func(a Account) bool { return a.Profile == machine.Profile })
	account := plan.Accounts[index]

	again, err := getMachine(ctx, newSession(plan, account), productNamed(machine.Product), machine.Zone, machine.ID)
	if err != nil {
		failures, fatal := splitFailures(err, "", account.Profile)
		return nil, failures, fatal
	}

	return again, nil, nil
}

// newSession is for a read that is no source of a fetch, and so awaits none.
func newSession(plan Plan, account Account) *session {
	return &session{accountRead: &accountRead{plan: plan, account: account, locations: newFeed()}}
}

func getMachine(ctx context.Context, s *session, p product, zone, id string) (*models.Machine, error) {
	server, err := p.decoder.get(ctx, s, p.servers, zone, id)
	if err != nil {
		return nil, err
	}

	s.adopt(server.Machine, p, zone)

	return server.Machine, attachNetworks(ctx, s, p, []*models.Machine{server.Machine})
}
