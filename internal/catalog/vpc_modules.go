package catalog

import "scw-inventory/internal/value"

func vpcModules() []Module {
	const privateAccess = "object_storage_private_access_enabled"
	privateAccessFilter := Option{
		Name: privateAccess,
		Help: "Only those that have, or lack, private access to Object Storage.",
	}

	return []Module{
		{
			Name:     "vpc_info",
			Summary:  "Read a VPC, or list them",
			Resource: VPC,
			Example:  []string{"vpc_name: main"},
			Options: []Option{
				nameFilter(),
				anyTagFilter(),
				{Name: "is_default", Help: "Only those that are, or are not, their project's default."},
				{Name: "routing_enabled", Help: "Only those that do, or do not, route between their networks."},
				privateAccessFilter,
				orderBy(),
			},
		},
		{
			Name:      "vpc",
			Kind:      Manage,
			Summary:   "Change a VPC",
			Resource:  VPC,
			Operation: "UpdateVPC",
			Example:   []string{"vpc_name: main", "add_tags: [prod]"},
			Options:   []Option{newName(), newTags()},
		},
		{
			Name:      "vpc_acl_info",
			Summary:   "List the rules that filter a VPC's traffic",
			Resource:  VPC,
			Operation: "GetACL",
			Example:   []string{"vpc_name: main", "is_ipv6: false"},
			Options:   []Option{{Name: "is_ipv6", Required: true, Help: "Read the IPv6 rules, or the IPv4 ones."}},
			Returns:   []Return{{Name: "default_policy", Type: "str", Help: "What happens to traffic that no rule matches."}},
		},
		{
			Name:     "vpc_enable_routing_action",
			Kind:     Act,
			Summary:  "Turn on routing between a VPC's networks",
			Resource: VPC,
			Example:  []string{"vpc_name: main"},
			Notes:    []string{"It cannot be turned off again."},
			Actions: []Action{{
				Name: "enable_routing", Operation: "EnableRouting",
				Shows: &Condition{Field: "routing_enabled", Value: value.Bool(true)},
			}},
		},
		{
			Name:     "vpc_object_storage_private_access_enable_action",
			Kind:     Act,
			Summary:  "Give a VPC private access to Object Storage",
			Resource: VPC,
			Example:  []string{"vpc_name: main", `private_network_ids: ["{{ backend_network_id }}"]`},
			Options:  []Option{{Name: "private_network_ids", Help: "The Private Networks that get the access."}},
			Actions: []Action{{
				Name: "enable", Operation: "EnableObjectStoragePrivateAccess",
				Shows: &Condition{Field: privateAccess, Value: value.Bool(true)},
			}},
		},
		{
			Name:     "vpc_object_storage_private_access_disable_action",
			Kind:     Act,
			Summary:  "End a VPC's private access to Object Storage",
			Resource: VPC,
			Example:  []string{"vpc_name: archive"},
			Actions: []Action{{
				Name: "disable", Operation: "DisableObjectStoragePrivateAccess",
				Shows: &Condition{Field: privateAccess, Value: value.Bool(false)},
			}},
		},
		{
			Name:     "vpc_private_network_info",
			Summary:  "Read a Private Network, or list them",
			Resource: PrivateNetwork,
			Example:  []string{"vpc_name: main"},
			Options: []Option{
				nameFilter(),
				anyTagFilter(),
				{Name: "private_network_ids", Help: "Only those with these ids."},
				{Name: "dhcp_enabled", Help: "Only those that have, or lack, DHCP."},
				privateAccessFilter,
				orderBy(),
			},
		},
		{
			Name:      "vpc_private_network",
			Kind:      Manage,
			Summary:   "Change a Private Network",
			Resource:  PrivateNetwork,
			Operation: "UpdatePrivateNetwork",
			Example:   []string{"private_network_name: backend", "default_route_propagation_enabled: true"},
			Options: []Option{
				newName(),
				newTags(),
				{Name: "default_route_propagation_enabled", Help: "Accept default routes from the VPC's other networks."},
			},
		},
		{
			Name:     "vpc_private_network_enable_dhcp_action",
			Kind:     Act,
			Summary:  "Turn on DHCP in an old Private Network",
			Resource: PrivateNetwork,
			Example:  []string{"private_network_name: backend"},
			Notes:    []string{"It cannot be turned off again."},
			Actions: []Action{{
				Name: "enable_dhcp", Operation: "EnableDHCP",
				Shows: &Condition{Field: "dhcp_enabled", Value: value.Bool(true)},
			}},
		},
		{
			Name:     "vpc_subnet_info",
			Summary:  "List the subnets of Private Networks",
			Resource: Subnet,
			Example:  []string{"vpc_name: main"},
			Options:  []Option{{Name: "subnet_ids", Help: "Only those with these ids."}, orderBy()},
		},
	}
}
