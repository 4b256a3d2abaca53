// Package explain gathers what --explain shows beyond the inventory's own reasons: a host's pools, the way to its
// SSH port, and what has an address that no machine has.
package explain

import (
	"context"
	"slices"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/reach"
	"scw-inventory/internal/render"
)

// Explainer reads the account, to explain an inventory that was built from it. It never fails: an explanation says
// what could not be read, and goes on without it.
type Explainer struct {
	Plan      providers.Plan
	Inventory *inventory.Result
	Origin    render.Origin
}

// Hosts explains these decisions.
func (e Explainer) Hosts(ctx context.Context, decisions []*inventory.Decision) []render.Explanation {
	var hosts []*models.Host
	var reachSources []models.Source

	routes := make([]reach.Route, len(decisions))
	for i, decision := range decisions {
		routes[i] = routeTo(e.Inventory, decision)
		onRoute, sources := routes[i].Needs()
		hosts = append(hosts, onRoute...)
		reachSources = append(reachSources, sources...)
	}

	around := e.readAround(ctx, hosts, slices.Concat(reachSources, poolSources))
	pools := e.readPools(ctx, around, decisions)
	indexed := reach.NewSurroundings(around.fleet)

	explanations := make([]render.Explanation, len(decisions))
	for i, decision := range decisions {
		_, sources := routes[i].Needs()
		findings := reach.Check(routes[i], indexed)

		explanations[i] = render.Explain(e.Inventory, decision, e.Origin)
		explanations[i].Reach = render.ExplainReach(routes[i], findings, around.unread(sources))
		explanations[i].Membership = pools.of(decision.Host)
	}

	return explanations
}
