package providers

import (
	"context"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
)

// source is a part of the API. The fetch, the advice after a 403 and --doctor all walk the table of them.
type source struct {
	name models.Source
	// resource gives the permission that it needs, and what --doctor asks for to try that permission.
	resource *catalog.Resource
	// alsoReads is what an audit source reads of other products, for the manual's list of permissions.
	alsoReads []*catalog.Resource
	// read returns the source's part of the fleet: with an error, as much of it as could be read.
	read func(context.Context, *session) (models.Fleet, error)

	// wanted tells whether a scope needs it. When nil, it is read only if Scope.Sources names it.
	wanted func(Scope) bool
	needs  []models.Source // the sources that it awaits, besides the products

	key     string // the config key that turns it on, for those that --doctor always shows
	without string // how to do without it
	risk    string // what a partial inventory risks without it
}

const (
	withoutNetworks = "keep to public addresses with: private_networks: false"
	addressMayMove  = "without it, ansible_host may move to another address"
)

var sources = slices.Concat(inventorySources, surroundingSources, auditSources)

var inventorySources = []source{
	productSource(instances),
	productSource(metalServers),
	productSource(appleServers),
	productSource(dediboxServers),
	{
		name: models.SourceIPAM, resource: catalog.IPAMIP, read: readLeases,
		wanted: func(s Scope) bool { return s.PrivateNetworks }, needs: []models.Source{models.SourceVPC},
		key: "private_networks", without: withoutNetworks, risk: addressMayMove,
	},
	{
		name: models.SourceVPC, resource: catalog.PrivateNetwork, read: readNetworks,
		wanted: func(s Scope) bool { return s.PrivateNetworks },
		key:    "private_networks", without: withoutNetworks, risk: addressMayMove,
	},
	{
		name: models.SourceGateways, resource: catalog.Gateway, read: readGateways,
		wanted: func(s Scope) bool { return s.Gateways },
		key:    "bastion", without: "do without it: bastion: false, and no firewall among the facts",
	},
	{
		name: models.SourceHostKeys, resource: catalog.InstanceServer, read: readHostKeys,
		wanted:  func(s Scope) bool { return s.HostKeys },
		without: "do without it: host_keys: by_id", risk: "without its keys, ssh to an Instance is refused",
	},
	{
		name: models.SourceProjects, resource: catalog.Project, read: readProjects,
		wanted:  func(s Scope) bool { return s.ProjectNames },
		without: "use project ids, not names",
	},
	{
		name: models.SourceBalancers, resource: catalog.LB, read: readBalancers,
		without: withoutFact("load_balancers and services.lb"),
	},
	{
		name: models.SourceBalancerAddresses, resource: catalog.IPAMIP, read: readBalancerAddresses,
		needs:   []models.Source{models.SourceBalancers},
		without: withoutFact("services.lb"),
	},
	{
		name: models.SourceSecurityGroups, resource: catalog.SecurityGroup, read: readSecurityGroups,
		without: withoutFact("firewall"),
	},
	{
		name: models.SourceForwards, resource: catalog.PATRule, read: readForwards,
		needs:   []models.Source{models.SourceGateways},
		without: withoutFact("firewall"),
	},
	{name: models.SourceRDB, resource: catalog.RDBInstance, read: readRDB, without: withoutFact("services.rdb")},
	{name: models.SourceRedis, resource: catalog.RedisCluster, read: readRedis, without: withoutFact("services.redis")},
	{
		name: models.SourceMongoDB, resource: catalog.MongoDBInstance, read: readMongoDB,
		without: withoutFact("services.mongodb"),
	},
	{name: models.SourceVolumes, resource: catalog.BlockVolume, read: readVolumes, without: withoutFact("volumes")},
	{
		name: models.SourceServerTypes, resource: catalog.InstanceServerType, read: readServerTypes,
		without: withoutFact("types"),
	},
}

func withoutFact(fact string) string {
	return "leave " + fact + " out of facts (an expression, a group axis or a column that uses a fact asks for it too)"
}

func sourceNamed(name models.Source) source {
	return sources[slices.IndexFunc(sources, func(s source) bool { return s.name == name })]
}

// wantedSources returns the sources that a scope needs, with those that they await, in the table's order.
func wantedSources(scope Scope) []source {
	names := slices.Clone(scope.Sources)
	for _, source := range sources {
		if source.wanted != nil && source.wanted(scope) {
			names = append(names, source.name)
		}
	}

	for i := 0; i < len(names); i++ {
		names = append(names, sourceNamed(names[i]).needs...)
	}

	return slice.Filter(sources, func(s source) bool { return slices.Contains(names, s.name) })
}

// SourcesOf names the sources that a fetch of this scope reads.
func SourcesOf(scope Scope) []models.Source {
	var names []models.Source
	for _, source := range wantedSources(scope) {
		names = append(names, source.name)
	}

	return names
}
