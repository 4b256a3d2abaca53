package catalog

import "scw-inventory/internal/value"

func instanceServerModules() []Module {
	return []Module{
		{
			Name:     "instance_server_info",
			Summary:  "Read an Instance, or list them",
			Resource: InstanceServer,
			Example:  []string{"state: running", "tags: [web]"},
			Options: []Option{
				nameFilter(),
				allTagsFilter(),
				{Name: "state", Help: "Only those in this state."},
				{Name: "commercial_type", Help: "Only those of this type, such as C(PRO2-S)."},
				{Name: "private_network", ID: true, Help: "Only those on the Private Network with this id."},
				{Name: "private_networks", ID: true, Help: "Only those on the Private Networks with these ids."},
				{Name: "private_nic_mac_address", Help: "Only the one whose private NIC has this MAC address."},
				{Name: "private_ip", Help: "Only the one with this address on Scaleway's old NAT network."},
				{Name: "with_ip", Help: "Only those that have this IP address."},
				{Name: "without_ip", Help: "Only those that have no public address."},
				{Name: "servers", ID: true, Help: "Only those with these ids."},
				{Name: "order", Help: "The order of the list."},
			},
		},
		{
			Name:      "instance_server",
			Kind:      Manage,
			Summary:   "Change an Instance",
			Resource:  InstanceServer,
			Operation: "UpdateServer",
			AnyState:  true,
			Example:   []string{"server_name: web-1", "add_tags: [patched]"},
			Options: []Option{
				newName(),
				newTags(),
				{Name: "protected", Help: "Refuse to stop, reboot or terminate it."},
				{Name: "boot_type", Help: "What it boots from next time."},
				{Name: "dynamic_ip_required", Help: "Give it a dynamic public address when it has no reserved one."},
				{Name: "commercial_type", AnyCase: true, Help: "Its type. The Instance must be stopped."},
				{
					Name: "security_group_id", Aliases: []string{"security_group"}, Refers: SecurityGroup,
					Read: "security_group.id", Write: "security_group.id",
					Help: "The security group that filters it.",
				},
				{
					Name: "placement_group_id", Aliases: []string{"placement_group"}, Refers: PlacementGroup,
					Read: "placement_group.id", Write: "placement_group", Clearable: true, NullClears: true,
					Help: "The placement group that it is in.",
				},
				{
					Name: "admin_password_encryption_ssh_key_id", Clearable: true,
					Help: "The SSH key that the administrator's password of a Windows Instance is encrypted with.",
				},
			},
			Omits: []Refusal{
				refuse("the API replaces the whole list, and would detach what a task left out",
					"volumes", "public_ips", "private_nics"),
				refuse("Scaleway has retired it", "routed_ip_enabled", "enable_ipv6"),
			},
		},
		{
			Name:     "instance_server_action",
			Kind:     Act,
			Summary:  "Start, stop or reboot an Instance",
			Resource: InstanceServer,
			Example:  []string{"server_name: web-1", "action: poweroff"},
			Notes: []string{
				"C(reboot) and C(poweroff) may cut the power. Where you can, reboot from the system with " +
					"M(ansible.builtin.reboot), and halt it before C(poweroff).",
				"C(stop_in_place) keeps the Instance on its hypervisor, and it is billed as if it ran.",
			},
			Returns: []Return{{Name: "task", Type: "dict", Returned: "when it acted", Help: "The API's receipt."}},
			Options: []Option{{
				Name: "action", Required: true, Help: "What to do.",
				Choices: []string{"poweron", "poweroff", "stop_in_place", "reboot"},
			}},
			Actions: []Action{
				{Name: "poweron", Operation: "ServerAction", State: "running", OnItsWay: "starting"},
				{Name: "poweroff", Operation: "ServerAction", State: "stopped"},
				{Name: "stop_in_place", Operation: "ServerAction", State: "stopped in place"},
				{
					Name: "reboot", Operation: "ServerAction", State: "running", Restarts: true, StartsAtOnce: true,
					DoneInReply: &Condition{Field: "task.status", Value: value.String("success")},
				},
			},
			Omits: []Refusal{
				refuse("it belongs to a backup, which instance_backup makes", "name", "volumes"),
				refuse("Scaleway has retired it", "disable_ipv6"),
			},
		},
		{
			Name:      "instance_server_compatible_type_info",
			Summary:   "List the types that an Instance can be changed to",
			Resource:  InstanceServer,
			Operation: "GetServerCompatibleTypes",
			Example:   []string{"server_name: web-1"},
		},
		{
			Name:      "instance_server_user_data_info",
			Summary:   "List the keys of an Instance's user data, or read one",
			Resource:  InstanceServer,
			Operation: "ListServerUserData",
			Text:      "GetServerUserData",
			Example:   []string{"server_name: web-1", "key: cloud-init"},
			Notes:     []string{"User data often holds secrets, and is returned as it is. Set C(no_log) on the task."},
			Options:   []Option{{Name: "key", Local: true, Help: "The key to read, such as C(cloud-init)."}},
		},
		{
			Name:      "instance_server_type_info",
			Summary:   "List the types of Instance, with their prices",
			API:       instanceAPI,
			Operation: "ListServersTypes",
		},
		{
			Name:      "instance_server_type_availability_info",
			Summary:   "Tell which types of Instance are available, scarce or in shortage",
			API:       instanceAPI,
			Operation: "GetServerTypesAvailability",
		},
		{
			Name:      "instance_dashboard_info",
			Summary:   "Count a zone's Instances, volumes and IPs",
			API:       instanceAPI,
			Operation: "GetDashboard",
		},
		{
			Name:     "instance_placement_group_info",
			Summary:  "Read a placement group, or list them",
			Resource: PlacementGroup,
			Example:  []string{"placement_group_name: spread"},
			Options:  []Option{nameFilter(), allTagsFilter()},
		},
		{
			Name:      "instance_placement_group",
			Kind:      Manage,
			Summary:   "Change a placement group",
			Resource:  PlacementGroup,
			Operation: "UpdatePlacementGroup",
			Example:   []string{"placement_group_name: spread", "policy_mode: enforced"},
			Options: []Option{
				newName(),
				newTags(),
				{Name: "policy_mode", Help: "Whether an Instance may start when the policy cannot be met."},
				{Name: "policy_type", Help: "Whether its Instances are kept apart or together."},
			},
		},
		{
			Name:      "instance_placement_group_server_info",
			Summary:   "List the Instances of a placement group",
			Resource:  PlacementGroup,
			Operation: "GetPlacementGroupServers",
			Example:   []string{"placement_group_name: spread"},
		},
	}
}
