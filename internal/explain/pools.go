package explain

import (
	"context"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/facts"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/render"
)

var poolSources = facts.Sources(models.FactLoadBalancers)

// pools is the balancers that hold a few hosts, with what their checks say.
type pools struct {
	around surroundings
	index  *facts.PoolIndex
	health map[catalog.BackendServer]catalog.Health
	unread []string
}

func (e Explainer) readPools(ctx context.Context, around surroundings, decisions []*inventory.Decision) pools {
	p := pools{around: around, index: e.poolIndex(around.fleet.Balancers, around.fleet.FlexibleIPs)}

	var holding []*models.Balancer
	for _, decision := range decisions {
		for _, member := range p.index.Of(decision.Host) {
			if !slices.Contains(holding, member.Balancer) {
				holding = append(holding, member.Balancer)
			}
		}
	}

	health, failures, err := providers.FetchHealth(ctx, e.Plan, holding)
	p.health = health
	p.unread = slices.Concat(around.unread(poolSources), describeFailures(failures, err))

	return p
}

func (e Explainer) poolIndex(balancers []models.Balancer, flexibleIPs []models.FlexibleIP) *facts.PoolIndex {
	networks := e.Inventory.Fleet.Networks

	return facts.NewPoolIndex(&models.Fleet{Balancers: balancers, FlexibleIPs: flexibleIPs, Networks: networks})
}

func (p pools) of(host *models.Host) render.Membership {
	drain := models.DrainOf(host.Tags)
	membership := render.Membership{Held: drain.Held, Unread: p.unread}
	if p.around.lacksAddresses[host.ID] {
		const onlyPublic = "its private addresses, so only its public addresses were looked for in pools"
		membership.Unread = append(slices.Clone(p.unread), onlyPublic)
	}
	if len(membership.Unread) == 0 {
		membership.Pools = []render.Pool{}
	}

	for _, member := range p.index.Of(host) {
		membership.Pools = append(membership.Pools, render.PoolOf(member, p.stateOf(member)))
	}
	for _, member := range slices.Concat(p.index.Drained(host), p.unlisted(drain.Records)) {
		membership.Pools = append(membership.Pools, render.PoolOf(member, absence(drain)))
	}

	return membership
}

func (p pools) stateOf(member models.PoolMember) render.PoolState {
	switch p.health[catalog.BackendServer{BackendID: member.Backend.ID, Address: member.Addr}] {
	case catalog.Healthy:
		return render.Healthy
	case catalog.Failing:
		return render.Failing
	}

	return render.Unchecked
}

func absence(drain models.Drain) render.PoolState {
	if drain.Held {
		return render.Held
	}

	return render.Drained
}

// unlisted gives the records whose balancers could not be read. A record has only the backend's id.
func (p pools) unlisted(records []models.DrainRecord) []models.PoolMember {
	if p.around.fleet.Has(models.SourceBalancers) {
		return nil
	}

	var members []models.PoolMember
	for _, record := range records {
		if !p.index.HasBackend(record.BackendID) {
			members = append(members, models.PoolMember{
				Balancer: &models.Balancer{Zone: record.Zone},
				Backend:  &models.Backend{ID: record.BackendID},
				Addr:     record.Addr,
			})
		}
	}

	return members
}
