package hostvars

import (
	"cmp"
	"maps"
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/value"
)

// A fact that is not known gives no variable, so that "unread" is never taken for "none".

func loadBalancers(in Input) value.Value {
	if !in.Facts.Has(models.FactLoadBalancers) {
		return nil
	}

	list := make(value.List, len(in.Facts.Pools))
	for i, member := range in.Facts.Pools {
		list[i] = value.Map{
			{Key: "address", Value: value.String(member.Addr.String())},
			{Key: "backend_id", Value: value.String(member.Backend.ID)},
			{Key: "backend_name", Value: value.String(member.Backend.Name)},
			{Key: "id", Value: value.String(member.Balancer.ID)},
			{Key: "name", Value: value.String(member.Balancer.Name)},
			{Key: "port", Value: value.Int(member.Backend.Port)},
			{Key: "zone", Value: value.String(member.Balancer.Zone)},
		}
	}

	return list
}

func firewall(in Input) value.Value {
	if !in.Facts.Has(models.FactFirewall) {
		return nil
	}

	var open, forwarded value.List
	for _, ports := range in.Facts.Firewall.Open {
		open = append(open, value.String(ports.String()))
	}

	for _, port := range in.Facts.Firewall.Forwarded {
		var address value.Value = value.Null{}
		if port.Gateway.Addr.IsValid() {
			address = value.String(port.Gateway.Addr.String())
		}

		forwarded = append(forwarded, value.Map{
			{Key: "address", Value: address},
			{Key: "port", Value: value.Int(port.PublicPort)},
			{Key: "private_port", Value: value.Int(port.PrivatePort)},
			{Key: "protocol", Value: value.String(port.Protocol)},
		})
	}

	return value.Map{
		{Key: "forwarded_ports", Value: forwarded},
		{Key: "open_ports", Value: open},
		{Key: "security_group_id", Value: orNull(in.SecurityGroupID)},
	}
}

func services(in Input) value.Value {
	if in.Facts == nil || in.Facts.Services == nil {
		return nil
	}

	var kinds value.Map
	for _, kind := range slices.Sorted(maps.Keys(in.Facts.Services.ByKind)) {
		byName := value.Map{}
		for _, service := range in.Facts.Services.ByKind[kind] {
			byName = append(byName, value.Entry{Key: service.Name, Value: serviceValue(service)})
		}

		kinds = append(kinds, value.Entry{Key: string(kind), Value: byName})
	}

	return kinds
}

func serviceValue(service models.HostService) value.Map {
	addresses := make(value.List, len(service.Addresses))
	for i, address := range service.Addresses {
		addresses[i] = value.String(address.String())
	}

	var port value.Value = value.Null{}
	if service.Port != 0 {
		port = value.Int(service.Port)
	}

	return value.Map{
		{Key: "addresses", Value: addresses},
		{Key: "host", Value: value.String(service.Host)},
		{Key: "id", Value: value.String(service.ID)},
		{Key: "port", Value: port},
	}
}

func volumes(in Input) value.Value {
	switch {
	case !in.Facts.Has(models.FactVolumes):
		return nil
	case in.Product != models.Instance:
		return value.Null{}
	}

	list := make(value.List, len(in.Facts.Volumes))
	for i, volume := range in.Facts.Volumes {
		list[i] = value.Map{
			{Key: "id", Value: value.String(volume.ID)},
			{Key: "name", Value: value.String(volume.Name)},
			{Key: "root", Value: value.Bool(volume.IsRoot)},
			{Key: "size", Value: value.Int(volume.Size)},
			{Key: "type", Value: value.String(volume.Type)},
		}
	}

	return list
}

func serverType(in Input) value.Value {
	switch {
	case !in.Facts.Has(models.FactTypes):
		return nil
	case in.Facts.Type == nil:
		return value.Null{}
	}

	var price value.Value = value.Null{}
	if in.Facts.Type.HourlyPrice != nil {
		price = value.Float(*in.Facts.Type.HourlyPrice)
	}

	return value.Map{
		{Key: "cpus", Value: value.Int(in.Facts.Type.CPUs)},
		{Key: "gpus", Value: value.Int(in.Facts.Type.GPUs)},
		{Key: "hourly_price", Value: price},
		{Key: "ram", Value: value.Int(in.Facts.Type.RAM)},
	}
}

func lifecycle(in Input) value.Value {
	if !in.Facts.Has(models.FactLifecycle) {
		return nil
	}

	var maintenances value.Value = value.Null{}
	if in.Product == models.Instance {
		maintenances = maintenanceList(in.Extras.Maintenances)
	}

	return value.Map{
		{Key: "created_at", Value: orNull(string(in.Extras.Created))},
		{Key: "end_of_service", Value: flagValue(in.Extras.EndOfService)},
		{Key: "maintenances", Value: maintenances},
		{Key: "protected", Value: flagValue(in.Extras.Protected)},
	}
}

func maintenanceList(maintenances []models.Maintenance) value.List {
	byDate := func(a, b models.Maintenance) int {
		return cmp.Or(a.Start.Time().Compare(b.Start.Time()), cmp.Compare(a.Reason, b.Reason))
	}

	var list value.List
	for _, maintenance := range slices.SortedFunc(slices.Values(maintenances), byDate) {
		list = append(list, value.Map{
			{Key: "reason", Value: value.String(maintenance.Reason)},
			{Key: "start_date", Value: orNull(string(maintenance.Start))},
		})
	}

	return list
}

func flagValue(flag models.Flag) value.Value {
	if !flag.Known {
		return value.Null{}
	}

	return value.Bool(flag.On)
}
