package day2

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/facts"
	"scw-inventory/internal/models"
	"scw-inventory/internal/network"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/value"
)

// drainer is the module lb_drain. It may be killed at any point, so a record is written before the
// machine leaves a pool, and erased only once it is back.
type drainer struct {
	*task
	machine *machine
	records []models.DrainRecord // those that it had when the task began
}

// membership is one place of the machine in one pool.
type membership struct {
	models.DrainRecord
	poolMember
}

func drainOrRestore(t *task) error {
	found, err := t.findMachine()
	if err != nil {
		return err
	}
	machine, err := asMachine(found)
	if err != nil {
		return err
	}
	records, err := drainRecords(machine)
	if err != nil {
		return err
	}

	d := &drainer{task: t, machine: machine, records: records}
	if t.given.Text("state") == "drained" {
		return d.drain()
	}
	return d.restore()
}

// readHost joins the machine to its networks, as the inventory does.
func (d *drainer) readHost(sources ...models.Source) (*models.Host, *facts.PoolIndex, error) {
	product := models.Product(d.machine.resource.Product)
	result, err := providers.FetchMachine(d.ctx, d.client, product, d.machine.place, d.machine.id, sources...)
	if err != nil {
		return nil, nil, err
	}
	return network.Join(result.Fleet)[0], facts.NewPoolIndex(result.Fleet), nil
}

// currentPools returns each place that the machine has in a pool now, in any zone.
func (d *drainer) currentPools() ([]models.DrainRecord, error) {
	host, pools, err := d.readHost(models.SourceBalancers)
	if err != nil {
		return nil, fmt.Errorf("the pools of %s cannot be known: %w", d.machine.title(), err)
	}

	var current []models.DrainRecord
	for _, member := range pools.Of(host) {
		current = append(
			current,
			models.DrainRecord{Zone: member.Balancer.Zone, Addr: member.Addr, BackendID: member.Backend.ID},
		)
	}
	return current, nil
}

// readBackends warns of a backend that is gone, and leaves it out.
func (d *drainer) readBackends(records []models.DrainRecord) ([]membership, error) {
	var members []membership
	for _, record := range records {
		backend, err := asBackend(d.target(catalog.LBBackend, record.Zone, record.BackendID))
		if err == nil {
			err = backend.read()
		}

		switch {
		case backend.gone:
			d.warn("%s was in backend %s in %s, which no longer exists", d.machine.title(), record.BackendID, record.Zone)
		case err != nil:
			return nil, err
		default:
			members = append(members, membership{record, poolMember{backend: backend, address: record.Addr}})
		}
	}
	return members, nil
}

// report fills the result, and a diff of the pools that hold the machine. Call it before the change.
func (d *drainer) report(members []membership, endsPresent bool) {
	backends, before, after := value.List{}, value.List{}, value.List{}
	for _, member := range members {
		backends = append(backends, describeMember(member.DrainRecord, member.backend))

		line := value.String(member.address.String() + " in " + member.backend.title())
		if member.isPresent() {
			before = append(before, line)
		}
		if endsPresent {
			after = append(after, line)
		}
	}

	d.returned.Set("backends", backends)
	d.before = value.Map{{Key: "pools", Value: before}}
	d.after = value.Map{{Key: "pools", Value: after}}
}

func (d *drainer) drain() error {
	current, err := d.currentPools()
	if err != nil {
		return err
	}
	if len(current)+len(d.records) == 0 && isTrue(d.given, "required") {
		return fmt.Errorf("%s is in no load balancer's pool, and has no record of one; "+
			"if that is right, set required: false", d.machine.title())
	}

	unrecorded := slice.Filter(current, func(r models.DrainRecord) bool { return !slices.Contains(d.records, r) })
	members, err := d.readBackends(slices.Concat(d.records, unrecorded))
	if err != nil {
		return err
	}
	d.report(members, false)

	// An old record's address may be another machine's by now, so only the current pools are left.
	leaving := slices.DeleteFunc(members, func(m membership) bool { return !slices.Contains(current, m.DrainRecord) })
	for _, member := range leaving {
		if err := d.checkOthersServe(member.backend, current); err != nil {
			return err
		}
	}

	if err := writeRecords(d.machine, unrecorded); err != nil {
		return err
	}
	return d.leaveAll(leaving, current, unrecorded)
}

// leaveAll looks at each pool again after leaving it: hosts that leave side by side each saw another one stay.
func (d *drainer) leaveAll(leaving []membership, current, newRecords []models.DrainRecord) error {
	for i, member := range leaving {
		if _, err := member.leave(true); err != nil {
			return fmt.Errorf("%s may be out of some of its pools, and state: restored puts it back: %w", d.machine.title(), err)
		}
		if d.checkMode {
			continue
		}

		if err := d.checkOthersServe(member.backend, current); err != nil {
			return d.goBack(leaving[:i+1], newRecords, err)
		}
	}
	return nil
}

// checkOthersServe fails unless a backend has a healthy server that is not this machine.
func (d *drainer) checkOthersServe(backend *backend, own []models.DrainRecord) error {
	if isTrue(d.given, "force") {
		return nil
	}

	healthy, err := backend.healthyServers()
	if err != nil {
		return err
	}

	isOther := func(address netip.Addr) bool {
		return !slices.Contains(own, models.DrainRecord{Zone: backend.place, Addr: address, BackendID: backend.id})
	}
	if !slices.ContainsFunc(healthy, isOther) {
		return fmt.Errorf("without %s, %s has no healthy server; restore or mend its peers first, or set force: true",
			d.machine.title(), backend.title())
	}
	return nil
}

// goBack undoes a drain, and returns its cause.
func (d *drainer) goBack(left []membership, newRecords []models.DrainRecord, cause error) error {
	d.deadline = time.Now().Add(max(time.Until(d.deadline), time.Minute))

	var failures []error
	for _, member := range slices.Backward(left) {
		failures = append(failures, member.add())
	}
	if err := errors.Join(failures...); err != nil {
		return fmt.Errorf("%w\n%s could not go back, so that pool may be empty; run state: restored now: %w",
			cause, d.machine.title(), err)
	}

	return errors.Join(fmt.Errorf("%w; it has gone back", cause), eraseRecords(d.machine, tagsOf(newRecords)))
}
