package day2

import "net/http"

const instanceAPI = "/instance/v1/zones/{zone}"

var instanceResources = []*resource{&server, &instanceIP, &volume, &snapshot, &image, &placementGroup, &securityGroup, &securityGroupRule, &privateNIC}

var (
	newName    = option{name: "name", kind: word, doc: "The name that it should have."}
	newTags    = option{name: "tags", kind: list, doc: "All the tags that it should have, in any order."}
	nameFilter = option{name: "name", kind: word, doc: "Only those whose name holds this text."}
	allTags    = option{name: "tags", kind: list, joined: true, doc: "Only those that have these tags. A tag cannot hold a comma."}
	policies   = []string{"accept", "drop"}
	archs      = []string{"x86_64", "arm", "arm64"}
)

var server = resource{
	module: "instance_server", title: "an Instance", stem: "server", named: true,
	list: instanceAPI + "/servers", one: "server", many: "servers", ordered: true, owned: true,
	filters: []option{
		nameFilter, allTags,
		{name: "state", kind: word, choices: []string{"running", "stopped", "stopped in place", "starting", "stopping", "locked"}, doc: "Only those in this state."},
		{name: "commercial_type", kind: word, doc: "Only those of this type, such as C(PRO2-S)."},
		{name: "private_network", kind: word, doc: "Only those on the Private Network with this id."},
		{name: "private_nic_mac_address", kind: word, doc: "Only the one whose private NIC has this MAC address."},
		{name: "with_ip", kind: address, doc: "Only those that have this IP address."},
		{name: "without_ip", kind: boolean, doc: "Only those that have no public address."},
	},
	method: http.MethodPatch,
	fields: []option{
		newName, newTags,
		{name: "protected", kind: boolean, doc: "Refuse to stop, reboot or terminate it."},
		{name: "boot_type", kind: word, choices: []string{"local", "rescue"}, doc: "What it boots from next time."},
		{name: "dynamic_ip_required", kind: boolean, doc: "Give it a dynamic public address when it has no reserved one."},
		{name: "commercial_type", kind: word, doc: "Its type. The Instance must be stopped."},
		{name: "security_group_id", kind: word, read: "security_group.id", write: "security_group.id", doc: "The security group that filters it."},
		{name: "placement_group_id", kind: words, read: "placement_group.id", write: "placement_group", nullClears: true, doc: "The placement group that it is in."},
	},
	notes: []string{"Volumes, public addresses and NICs are not offered: the API replaces each as a whole, and would detach what a task left out."},
}

var instanceIP = resource{
	module: "instance_ip", title: "an Instance's reserved IP", stem: "ip",
	list: instanceAPI + "/ips", one: "ip", many: "ips", owned: true,
	filters: []option{
		allTags,
		{name: "name", kind: word, doc: "Only those whose address holds this text."},
		{name: "type", kind: word, choices: []string{"routed_ipv4", "routed_ipv6"}, doc: "Only those of this type."},
	},
	method: http.MethodPatch,
	fields: []option{
		newTags,
		{name: "reverse", kind: words, nullClears: true, doc: "Its reverse DNS name."},
		{name: "server_id", kind: words, read: "server.id", write: "server", nullClears: true, doc: "The Instance that it is attached to."},
	},
}

var volume = resource{
	module: "instance_volume", title: "a volume of the Instance API", stem: "volume", named: true,
	list: instanceAPI + "/volumes", one: "volume", many: "volumes", owned: true,
	filters: []option{
		nameFilter, allTags,
		{name: "volume_type", kind: word, choices: []string{"l_ssd", "b_ssd", "unified", "scratch", "sbs_volume", "sbs_snapshot"}, doc: "Only those of this type."},
	},
	method: http.MethodPatch,
	fields: []option{newName, newTags, {name: "size", kind: integer, doc: "Its size in bytes, a multiple of 512."}},
	notes:  []string{"Block Storage volumes have an API of their own, which this module does not call."},
}

var snapshot = resource{
	module: "instance_snapshot", title: "a snapshot of the Instance API", stem: "snapshot", named: true,
	list: instanceAPI + "/snapshots", one: "snapshot", many: "snapshots", owned: true,
	filters: []option{nameFilter, allTags, {name: "base_volume_id", kind: word, doc: "Only those of this volume."}},
	method:  http.MethodPatch,
	fields:  []option{newName, newTags},
}

