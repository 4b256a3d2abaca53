package catalog

func routingModules() []Module {
	return []Module{
		{
			Name:     "vpc_connector_info",
			Summary:  "Read a connector between two VPCs, or list them",
			Resource: VPCConnector,
			Example:  []string{"status: peered"},
			Options: []Option{
				nameFilter(),
				anyTagFilter(),
				{Name: "target_vpc_id", Help: "Only those that lead to this VPC."},
				statusFilter(),
				orderBy(),
			},
		},
		{
			Name:      "vpc_connector",
			Kind:      Manage,
			Summary:   "Change a connector between two VPCs",
			Resource:  VPCConnector,
			Operation: "UpdateVPCConnector",
			Example:   []string{"vpc_connector_name: to-archive", "tags: [backups]"},
			Options:   []Option{newName(), newTags()},
		},
		{
			Name:      "vpc_connector_subnet_overlap_info",
			Summary:   "List the subnets that overlap across a connector",
			Resource:  VPCConnector,
			Operation: "ListSubnetOverlaps",
			Example:   []string{"vpc_connector_name: to-archive"},
			Options:   []Option{orderBy()},
		},
		{
			Name:     "vpc_ingress_rule_info",
			Summary:  "Read a VPC's ingress rule, or list them",
			Resource: VPCIngressRule,
			Example:  []string{"vpc_name: main"},
			Options: []Option{
				{Name: "nexthop_resource_ip", Help: "Only those that send traffic to this address."},
				{Name: "nexthop_private_network_id", Help: "Only those that send traffic into this Private Network."},
				{Name: "is_ipv6", Help: "Only the IPv6 ones, or only the IPv4 ones."},
				anyTagFilter(),
				orderBy(),
			},
		},
		{
			Name:      "vpc_ingress_rule",
			Kind:      Manage,
			Summary:   "Change a VPC's ingress rule",
			Resource:  VPCIngressRule,
			Operation: "UpdateIngressRule",
			Example:   []string{`rule_id: "{{ ingress_rule_id }}"`, "nexthop_resource_ip: 10.0.0.9"},
			Options: []Option{
				{Name: "source", Help: "The range that the traffic comes from."},
				{Name: "nexthop_resource_ip", Help: "The address that it is sent to."},
				{Name: "nexthop_private_network_id", Help: "The Private Network of that address."},
				newDescription(),
				newTags(),
			},
		},
		{
			Name:     "vpc_route_info",
			Summary:  "Read a VPC's route",
			Resource: VPCRoute,
			Example:  []string{`route_id: "{{ vpn_route_id }}"`},
		},
		{
			Name:      "vpc_route",
			Kind:      Manage,
			Summary:   "Change a VPC's route",
			Resource:  VPCRoute,
			Operation: "UpdateRoute",
			Example:   []string{`route_id: "{{ vpn_route_id }}"`, "destination: 10.8.0.0/16"},
			Options: []Option{
				newDescription(),
				newTags(),
				{Name: "destination", Help: "The range that it leads to."},
				{Name: "nexthop_resource_id", Clearable: true, Help: "The resource that the traffic is sent to."},
				{Name: "nexthop_private_network_id", Clearable: true, Help: "The Private Network of that resource."},
				{Name: "nexthop_vpc_connector_id", Clearable: true, Help: "The connector that the traffic is sent through."},
			},
		},
	}
}
