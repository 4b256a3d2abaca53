// Package facts joins each host to what surrounds it: balancers, firewall, services, volumes and type.
// Every join is a pure function of the fleet.
package facts

import (
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
)

// The variables that the facts give.
const (
	LoadBalancersVariable = "scaleway_load_balancers"
	FirewallVariable      = "scaleway_firewall"
	ServicesVariable      = "scaleway_services"
	VolumesVariable       = "scaleway_volumes"
	TypeVariable          = "scaleway_type"
	LifecycleVariable     = "scaleway_lifecycle"
)

// A joinFunc fills in one fact of a host. It returns false if the fleet lacks something that this host needs.
type joinFunc func(host *models.Host, facts *models.Facts) bool

type definition struct {
	fact     models.Fact
	variable string
	sources  []models.Source
	// productSources is what only one product's hosts need. The join checks them, so that other hosts keep the fact.
	productSources []models.Source
	// usesNetworks is set when it is matched by private addresses or networks.
	usesNetworks bool
	// prepare indexes the fleet once. It is nil for the services, which are joined together.
	prepare func(*models.Fleet) joinFunc
}

var definitions = []definition{
	{
		fact: models.FactLoadBalancers, variable: LoadBalancersVariable, usesNetworks: true, prepare: joinPools,
		sources: []models.Source{models.SourceBalancers}, productSources: []models.Source{models.SourceFlexibleIPs},
	},
	{
		fact: models.FactFirewall, variable: FirewallVariable, usesNetworks: true, prepare: joinFirewall,
		sources: []models.Source{models.SourceSecurityGroups, models.SourceForwards},
	},
	{fact: models.FactRDB, variable: ServicesVariable, usesNetworks: true, sources: []models.Source{models.SourceRDB}},
	{
		fact:         models.FactRedis,
		variable:     ServicesVariable,
		usesNetworks: true,
		sources:      []models.Source{models.SourceRedis},
	},
	{
		fact: models.FactMongoDB, variable: ServicesVariable, usesNetworks: true,
		sources: []models.Source{models.SourceMongoDB},
	},
	{
		fact: models.FactBalancerServices, variable: ServicesVariable, usesNetworks: true,
		sources: []models.Source{models.SourceBalancerAddresses},
	},
	{
		fact:     models.FactVolumes,
		variable: VolumesVariable,
		prepare:  joinVolumes,
		sources:  []models.Source{models.SourceVolumes},
	},
	{
		fact:     models.FactTypes,
		variable: TypeVariable,
		prepare:  joinType,
		sources:  []models.Source{models.SourceServerTypes},
	},
	{fact: models.FactLifecycle, variable: LifecycleVariable, prepare: joinLifecycle},
}

// All returns every fact.
func All() []models.Fact {
	all := make([]models.Fact, len(definitions))
	for i, definition := range definitions {
		all[i] = definition.fact
	}

	return all
}

// OfVariable returns the facts that give a variable: none for an ordinary one, and several for the services.
func OfVariable(variable string) []models.Fact {
	var facts []models.Fact
	for _, definition := range definitions {
		if definition.variable == variable {
			facts = append(facts, definition.fact)
		}
	}

	return facts
}

// Sources returns what must be read for a fact.
func Sources(fact models.Fact) []models.Source {
	definition := definitionOf(fact)

	return slices.Concat(definition.sources, definition.productSources)
}

// UsesNetworks tells whether a fact cannot be had with private_networks: false.
func UsesNetworks(fact models.Fact) bool { return definitionOf(fact).usesNetworks }

func definitionOf(fact models.Fact) definition {
	return definitions[slices.IndexFunc(definitions, func(d definition) bool { return d.fact == fact })]
}

// Join gives each host the wanted facts, as far as they can be known: what was not read is never "none".
func Join(fleet *models.Fleet, hosts []*models.Host, wanted []models.Fact) {
	if len(wanted) == 0 {
		return
	}

	readable := readableFacts(fleet, wanted)
	networksKnown := NetworksKnown(fleet)

	services := joinServices(fleet, readable)
	joins := make([]joinFunc, len(readable))
	for i, definition := range readable {
		joins[i] = services
		if definition.prepare != nil {
			joins[i] = definition.prepare(fleet)
		}
	}

	var previous []models.Fact
	for _, host := range hosts {
		host.Facts = &models.Facts{}
		hasNetworks := networksKnown(host)

		known := make([]models.Fact, 0, len(readable))
		for i, definition := range readable {
			if (hasNetworks || !definition.usesNetworks) && joins[i](host, host.Facts) {
				known = append(known, definition.fact)
			}
		}

		// Nearly all hosts know the same facts, and can share the list.
		if !slices.Equal(known, previous) {
			previous = known
		}
		host.Facts.Known = previous
	}
}

// readableFacts drops the facts whose sources failed. A variable is whole or absent, so one kind of
// service that failed takes the others with it.
func readableFacts(fleet *models.Fleet, wanted []models.Fact) []definition {
	chosen := slice.Filter(definitions, func(d definition) bool { return slices.Contains(wanted, d.fact) })

	unread := map[string]bool{}
	for _, definition := range chosen {
		if !fleet.Has(definition.sources...) {
			unread[definition.variable] = true
		}
	}

	return slices.DeleteFunc(chosen, func(d definition) bool { return unread[d.variable] })
}

// NetworksKnown returns a test of whether all of a host's private addresses and networks were read.
func NetworksKnown(fleet *models.Fleet) func(*models.Host) bool {
	hasGap := map[string]bool{}
	for _, gap := range fleet.Gaps {
		if gap.Source == models.SourceIPAM || gap.Source == models.SourceVPC {
			hasGap[gap.MachineID] = true
		}
	}

	wereRead := fleet.Has(models.SourceIPAM, models.SourceVPC)

	return func(host *models.Host) bool {
		// A physical server's attachments are a listing of their own, which may be the one that failed.
		mayLackAttachments := host.Product != models.Instance && fleet.Outcome(models.Source(host.Product)) >= models.Failed

		return !mayLackAttachments && !hasGap[host.ID] && (wereRead || len(host.Connections) == 0)
	}
}
