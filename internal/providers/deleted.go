package providers

import (
	"context"
	"maps"
	"net/http"
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

// maxReadOneByOne is how many machines of one listing are read by id before listing it again is cheaper.
const maxReadOneByOne = 50

// dropDeleted explains the gaps that it can: a machine that was deleted after its listing has no
// address or volume left to find. It is dropped, with its gaps, once its own API confirms that.
func dropDeleted(ctx context.Context, s *session, fleet *models.Fleet) {
	hasGap := map[string]bool{}
	for _, gap := range fleet.Gaps {
		hasGap[gap.MachineID] = true
	}

	suspects := map[location][]*models.Machine{}
	for _, machine := range fleet.Machines {
		if hasGap[machine.ID] {
			where := location{product: machine.Product, zone: machine.Zone, projectID: machine.ProjectID}
			suspects[where] = append(suspects[where], machine)
		}
	}

	// A check that fails confirms nothing, and the gap stays.
	confirmed, _ := mapParallel(maps.Values(suspects), func(machines []*models.Machine) ([]string, error) {
		return findDeleted(ctx, s, machines)
	})

	deleted := map[string]bool{}
	for _, id := range slices.Concat(confirmed...) {
		deleted[id] = true
	}

	fleet.Machines = slices.DeleteFunc(fleet.Machines, func(m *models.Machine) bool { return deleted[m.ID] })
	fleet.Gaps = slices.DeleteFunc(fleet.Gaps, func(gap models.Gap) bool { return deleted[gap.MachineID] })
}

// findDeleted returns the ids of those that are gone, among machines of one product, zone and project.
func findDeleted(ctx context.Context, s *session, machines []*models.Machine) ([]string, error) {
	first := machines[0]
	p := productNamed(first.Product)

	var deleted []string
	if len(machines) <= maxReadOneByOne {
		statuses, _ := mapParallel(slices.Values(machines), func(machine *models.Machine) (int, error) {
			_, err := p.decoder.get(ctx, s, p.servers, machine.Zone, machine.ID)
			return scwapi.StatusOf(err), nil
		})

		for i, status := range statuses {
			if status == http.StatusNotFound {
				deleted = append(deleted, machines[i].ID)
			}
		}

		// An Apple server that is gone reads 403, so there only the listing can tell.
		if !slices.Contains(statuses, http.StatusForbidden) {
			return deleted, nil
		}
	}

	listed, err := listIDs(ctx, s, p, queryIn(p.servers, first.Zone).inProject(first.ProjectID))
	if err != nil {
		return deleted, err
	}

	for _, machine := range machines {
		if !listed[machine.ID] {
			deleted = append(deleted, machine.ID)
		}
	}

	return deleted, nil
}

func listIDs(ctx context.Context, s *session, p product, q query) (map[string]bool, error) {
	servers, err := p.decoder.list(ctx, s, q, func(listedServer) {})

	ids := make(map[string]bool, len(servers))
	for _, server := range servers {
		ids[server.ID] = true
	}

	return ids, err
}
