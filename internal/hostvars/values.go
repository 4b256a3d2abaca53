package hostvars

import (
	"scw-inventory/internal/address"
	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/models"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/value"
)

func ansibleHost(in Input) value.Value {
	if in.Address == nil {
		return nil
	}
	return value.String(in.Address.Addr.String())
}

func addressSource(in Input) value.Value {
	if in.Address == nil {
		return value.String("none")
	}
	return value.String(in.Address.Family())
}

func sshArguments(in Input) value.Value {
	if !in.Jump.Found() {
		return nil
	}

	arguments := in.Jump.Hop().Argument()
	if in.HostKeyAlias {
		arguments += " -o HostKeyAlias=" + openssh.Alias(in.ID)
	}
	return value.String(arguments)
}

func bastion(in Input) value.Value {
	switch {
	case in.Jump.JumpHost != nil:
		return jumpHost(in.Jump.JumpHost)
	case in.Jump.Gateway == nil:
		return nil
	}

	gateway := in.Jump.Gateway
	return value.Map{
		{Key: "address", Value: value.String(gateway.Addr.String())},
		{Key: "id", Value: value.String(gateway.ID)},
		{Key: "name", Value: value.String(gateway.Name)},
		{Key: "port", Value: value.Int(gateway.BastionPort)},
	}
}

func jumpHost(jump *address.JumpHost) value.Value {
	entries := value.Map{
		{Key: "address", Value: value.String(jump.Address.Addr.String())},
		{Key: hostkey.OfJumpHost.Method, Value: jump.Key.MethodValue()},
		{Key: hostkey.OfJumpHost.Keys, Value: jump.Key.KeysValue()},
		{Key: "id", Value: value.String(jump.Host.ID)},
		{Key: "name", Value: value.String(jump.Host.Name)},
		{Key: "port", Value: value.Int(jump.Port)},
	}
	return slice.Filter(entries, func(entry value.Entry) bool { return entry.Value != nil })
}

func productDetails(product models.Product) func(Input) value.Value {
	return func(in Input) value.Value {
		if in.Product != product {
			return nil
		}

		all := make(value.Map, len(in.Details))
		for i, detail := range in.Details {
			all[i] = value.Entry{Key: detail.Name, Value: orNull(detail.Value)}
		}
		return all
	}
}

func kapsule(in Input) value.Value {
	node, isNode := in.Kapsule()
	if !isNode {
		return nil
	}
	return value.Map{
		{Key: "cluster_id", Value: value.String(node.ClusterID)},
		{Key: "node_id", Value: orNull(node.NodeID)},
		{Key: "pool_id", Value: orNull(node.PoolID)},
		{Key: "pool_name", Value: orNull(node.PoolName)},
	}
}

func labels(in Input) value.Value {
	all := make(value.Map, 0, len(in.Tags))
	for _, label := range in.Labels() {
		if !models.IsUnsafeKey(label.Key) {
			all = append(all, value.Entry{Key: label.Key, Value: value.String(label.Value)})
		}
	}
	return all
}

func addressesOf(wanted models.Family) func(Input) value.Value {
	return func(in Input) value.Value { return addresses(in, wanted, nil) }
}

// addresses lists a family's addresses: on one connection, or on any if that is nil.
func addresses(in Input, wanted models.Family, on *models.Connection) value.List {
	var list value.List
	for _, address := range in.Addresses {
		if address.Family() == wanted && (on == nil || address.Via == on) {
			list = append(list, value.String(address.Addr.String()))
		}
	}
	return list
}

func networks(in Input) value.Value {
	list := make(value.List, len(in.Connections))
	for i := range in.Connections {
		connection := &in.Connections[i]
		list[i] = value.Map{
			{Key: "id", Value: value.String(connection.Network.ID)},
			{Key: "ipv4", Value: addresses(in, models.PrivateIPv4, connection)},
			{Key: "ipv6", Value: addresses(in, models.PrivateIPv6, connection)},
			{Key: "mac_address", Value: orNull(connection.MAC)},
			{Key: "name", Value: orNull(connection.Network.Name)},
			{Key: "vpc_id", Value: orNull(connection.Network.VPCID)},
			{Key: "vpc_name", Value: orNull(connection.Network.VPCName)},
		}
	}
	return list
}

func raw(in Input) value.Value {
	if in.Raw == nil {
		return nil
	}
	object, _ := value.Decode(in.Raw) // providers wrote it with value.JSON
	return object
}

func orAbsent(text string) value.Value {
	if text == "" {
		return nil
	}
	return value.String(text)
}

func orNull(text string) value.Value {
	if text == "" {
		return value.Null{}
	}
	return value.String(text)
}
