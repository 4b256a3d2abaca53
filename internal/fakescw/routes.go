package fakescw

import "strings"

// Kind is a collection of resources.
type Kind string

// The collections that the fake serves.
const (
	Instances          Kind = "instances"
	InstanceIPs        Kind = "instance_ips"
	Volumes            Kind = "volumes"
	Snapshots          Kind = "snapshots"
	Images             Kind = "images"
	PlacementGroups    Kind = "placement_groups"
	SecurityGroups     Kind = "security_groups"
	SecurityGroupRules Kind = "security_group_rules"
	PrivateNICs        Kind = "private_nics"
	MetalServers       Kind = "metal_servers"
	MetalAttachments   Kind = "metal_attachments"
	AppleServers       Kind = "apple_servers"
	AppleAttachments   Kind = "apple_attachments"
	DediboxServers     Kind = "dedibox_servers"
	Leases             Kind = "leases"
	Networks           Kind = "networks"
	VPCs               Kind = "vpcs"
	Gateways           Kind = "gateways"
	Projects           Kind = "projects"
	LoadBalancers      Kind = "load_balancers"
	Backends           Kind = "backends"
	Frontends          Kind = "frontends"
	ACLs               Kind = "acls"
	Routes             Kind = "routes"
	LoadBalancerIPs    Kind = "load_balancer_ips"
)

type route struct {
	kind    Kind
	list    string // {place} is a zone or a region, {parent} an id
	item    string // the collection that one resource is read from, if not list
	key     string // the field that holds a page
	wrapper string // the field that holds one resource, if it is wrapped
	places  string
}

const (
	regions   = "fr-par nl-ams pl-waw it-mil"
	lbZones   = "fr-par-1 fr-par-2 nl-ams-1 nl-ams-2 nl-ams-3 pl-waw-1 pl-waw-2 pl-waw-3"
	allZones  = lbZones + " fr-par-3 it-mil-1"
	metalZone = "fr-par-1 fr-par-2 nl-ams-1 nl-ams-2 pl-waw-2 pl-waw-3"
	appleZone = "fr-par-1 fr-par-3"

	instanceAPI = "/instance/v1/zones/{place}"
	appleAPI    = "/apple-silicon/v1alpha1/zones/{place}"
	lbAPI       = "/lb/v1/zones/{place}"
)

var routes = []route{
	{Instances, instanceAPI + "/servers", "", "servers", "server", allZones},
	{InstanceIPs, instanceAPI + "/ips", "", "ips", "ip", allZones},
	{Volumes, instanceAPI + "/volumes", "", "volumes", "volume", allZones},
	{Snapshots, instanceAPI + "/snapshots", "", "snapshots", "snapshot", allZones},
	{Images, instanceAPI + "/images", "", "images", "image", allZones},
	{PlacementGroups, instanceAPI + "/placement_groups", "", "placement_groups", "placement_group", allZones},
	{SecurityGroups, instanceAPI + "/security_groups", "", "security_groups", "security_group", allZones},
	{SecurityGroupRules, instanceAPI + "/security_groups/{parent}/rules", "", "rules", "rule", allZones},
	{PrivateNICs, instanceAPI + "/servers/{parent}/private_nics", "", "private_nics", "private_nic", allZones},
	{MetalServers, "/baremetal/v1/zones/{place}/servers", "", "servers", "", metalZone},
	{MetalAttachments, "/baremetal/v3/zones/{place}/server-private-networks", "", "server_private_networks", "", metalZone},
	{AppleServers, appleAPI + "/servers", "", "servers", "", appleZone},
	{AppleAttachments, appleAPI + "/server-private-networks", "", "server_private_networks", "", appleZone},
	{DediboxServers, "/dedibox/v1/zones/{place}/servers", "", "servers", "", "fr-par-1 fr-par-2 nl-ams-1"},
	{Leases, "/ipam/v1/regions/{place}/ips", "", "ips", "", regions},
	{Networks, "/vpc/v2/regions/{place}/private-networks", "", "private_networks", "", regions},
	{VPCs, "/vpc/v2/regions/{place}/vpcs", "", "vpcs", "", regions},
	{Gateways, "/vpc-gw/v2/zones/{place}/gateways", "", "gateways", "", lbZones + " it-mil-1"},
	{Projects, "/account/v3/projects", "", "projects", "", ""},
	{LoadBalancers, lbAPI + "/lbs", "", "lbs", "", lbZones},
	{Backends, lbAPI + "/lbs/{parent}/backends", lbAPI + "/backends", "backends", "", lbZones},
	{Frontends, lbAPI + "/lbs/{parent}/frontends", lbAPI + "/frontends", "frontends", "", lbZones},
	{ACLs, lbAPI + "/frontends/{parent}/acls", lbAPI + "/acls", "acls", "", lbZones},
	{Routes, lbAPI + "/routes", "", "routes", "", lbZones},
	{LoadBalancerIPs, lbAPI + "/ips", "", "ips", "", lbZones},
}

// isInstanceAPI marks the older conventions: per_page, and the total in a header.
func (r route) isInstanceAPI() bool { return strings.HasPrefix(r.list, instanceAPI) }
