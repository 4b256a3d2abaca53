package day2

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/facts"
	"scw-inventory/internal/models"
	"scw-inventory/internal/network"
	"scw-inventory/internal/providers"
)

// readHost joins the machine to its networks, as the inventory does.
func (m *machine) readHost(sources ...models.Source) (*models.Host, *facts.PoolIndex, error) {
	product := models.Product(m.resource.Product)
	result, err := providers.FetchMachine(m.task.ctx, m.task.client, product, m.place, m.id, sources...)
	if err != nil {
		return nil, nil, err
	}
	return network.Join(result.Fleet)[0], facts.NewPoolIndex(result.Fleet), nil
}

// pools returns each place that the machine has in a pool now, in any zone.
func (m *machine) pools() ([]models.PoolMember, error) {
	_, members, err := m.readHostAndPools()
	return members, err
}

func (m *machine) readHostAndPools() (*models.Host, []models.PoolMember, error) {
	host, index, err := m.readHost(facts.Sources(models.FactLoadBalancers)...)
	if err != nil {
		return nil, nil, fmt.Errorf("the pools of %s cannot be known: %w", m.title(), err)
	}
	return host, index.Of(host), nil
}

// poolNames names the members' backends in a message.
func poolNames(members []models.PoolMember) string {
	names := make([]string, len(members))
	for i, member := range members {
		names[i] = backendTitle(member.Backend.Name, member.Balancer.Name, member.Balancer.Zone)
	}
	return strings.Join(slices.Compact(names), ", ")
}

// readMemberships reads the backend of each record. It warns of a backend that was deleted, and leaves it out.
func (d *drainer) readMemberships(records ...models.DrainRecord) ([]membership, error) {
	var members []membership
	for _, record := range records {
		backend, err := asBackend(d.target(catalog.LBBackend, record.Zone, record.BackendID))
		if err != nil {
			return nil, err
		}

		readErr := backend.read()
		if readErr == nil {
			members = append(members, membership{record, poolMember{backend: backend, address: record.Addr}})
			continue
		}
		if !backend.gone {
			return nil, readErr
		}

		// A proxy's 404 looks like the API's, so only the listings can tell that a backend was deleted.
		isListed, err := d.isBackendListed(record)
		if err != nil {
			return nil, fmt.Errorf("backend %s was not found, and whether it was deleted cannot be told: %w",
				record.BackendID, err)
		}
		if isListed {
			return nil, fmt.Errorf("backend %s in %s exists, but reading it gave HTTP 404, perhaps from a proxy",
				record.BackendID, record.Zone)
		}
		d.warn("%s was in backend %s in %s, which no longer exists", d.machine.title(), record.BackendID, record.Zone)
	}
	return members, nil
}

func (d *drainer) isBackendListed(record models.DrainRecord) (bool, error) {
	idOf := func(found *target) (string, error) { return found.id, nil }

	balancerIDs, err := listAs(d.task, catalog.LB, catalog.LB.Listing(record.Zone, ""), idOf)
	if err != nil {
		return false, err
	}

	for _, balancerID := range balancerIDs {
		backendIDs, err := listAs(d.task, catalog.LBBackend, catalog.LBBackend.Listing(record.Zone, balancerID), idOf)
		if err != nil {
			return false, err
		}
		if slices.Contains(backendIDs, record.BackendID) {
			return true, nil
		}
	}
	return false, nil
}
