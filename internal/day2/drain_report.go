package day2

import (
	"net/netip"

	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/value"
)

// reportMachine gives, in check mode, what the role needs to know and a cached inventory may have wrong.
func (d *drainer) reportMachine(host *models.Host) {
	if !d.checkMode {
		return
	}

	addresses := value.List{}
	for _, address := range host.Addresses {
		addresses = append(addresses, value.String(address.Addr.String()))
	}

	d.returned.Set("machine", value.Map{
		{Key: "state", Value: value.String(host.State)},
		{Key: "addresses", Value: addresses},
		{Key: "drained", Value: value.Bool(d.found.IsRecorded())},
		{Key: "held", Value: value.Bool(d.found.Held)},
		{Key: "kapsule", Value: value.Bool(d.machine.isKapsuleNode())},
	})
}

func (d *drainer) reportBackends(members []membership, healthy healthyServers) {
	backends := value.List{}
	for _, member := range members {
		backend := member.backend
		described := value.Map{
			{Key: "id", Value: value.String(backend.Balancer.ID)},
			{Key: "name", Value: value.String(backend.Balancer.Name)},
			{Key: "zone", Value: value.String(member.record.Zone)},
			{Key: "backend_id", Value: value.String(member.record.BackendID)},
			{Key: "backend_name", Value: value.String(backend.Name)},
			{Key: "address", Value: value.String(member.address.String())},
			{Key: "port", Value: value.Int(backend.Port)},
		}

		if addresses, isLeaving := healthy[member.record]; isLeaving && d.checkMode {
			described.Set("healthy", addressList(addresses))
		}
		backends = append(backends, described)
	}
	d.returned.Set("backends", backends)
}

func addressList(addresses []netip.Addr) value.List {
	list := make(value.List, len(addresses))
	for i, address := range addresses {
		list[i] = value.String(address.String())
	}
	return list
}

// reportDiff shows the pools that hold the machine, and a hold that begins or ends. Call it before the change.
func (d *drainer) reportDiff(members, after []membership, endsHeld bool) {
	before := slice.Filter(members, membership.isPresent)
	d.before = value.Map{{Key: "pools", Value: poolLines(before)}}
	d.after = value.Map{{Key: "pools", Value: poolLines(after)}}

	if endsHeld != d.found.Held {
		d.before.Set("held", value.Bool(d.found.Held))
		d.after.Set("held", value.Bool(endsHeld))
	}
}

func poolLines(members []membership) value.List {
	lines := make(value.List, len(members))
	for i, member := range members {
		lines[i] = value.String(member.address.String() + " in " + member.backend.title())
	}
	return lines
}
