package day2

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/facts"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/slice"
)

// restore reads only the recorded balancers, so that a zone which has nothing to do with it cannot hold it up.
func (d *drainer) restore() error {
	if len(d.records) == 0 {
		d.report(nil, true)
		return d.checkInAPool()
	}

	host, pools, err := d.readHost()
	if err != nil {
		return err
	}

	// One pool's failure must not keep the machine out of the others.
	var failures []error
	var returning []membership
	for _, record := range d.records {
		members, err := d.readBackends([]models.DrainRecord{record})
		if len(members) > 0 {
			err = d.checkStillOwn(members[0], host, pools)
		}
		if err == nil {
			returning = append(returning, members...)
		}
		failures = append(failures, err)
	}
	d.report(returning, true)

	var back []membership
	for _, member := range returning {
		err := member.add()
		if err == nil {
			back = append(back, member)
		}
		failures = append(failures, err)
	}

	failures = append(failures, d.awaitAllHealthy(back))
	if err := errors.Join(failures...); err != nil {
		return fmt.Errorf("%w\n%s keeps its record, so this can be run again", err, d.machine.title())
	}
	return eraseRecords(d.machine, tagsOf(d.records))
}

func (d *drainer) checkInAPool() error {
	if !isTrue(d.given, "required") {
		return nil
	}

	current, err := d.currentPools()
	if err != nil || len(current) > 0 {
		return err
	}
	return fmt.Errorf("%s is in no load balancer's pool, and has no record of one. If it was drained and its tags "+
		"were then replaced, put it back with lb_backend_server; if it belongs in none, set required: false", d.machine.title())
}

// checkStillOwn refuses an address that would lead the balancer to another machine, or to none.
func (d *drainer) checkStillOwn(member membership, host *models.Host, pools *facts.PoolIndex) error {
	candidates := slice.Filter(host.Addresses, func(a models.Address) bool { return a.Addr == member.address })
	isPrivate := func(address models.Address) bool { return address.Via != nil }

	balancer := &models.Balancer{}
	if slices.ContainsFunc(candidates, isPrivate) {
		listing := catalog.LBPrivateNetwork.Listing(member.Zone, member.backend.Balancer.ID)
		links, err := scwapi.ListRows[listedItem](d.ctx, d.client, listing)
		if err != nil {
			return withPermissionHint(catalog.LB.WritePermission(), err)
		}
		for _, link := range links {
			balancer.Links = append(balancer.Links, models.BalancerLink{NetworkID: link.Text("private_network_id")})
		}
	}

	if slices.ContainsFunc(candidates, func(address models.Address) bool { return pools.Reaches(balancer, address) }) {
		return nil
	}
	return fmt.Errorf("%s no longer has the address %s that %s knew it by, so that is not put back; "+
		"add its new address with lb_backend_server, then remove the tag %s",
		d.machine.title(), member.address, member.backend.title(), member.Tag())
}

func (d *drainer) awaitAllHealthy(members []membership) error {
	if d.checkMode || !isTrue(d.given, "wait_healthy") {
		return nil
	}

	started := time.Now()
	var failures []error
	for _, member := range members {
		deadline := d.deadline
		if !d.has("wait_timeout") {
			deadline = started.Add(member.backend.timeToBeHealthy())
		}
		failures = append(failures, member.awaitHealthy(deadline))
	}
	return errors.Join(failures...)
}
