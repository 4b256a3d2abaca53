package day2

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// drainer is the module lb_drain. The task may be killed at any point, so a record is written before the
// machine leaves a pool, and erased only once the machine is back.
type drainer struct {
	*task
	machine *machine
	found   models.Drain // what the machine's tags said when the task began
}

// membership is one place of the machine in one pool.
type membership struct {
	record models.DrainRecord
	poolMember
}

// healthyServers holds the healthy addresses of each pool that the machine is in.
type healthyServers map[models.DrainRecord][]netip.Addr

func drainOrRestore(t *task) error {
	server, err := t.findMachine()
	if err != nil {
		return err
	}
	machine, err := asMachine(server)
	if err != nil {
		return err
	}

	d := &drainer{task: t, machine: machine, found: models.DrainOf(machine.Tags)}
	if len(d.found.Malformed) > 0 {
		return fmt.Errorf("%s has the tag %s, which is not a record that lb_drain wrote; "+
			"see that the machine is in its pools, then remove that tag", machine, text.Quote(d.found.Malformed[0]))
	}

	state := t.given.Text("state")
	if state == "restored" {
		return d.restore()
	}
	return d.drain(state == "held")
}

func (d *drainer) drain(holds bool) error {
	if d.machine.isKapsuleNode() && !isTrue(d.given, "force") {
		return fmt.Errorf("%s is a Kapsule node, and its cluster manages its pools; "+
			"use k8s_node_reboot_action or k8s_node_replace_action, or set force: true", d.machine.title())
	}

	host, pools, err := d.machine.readHostAndPools()
	if err != nil {
		return err
	}
	current := recordsOf(pools)
	if len(current)+len(d.found.Records) == 0 && isTrue(d.given, "required") {
		return fmt.Errorf("%s is in no load balancer's pool, and has no record of one; "+
			"if that is right, set required: false", d.machine.title())
	}

	unrecorded := slice.Filter(current, func(r models.DrainRecord) bool { return !slices.Contains(d.found.Records, r) })
	members, err := d.readMemberships(slices.Concat(d.found.Records, unrecorded)...)
	if err != nil {
		return err
	}

	// An old record's address may be another machine's by now, so only the current pools are left.
	leaving := slice.Filter(members, func(m membership) bool { return slices.Contains(current, m.record) })
	healthy, err := d.checkPoolsCanSpare(leaving, current)
	if err != nil {
		return err
	}
	d.reportMachine(host)
	d.reportBackends(members, healthy)
	d.reportDiff(members, nil, holds || d.found.Held)

	newTags := tagsOf(unrecorded)
	if holds && !d.found.Held {
		newTags = append(newTags, models.HoldTag)
	}
	if err := d.machine.addDrainTags(newTags); err != nil {
		return err
	}
	if err := d.leaveAll(leaving, current, newTags); err != nil || d.checkMode {
		return err
	}

	// A restore that ran beside this drain may have erased the records that this drain found.
	if err := d.machine.addDrainTags(tagsOf(current)); err != nil {
		return err
	}
	return awaitAllApplied(members)
}

// minHealthy is how many healthy servers each pool must keep.
func (d *drainer) minHealthy() int {
	if isTrue(d.given, "force") {
		return 0
	}
	return d.number("min_healthy")
}

// checkPoolsCanSpare refuses a drain that leaves a pool short. It returns the healthy servers that it read.
func (d *drainer) checkPoolsCanSpare(leaving []membership, own []models.DrainRecord) (healthyServers, error) {
	if d.minHealthy() == 0 && !d.checkMode {
		return nil, nil
	}

	byRecord := healthyServers{}
	for _, member := range leaving {
		healthy, err := member.backend.healthyServers()
		if err != nil {
			return nil, err
		}
		if err := d.checkEnoughStay(member.backend, healthy, own); err != nil {
			return nil, err
		}
		byRecord[member.record] = healthy
	}
	return byRecord, nil
}

// checkEnoughStay counts a backend's healthy servers, less the machine's own addresses.
func (d *drainer) checkEnoughStay(backend *backend, healthy []netip.Addr, own []models.DrainRecord) error {
	staying := slice.Filter(healthy, func(address netip.Addr) bool {
		return !slices.Contains(own, models.DrainRecord{Zone: backend.place, Addr: address, BackendID: backend.id})
	})
	if len(staying) >= d.minHealthy() {
		return nil
	}

	shortage := "no healthy server"
	if len(staying) > 0 {
		shortage = fmt.Sprintf("only %d of the %d healthy servers that it must keep", len(staying), d.minHealthy())
	}
	return fmt.Errorf("without %s, %s has %s; put back or mend its other servers first, or lower min_healthy",
		d.machine.title(), backend.title(), shortage)
}

// leaveAll looks at each pool again after leaving it: hosts that leave side by side each saw another host stay.
func (d *drainer) leaveAll(leaving []membership, own []models.DrainRecord, newTags []string) error {
	for i, member := range leaving {
		if _, err := member.leave(true); err != nil {
			return fmt.Errorf("%s may be out of some of its pools, and lb_drain with state=restored puts it back: %w",
				d.machine.title(), err)
		}
		if d.checkMode {
			continue
		}

		if _, err := d.checkPoolsCanSpare([]membership{member}, own); err != nil {
			return d.goBack(leaving[:i+1], newTags, err)
		}
	}
	return nil
}

// goBack undoes a drain, and returns its cause.
func (d *drainer) goBack(left []membership, newTags []string, cause error) error {
	d.deadline = time.Now().Add(max(time.Until(d.deadline), time.Minute))

	var failures []error
	for _, member := range slices.Backward(left) {
		failures = append(failures, member.add())
	}
	if err := errors.Join(failures...); err != nil {
		return fmt.Errorf("%w\n%s could not go back, so that pool may be empty; run lb_drain with state=restored now: %w",
			cause, d.machine.title(), err)
	}

	return errors.Join(fmt.Errorf("%w; it has gone back", cause), d.machine.removeDrainTags(newTags))
}

// awaitAllApplied comes last, so that no wait delays the look at a pool that may be empty.
func awaitAllApplied(members []membership) error {
	for _, member := range members {
		if err := member.backend.awaitApplied(); err != nil {
			return err
		}
	}
	return nil
}
