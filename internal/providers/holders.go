package providers

import (
	"cmp"
	"context"
	"errors"
	"net/netip"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

// FindHolders looks for what has an address, in every zone and project: an alert does not keep to the config's.
// fleet is the machines that were read. A listing that could not be read is among the failures.
func FindHolders(
	ctx context.Context, plan Plan, fleet *models.Fleet, address netip.Addr,
) (holders []models.Holder, failures []Failure, err error) {
	for _, account := range plan.Accounts {
		search := holderSearch{ctx: ctx, session: newSession(plan, account), address: address}
		found, err := search.run(fleet)

		failed, fatal := splitFailures(err, "", account.Profile)
		if fatal != nil {
			return nil, nil, fatal
		}

		holders = append(holders, found...)
		failures = append(failures, failed...)
	}

	sortFailures(failures)

	// Of two sightings of one resource the first stays, and the searches that know its name come first.
	slices.SortStableFunc(holders, func(a, b models.Holder) int { return cmp.Compare(a.ID, b.ID) })

	return slices.CompactFunc(holders, func(a, b models.Holder) bool { return a.ID == b.ID }), failures, nil
}

// holderSearch is the search of one account for one address.
type holderSearch struct {
	ctx     context.Context
	session *session
	address netip.Addr
}

type lookFunc func() ([]models.Holder, error)

func (h holderSearch) run(fleet *models.Fleet) ([]models.Holder, error) {
	looks := h.amongDatabases()
	if !h.address.IsPrivate() {
		looks = append(looks, h.amongReservedIPs()...)
		looks = append(looks, h.amongGateways())
	}

	found, listErr := lookAll(looks)

	// A Private Network may use a public range too.
	if h.address.IsPrivate() || len(found) == 0 {
		leased, err := h.amongLeases(fleet)
		found = append(found, leased...)
		listErr = errors.Join(listErr, err)
	}

	described, err := mapParallel(slices.Values(found), h.describe)

	return described, errors.Join(listErr, err)
}

func lookAll(looks []lookFunc) ([]models.Holder, error) {
	found, err := mapParallel(slices.Values(looks), func(look lookFunc) ([]models.Holder, error) { return look() })

	return slices.Concat(found...), err
}

// lookIn lists a resource wherever it is offered. holderOf tells whether an item has the address.
func lookIn[T scwapi.Item](
	h holderSearch, resource *catalog.Resource, holderOf func(T) (models.Holder, bool),
) lookFunc {
	places := resource.API.Places
	if !resource.API.Regional {
		places = sortedSet(slices.Concat(places, h.session.plan.Zones))
	}

	return func() ([]models.Holder, error) {
		found, err := mapParallel(slices.Values(places), func(place string) ([]models.Holder, error) {
			q := queryIn(resource, place)
			if resource == catalog.Gateway {
				q = gatewaysIn(place)
			}

			listed, err := listIfOffered[T](h.ctx, h.session, q)

			var holders []models.Holder
			for _, item := range listed {
				if holder, hasAddress := holderOf(item); hasAddress {
					holder.Place = place
					holders = append(holders, holder)
				}
			}

			return holders, err
		})

		return slices.Concat(found...), err
	}
}

// amongDatabases is needed for a private address too: IPAM does not know an endpoint that was set by hand.
func (h holderSearch) amongDatabases() []lookFunc {
	look := func(resource *catalog.Resource, kind string) lookFunc {
		return lookIn(h, resource, func(d database) (models.Holder, bool) {
			return models.Holder{Kind: kind, ID: d.ID, Name: d.Name}, slices.Contains(d.addresses(), h.address)
		})
	}

	// A MongoDB's endpoints have DNS names and no address.
	return []lookFunc{look(catalog.RDBInstance, rdbKind), look(catalog.RedisCluster, redisKind)}
}

func (h holderSearch) amongGateways() lookFunc {
	return lookIn(h, catalog.Gateway, func(g gateway) (models.Holder, bool) {
		return models.Holder{Kind: gatewayKind, ID: g.ID, Name: g.Name}, parseAddress(g.IPv4.Address) == h.address
	})
}

func (h holderSearch) amongReservedIPs() []lookFunc {
	look := func(resource *catalog.Resource, kind string) lookFunc {
		return lookIn(h, resource, func(ip heldIP) (models.Holder, bool) {
			return ip.toHolder(kind), parseRange(cmp.Or(ip.Prefix, ip.Address, ip.IPAddress)).Contains(h.address)
		})
	}

	return []lookFunc{
		look(catalog.InstanceIP, "reserved Instance IP"),
		look(catalog.FlexibleIP, "flexible IP"),
		look(catalog.LBIP, "reserved load balancer IP"),
		look(catalog.GatewayIP, "reserved gateway IP"),
	}
}

func (h holderSearch) amongLeases(fleet *models.Fleet) ([]models.Holder, error) {
	look := lookIn(h, catalog.IPAMIP, func(lease heldLease) (models.Holder, bool) {
		return lease.toHolder(), parseAddress(lease.Address) == h.address
	})

	found, err := look()
	if err != nil || len(found) > 0 {
		return found, err
	}

	// Asked with no project, IPAM may give a key that lacks the permission an empty list. The probe names a project.
	alone := Plan{Accounts: []Account{h.session.account}}

	return nil, blame(catalog.IPAMIP, probe(h.ctx, alone, fleet, sourceNamed(models.SourceIPAM)))
}

// describe completes a holder. With an error, the holder keeps what was known of it.
func (h holderSearch) describe(holder models.Holder) (models.Holder, error) {
	zones := h.session.plan.zonesOf(holder.Place)
	if len(zones) == 0 {
		zones = []string{holder.Place} // the place is a zone already
	}

	switch holder.Kind {
	case balancerKind:
		return h.describeBalancer(holder, zones)
	case gatewayKind:
		return h.describeGateway(holder, zones)
	case rdbKind:
		return h.nameDatabase(holder, catalog.RDBInstance)
	case mongoDBKind:
		return h.nameDatabase(holder, catalog.MongoDBInstance)
	}

	return holder, nil
}

func (h holderSearch) describeBalancer(holder models.Holder, zones []string) (models.Holder, error) {
	fleet, err := gather(slices.Values(zones), func(zone string) (models.Fleet, error) {
		listed, err := listIfOffered[owned](h.ctx, h.session, queryIn(catalog.LB, zone))
		index := slices.IndexFunc(listed, func(lb owned) bool { return lb.ID == holder.ID })
		if index < 0 {
			return models.Fleet{}, err
		}

		// Only one zone has the id, so only one goroutine writes.
		holder.Name = listed[index].Name
		holder.Place = zone

		return readBalancer(h.ctx, h.session, zone, listed[index])
	})

	if len(fleet.Balancers) > 0 {
		holder.Balancer = &fleet.Balancers[0]
	}

	return holder, err
}

func (h holderSearch) describeGateway(holder models.Holder, zones []string) (models.Holder, error) {
	// IPAM knows a gateway by the id of its link to the network.
	isLink := func(link gatewayLink) bool { return link.ID == holder.ID }
	isHolder := func(g gateway) bool { return g.ID == holder.ID || slices.ContainsFunc(g.Links, isLink) }

	fleet, err := gather(slices.Values(zones), func(zone string) (models.Fleet, error) {
		listed, err := listIfOffered[gateway](h.ctx, h.session, gatewaysIn(zone))
		index := slices.IndexFunc(listed, isHolder)
		if index < 0 {
			return models.Fleet{}, err
		}

		return models.Fleet{Gateways: []models.Gateway{listed[index].toModel(zone)}}, nil
	})

	if len(fleet.Gateways) > 0 {
		holder.Gateway = &fleet.Gateways[0]
		holder.ID = holder.Gateway.ID
		holder.Name = holder.Gateway.Name
		holder.Place = holder.Gateway.Zone
	}

	return holder, err
}

// nameDatabase is for a database that IPAM found: IPAM gives the name of one of its nodes.
func (h holderSearch) nameDatabase(holder models.Holder, resource *catalog.Resource) (models.Holder, error) {
	if holder.SubnetID == "" {
		return holder, nil
	}

	database, err := get[owned](h.ctx, h.session, resource, holder.Place, holder.ID)
	holder.Name = cmp.Or(database.Name, holder.Name)

	return holder, err
}
