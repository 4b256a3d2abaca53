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

// restore reads only the recorded balancers, so that a failure in an unrelated zone cannot hold the machine out.
func (d *drainer) restore() error {
	d.reportBackends(nil, nil)
	d.reportDiff(nil, nil, false)
	if !d.found.IsRecorded() && !d.checkMode {
		return d.restoreUnrecorded()
	}

	host, pools, err := d.machine.readHost()
	if err != nil {
		return err
	}
	d.reportMachine(host)

	if !d.found.IsRecorded() {
		return d.restoreUnrecorded()
	}
	if d.staysHeld() {
		return nil
	}

	if err := d.rejoin(host, pools); err != nil {
		return fmt.Errorf("%w\n%s keeps its record, so this can be run again", err, d.machine.title())
	}

	tags := tagsOf(d.found.Records)
	if d.found.Held {
		tags = append(tags, models.HoldTag)
	}
	return d.machine.removeDrainTags(tags)
}

// staysHeld tells whether the task must leave a hold alone, and then warns.
func (d *drainer) staysHeld() bool {
	if !d.found.Held || isTrue(d.given, "end_hold") {
		return false
	}

	d.warn("%s is held, so it stays out of its pools", d.machine.title())
	return true
}

// restoreUnrecorded has no pool to go back to. A hold shows that the tags were not replaced.
func (d *drainer) restoreUnrecorded() error {
	switch {
	case d.staysHeld():
		return nil
	case d.found.Held:
		return d.machine.removeDrainTags([]string{models.HoldTag})
	case !isTrue(d.given, "required"):
		return nil
	}

	current, err := d.machine.pools()
	if err != nil || len(current) > 0 {
		return err
	}
	return fmt.Errorf("%s is in no load balancer's pool, and has no record of one. If it was drained and its tags "+
		"were then replaced, put it back with lb_backend_server; if it belongs in none, set required: false",
		d.machine.title())
}

// rejoin goes on after a failure: one pool must not keep the machine out of the others.
func (d *drainer) rejoin(host *models.Host, pools *facts.PoolIndex) error {
	var failures []error
	var returning []membership
	for _, record := range d.found.Records {
		members, err := d.readMemberships(record)
		if len(members) > 0 {
			err = d.checkStillOwn(members[0], host, pools)
		}
		if err == nil {
			returning = append(returning, members...)
		}
		failures = append(failures, err)
	}
	d.reportBackends(returning, nil)
	d.reportDiff(returning, returning, false)

	var back []membership
	for _, member := range returning {
		err := member.add()
		if err == nil {
			back = append(back, member)
		}
		failures = append(failures, err)
	}

	failures = append(failures, awaitAllApplied(back), d.awaitAllHealthy(back))
	if err := errors.Join(failures...); err != nil || d.checkMode {
		return err
	}
	return checkStillPresent(back)
}

// checkStillOwn refuses an address that would lead the balancer to another machine, or to none.
func (d *drainer) checkStillOwn(member membership, host *models.Host, pools *facts.PoolIndex) error {
	isOwn, err := d.isOwnAddress(member, host, pools)
	if err != nil || isOwn {
		return err
	}

	return fmt.Errorf("%s no longer has the address %s that %s knew it by, so that is not put back; "+
		"add its new address with lb_backend_server, then remove the tag %s",
		d.machine.title(), member.address, member.backend.title(), member.record.Tag())
}

func (d *drainer) isOwnAddress(member membership, host *models.Host, pools *facts.PoolIndex) (bool, error) {
	candidates := slice.Filter(host.Addresses, func(a models.Address) bool { return a.Addr == member.address })
	if len(candidates) == 0 && host.Product == models.ElasticMetal {
		_, flexible, err := d.machine.readHost(models.SourceFlexibleIPs)
		return err == nil && flexible.HasFlexibleIP(host, member.address), err
	}

	balancer := &models.Balancer{}
	if slices.ContainsFunc(candidates, func(address models.Address) bool { return address.Via != nil }) {
		listing := catalog.LBPrivateNetwork.Listing(member.record.Zone, member.backend.Balancer.ID)
		links, err := scwapi.ListRows[balancerLink](d.ctx, d.client, listing)
		if err != nil {
			return false, withPermissionHint(catalog.LB.WritePermission(), err)
		}
		for _, link := range links {
			balancer.Links = append(balancer.Links, models.BalancerLink{NetworkID: link.NetworkID})
		}
	}

	reaches := func(address models.Address) bool { return pools.Reaches(balancer, address) }
	return slices.ContainsFunc(candidates, reaches), nil
}

// balancerLink is a balancer's attachment to a Private Network.
type balancerLink struct {
	NetworkID string `json:"private_network_id"`
}

// checkStillPresent keeps the record of a machine that another run drained during the wait.
func checkStillPresent(members []membership) error {
	for _, member := range members {
		if err := member.backend.read(); err != nil {
			return err
		}
		if !member.isPresent() {
			return fmt.Errorf("%s was put back in %s, and has been taken out again", member.address, member.backend.title())
		}
	}
	return nil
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