var image = resource{
	module: "instance_image", title: "an image", stem: "image", named: true,
	list: instanceAPI + "/images", one: "image", many: "images", owned: true,
	filters: []option{
		nameFilter, allTags,
		{name: "public", kind: boolean, doc: "Only the public ones, or only the private ones."},
		{name: "arch", kind: word, choices: archs, doc: "Only those for this architecture."},
	},
	method: http.MethodPatch,
	fields: []option{
		newName, newTags,
		{name: "arch", kind: word, choices: archs, doc: "The architecture that it is for."},
		{name: "public", kind: boolean, doc: "Let any Scaleway user start an Instance from it."},
	},
}

var placementGroup = resource{
	module: "instance_placement_group", title: "a placement group", stem: "placement_group", named: true,
	list: instanceAPI + "/placement_groups", one: "placement_group", many: "placement_groups", owned: true,
	filters: []option{nameFilter, allTags},
	method:  http.MethodPatch,
	fields: []option{
		newName, newTags,
		{name: "policy_mode", kind: word, choices: []string{"optional", "enforced"}, doc: "Whether an Instance may start when the policy cannot be met."},
		{name: "policy_type", kind: word, choices: []string{"max_availability", "low_latency"}, doc: "Whether its Instances are kept apart or together."},
	},
	notes: []string{"Its members are not offered as a whole list. Set C(placement_group_id) on each Instance."},
}

var securityGroup = resource{
	module: "instance_security_group", title: "a security group", stem: "security_group", named: true,
	list: instanceAPI + "/security_groups", one: "security_group", many: "security_groups", owned: true,
	filters: []option{nameFilter, allTags, {name: "project_default", kind: boolean, doc: "Only those that are, or are not, their project's default."}},
	method:  http.MethodPatch,
	fields: []option{
		newName, newTags,
		{name: "description", kind: words, doc: "What it is for."},
		{name: "inbound_default_policy", kind: word, choices: policies, doc: "What happens to incoming traffic that no rule matches."},
		{name: "outbound_default_policy", kind: word, choices: policies, doc: "What happens to outgoing traffic that no rule matches."},
		{name: "stateful", kind: boolean, doc: "Let the replies to allowed traffic through."},
		{name: "enable_default_security", kind: boolean, doc: "Block outgoing SMTP."},
		{name: "project_default", kind: boolean, doc: "Give it to the project's new Instances."},
	},
	notes: []string{"Its rules are not offered as a whole list, which would delete those that a task left out. Change them one by one."},
}

var securityGroupRule = resource{
	module: "instance_security_group_rule", title: "a security group's rule", stem: "security_group_rule",
	list: instanceAPI + "/security_groups/{parent}/rules", one: "rule", many: "rules", parent: &securityGroup,
	method: http.MethodPatch,
	fields: []option{
		{name: "action", kind: word, choices: policies, doc: "What happens to the traffic that it matches."},
		{name: "direction", kind: word, choices: []string{"inbound", "outbound"}, doc: "The traffic that it looks at."},
		{name: "protocol", kind: word, choices: []string{"TCP", "UDP", "ICMP", "ANY"}, doc: "The protocol that it matches."},
		{name: "ip_range", kind: prefix, doc: "The addresses that it matches, such as C(192.0.2.0/24)."},
		{name: "dest_port_from", kind: integer, doc: "The first port that it matches, or 0 for every port."},
		{name: "dest_port_to", kind: integer, nullIfSameAs: "dest_port_from", doc: "The last port that it matches, or 0 for only the first."},
		{name: "position", kind: integer, doc: "Its place among the group's rules."},
	},
}

var privateNIC = resource{
	module: "instance_server_private_nic", title: "an Instance's private NIC", stem: "private_nic",
	list: instanceAPI + "/servers/{parent}/private_nics", one: "private_nic", many: "private_nics", parent: &server,
	filters: []option{allTags},
	method:  http.MethodPatch,
	fields:  []option{newTags},
}
