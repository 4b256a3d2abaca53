package explain

import (
	"context"
	"slices"

	"scw-inventory/internal/facts"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/slice"
)

// surroundings is what was read around a few hosts, and what could not be.
type surroundings struct {
	// fleet has a machine only if the machine's attachments are known.
	fleet    *models.Fleet
	failures []providers.Failure // one with no Source concerns every source
	fatal    error

	// lacksAddresses has the ids of the machines that may have private addresses which the inventory did not read.
	lacksAddresses map[string]bool
}

func (e Explainer) readAround(ctx context.Context, hosts []*models.Host, sources []models.Source) surroundings {
	around := surroundings{fleet: &models.Fleet{}, lacksAddresses: map[string]bool{}}
	knowsNetworks := facts.NetworksKnown(e.Inventory.Fleet)

	var machines []*models.Machine
	lacksAttachments := map[string]bool{}
	for _, host := range distinct(hosts) {
		machine := *host.Machine
		machines = append(machines, &machine)
		if host.Product == models.Dedibox || (e.Plan.PrivateNetworks && knowsNetworks(host)) {
			continue
		}

		// A network that the inventory did not read may still give the machine a default route.
		again, failures, err := providers.FetchAttachments(ctx, e.Plan, host.Machine)
		if err != nil {
			around.fatal = err
			return around
		}
		if again != nil {
			machine.Attachments = again.Attachments
		}

		around.failures = append(around.failures, failures...)
		lacksAttachments[host.ID] = again == nil
		around.lacksAddresses[host.ID] = again == nil || len(again.Attachments) > 0
	}

	result, err := providers.FetchAround(ctx, e.Plan, machines, sources...)
	if err != nil {
		around.fatal = err
		return around
	}

	around.fleet = result.Fleet
	around.fleet.Machines = slice.Filter(machines, func(m *models.Machine) bool { return !lacksAttachments[m.ID] })
	around.failures = append(around.failures, result.Failures...)

	return around
}

func distinct(hosts []*models.Host) []*models.Host {
	compare := func(a, b *models.Host) int { return models.CompareMachines(a.Machine, b.Machine) }

	return slices.Compact(slices.SortedFunc(slices.Values(hosts), compare))
}

// unread words the failures of these sources, and of the sources that they await.
func (s surroundings) unread(sources []models.Source) []string {
	if len(sources) == 0 {
		return nil
	}

	concerned := append(providers.SourcesOf(providers.Scope{Sources: sources}), "")
	failures := slice.Filter(s.failures, func(f providers.Failure) bool { return slices.Contains(concerned, f.Source) })

	return describeFailures(failures, s.fatal)
}

// describeFailures names a missing permission once, and not for each zone that refused.
func describeFailures(failures []providers.Failure, fatal error) []string {
	failures = slices.CompactFunc(slices.Clone(failures), func(a, b providers.Failure) bool {
		return a.IsDenied() && b.IsDenied() && a.Profile == b.Profile && a.Resource == b.Resource
	})

	messages := providers.FailedError{Failures: failures}.Messages()
	if fatal != nil {
		messages = append(messages, fatal.Error())
	}

	return messages
}
