package catalog

func instanceNetworkModules() []Module {
	const byAddress = "C(ip_id), or C(ip), may be the address itself."

	return []Module{
		{
			Name:     "instance_ip_info",
			Summary:  "Read an Instance's reserved IP, or list them",
			Resource: InstanceIP,
			Example:  []string{"ip: 192.0.2.10"},
			Notes:    []string{byAddress},
			Options: []Option{
				allTagsFilter(),
				{Name: "name", Help: "Only those whose address holds this text."},
				{Name: "type", Choices: []string{"routed_ipv4", "routed_ipv6"}, Help: "Only those of this type."},
				{
					Name: "server_id", Aliases: []string{"server"}, Write: "server", Refers: InstanceServer,
					Help: "Only those attached to this Instance.",
				},
				{Name: "detached", Help: "Only those that are, or are not, unused."},
			},
		},
		{
			Name:      "instance_ip",
			Kind:      Manage,
			Summary:   "Change an Instance's reserved IP",
			Resource:  InstanceIP,
			Operation: "UpdateIP",
			Example:   []string{"ip: 192.0.2.10", "reverse: www.example.org"},
			Notes:     []string{byAddress},
			Options: []Option{
				newTags(),
				{Name: "reverse", Clearable: true, NullClears: true, Help: "Its reverse DNS name, which must resolve to it."},
				{Name: "type", Help: "Its type."},
				{
					Name: "server_id", Aliases: []string{"server"}, Refers: InstanceServer,
					Read: "server.id", Write: "server", Clearable: true, NullClears: true,
					Help: "The Instance that it is attached to.",
				},
			},
		},
		{
			Name:     "instance_ip_action",
			Kind:     Act,
			Summary:  "Hand a reserved IP over to IPAM",
			Resource: InstanceIP,
			Example:  []string{"ip: 192.0.2.10"},
			Notes:    []string{byAddress, "The address stays reserved, but the Instance API no longer shows it."},
			Actions:  []Action{{Name: "release_to_ipam", Operation: "ReleaseIPToIpam", Removes: true}},
		},
		{
			Name:     "instance_security_group_info",
			Summary:  "Read a security group, or list them",
			Resource: SecurityGroup,
			Example:  []string{"security_group_name: web"},
			Options: []Option{
				nameFilter(),
				allTagsFilter(),
				{Name: "project_default", Help: "Only those that are, or are not, their project's default."},
			},
		},
		{
			Name:      "instance_security_group",
			Kind:      Manage,
			Summary:   "Change a security group",
			Resource:  SecurityGroup,
			Operation: "UpdateSecurityGroup",
			Example:   []string{"security_group_name: web", "inbound_default_policy: drop"},
			Options: []Option{
				newName(),
				newTags(),
				newDescription(),
				{Name: "inbound_default_policy", Help: "What happens to incoming traffic that no rule matches."},
				{Name: "outbound_default_policy", Help: "What happens to outgoing traffic that no rule matches."},
				{Name: "stateful", Help: "Let the replies to allowed traffic through."},
				{Name: "enable_default_security", Help: "Block outgoing SMTP."},
				{Name: "project_default", Help: "Give it to the project's new Instances."},
				{Name: "organization_default", Help: "The older form of C(project_default), which Scaleway has deprecated."},
			},
		},
		{
			Name:     "instance_security_group_rule_info",
			Summary:  "Read a security group's rule, or list them",
			Resource: SecurityGroupRule,
			Example:  []string{"security_group_name: web"},
		},
		{
			Name:      "instance_security_group_rule",
			Kind:      Manage,
			Summary:   "Change a security group's rule",
			Resource:  SecurityGroupRule,
			Operation: "UpdateSecurityGroupRule",
			Example: []string{
				"security_group_name: web", `security_group_rule_id: "{{ ssh_rule_id }}"`, "ip_range: 198.51.100.0/24",
			},
			Options: []Option{
				{Name: "action", Help: "What happens to the traffic that it matches."},
				{Name: "direction", Help: "The traffic that it looks at."},
				{Name: "protocol", Help: "The protocol that it matches."},
				{Name: "ip_range", Help: "The addresses that it matches, such as C(192.0.2.0/24)."},
				{Name: "dest_port_from", Help: "The first port that it matches, or 0 for every port."},
				{
					Name: "dest_port_to",
					Help: "The last port that it matches, or 0 for only the first.",
				},
				{Name: "position", Help: "Its place among the group's rules."},
			},
		},
		{
			Name:     "instance_server_private_nic_info",
			Summary:  "Read an Instance's private NIC, or list them",
			Resource: PrivateNIC,
			Example:  []string{"server_name: web-1"},
			Options:  []Option{allTagsFilter()},
		},
		{
			Name:      "instance_server_private_nic",
			Kind:      Manage,
			Summary:   "Change an Instance's private NIC",
			Resource:  PrivateNIC,
			Operation: "UpdatePrivateNIC",
			Example:   []string{"server_name: web-1", `private_nic_id: "{{ nic_id }}"`, "tags: [storage]"},
			Options:   []Option{newTags()},
		},
	}
}
