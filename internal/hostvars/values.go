package hostvars

import (
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/value"
)

// IsUnsafeKey tells whether Ansible would act on a map key: 2.14 templates one with a brace, and
// one such as __ansible_vault replaces its whole map.
func IsUnsafeKey(key string) bool {
	return strings.Contains(key, "{") || strings.HasPrefix(key, "__ansible_")
}

func ansibleHost(f Facts) value.Value {
	if f.Address == nil {
		return nil
	}
	return value.String(f.Address.Addr.String())
}

func addressSource(f Facts) value.Value {
	if f.Address == nil {
		return value.String("none")
	}
	return value.String(f.Address.Family())
}

func sshArguments(f Facts) value.Value {
	if f.Jump.Gateway == nil {
		return nil
	}
	arguments := "-o ProxyJump=" + f.Jump.Destination()
	if f.HostKeyAlias {
		arguments += " -o HostKeyAlias=" + f.ID
	}
	return value.String(arguments)
}

func bastion(f Facts) value.Value {
	gateway := f.Jump.Gateway
	if gateway == nil {
		return nil
	}
	return value.Map{
		{Key: "address", Value: value.String(gateway.Addr.String())},
		{Key: "id", Value: value.String(gateway.ID)},
		{Key: "name", Value: value.String(gateway.Name)},
		{Key: "port", Value: value.Int(gateway.BastionPort)},
	}
}

func details(product models.Product) func(Facts) value.Value {
	return func(f Facts) value.Value {
		if f.Product != product {
			return nil
		}
		all := make(value.Map, len(f.Details))
		for i, detail := range f.Details {
			all[i] = value.Entry{Key: detail.Name, Value: orNull(detail.Value)}
		}
		return all
	}
}

func kapsule(f Facts) value.Value {
	node, isNode := f.Kapsule()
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

func labels(f Facts) value.Value {
	all := make(value.Map, 0, len(f.Tags))
	for _, label := range f.Labels() {
		if !IsUnsafeKey(label.Key) {
			all = append(all, value.Entry{Key: label.Key, Value: value.String(label.Value)})
		}
	}
	return all
}

func family(wanted models.Family) func(Facts) value.Value {
	return func(f Facts) value.Value { return addresses(f, wanted, nil) }
}

// addresses lists a family's addresses: on one connection, or on any if that is nil.
func addresses(f Facts, wanted models.Family, on *models.Connection) value.List {
	var list value.List
	for _, address := range f.Addresses {
		if address.Family() == wanted && (on == nil || address.Via == on) {
			list = append(list, value.String(address.Addr.String()))
		}
	}
	return list
}

func networks(f Facts) value.Value {
	list := make(value.List, len(f.Connections))
	for i := range f.Connections {
		connection := &f.Connections[i]
		list[i] = value.Map{
			{Key: "id", Value: value.String(connection.Network.ID)},
			{Key: "ipv4", Value: addresses(f, models.PrivateIPv4, connection)},
			{Key: "ipv6", Value: addresses(f, models.PrivateIPv6, connection)},
			{Key: "mac_address", Value: orNull(connection.MAC)},
			{Key: "name", Value: orNull(connection.Network.Name)},
			{Key: "vpc_id", Value: orNull(connection.Network.VPCID)},
			{Key: "vpc_name", Value: orNull(connection.Network.VPCName)},
		}
	}
	return list
}

func raw(f Facts) value.Value {
	if f.Raw == nil {
		return nil
	}
	object, _ := value.Decode(f.Raw) // providers wrote it with value.JSON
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
