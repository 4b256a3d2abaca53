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
	PrivateInterfaces  Kind = "private_interfaces"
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
	LoadBalancerLinks  Kind = "load_balancer_links"
	BackendStats       Kind = "backend_stats"
	Certificates       Kind = "certificates"
	ServerTypes        Kind = "server_types"
	BlockVolumes       Kind = "block_volumes"
	BlockSnapshots     Kind = "block_snapshots"
	FlexibleIPs        Kind = "flexible_ips"
	GatewayIPs         Kind = "gateway_ips"
	PATRules           Kind = "pat_rules"
	RDBInstances       Kind = "rdb_instances"
	RDBACLs            Kind = "rdb_acls"
	RedisClusters      Kind = "redis_clusters"
	MongoDBInstances   Kind = "mongodb_instances"
	K8sClusters        Kind = "k8s_clusters"
	K8sNodes           Kind = "k8s_nodes"
	K8sVersions        Kind = "k8s_versions"
	K8sPools           Kind = "k8s_pools"
	K8sACLs            Kind = "k8s_acls"
	K8sClusterTypes    Kind = "k8s_cluster_types"
	Availabilities     Kind = "availabilities"
	VolumeTypes        Kind = "volume_types"
	LoadBalancerTypes  Kind = "load_balancer_types"
	Subscribers        Kind = "subscribers"
	Connectors         Kind = "connectors"
	SubnetOverlaps     Kind = "subnet_overlaps"
	IngressRules       Kind = "ingress_rules"
	VPCRoutes          Kind = "vpc_routes"
	Subnets            Kind = "subnets"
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
	regions      = "fr-par nl-ams pl-waw it-mil"
	gatewayZones = "fr-par-1 fr-par-2 nl-ams-1 nl-ams-2 nl-ams-3 pl-waw-1 pl-waw-2 pl-waw-3 it-mil-1 it-mil-2 it-mil-3"
	allZones     = gatewayZones + " fr-par-3"
	redisZones   = "fr-par-1 fr-par-2 nl-ams-1 nl-ams-2 pl-waw-1 pl-waw-2"
	rdbRegions   = "fr-par nl-ams pl-waw"
	metalZone    = "fr-par-1 fr-par-2 nl-ams-1 nl-ams-2 pl-waw-2 pl-waw-3"
	appleZone    = "fr-par-1 fr-par-3"

	instanceAPI  = "/instance/v1/zones/{place}"
	interfaceAPI = "/instance/v2alpha1/zones/{place}"
	appleAPI     = "/apple-silicon/v1alpha1/zones/{place}"
	lbAPI        = "/lb/v1/zones/{place}"
	vpcAPI       = "/vpc/v2/regions/{place}"
	k8sAPI       = "/k8s/v1/regions/{place}"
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
	{PrivateInterfaces, interfaceAPI + "/private-network-interfaces", "", "private_network_interfaces", "", allZones},
	{MetalServers, "/baremetal/v1/zones/{place}/servers", "", "servers", "", metalZone},
	{
		MetalAttachments,
		"/baremetal/v3/zones/{place}/server-private-networks",
		"",
		"server_private_networks",
		"",
		metalZone,
	},
	{AppleServers, appleAPI + "/servers", "", "servers", "", appleZone},
	{AppleAttachments, appleAPI + "/server-private-networks", "", "server_private_networks", "", appleZone},
	{DediboxServers, "/dedibox/v1/zones/{place}/servers", "", "servers", "", "fr-par-1 fr-par-2 nl-ams-1"},
	{Leases, "/ipam/v1/regions/{place}/ips", "", "ips", "", regions},
	{Networks, vpcAPI + "/private-networks", "", "private_networks", "", regions},
	{VPCs, vpcAPI + "/vpcs", "", "vpcs", "", regions},
	{Gateways, "/vpc-gw/v2/zones/{place}/gateways", "", "gateways", "", gatewayZones},
	{Projects, "/account/v3/projects", "", "projects", "", ""},
	{LoadBalancers, lbAPI + "/lbs", "", "lbs", "", allZones},
	{Backends, lbAPI + "/lbs/{parent}/backends", lbAPI + "/backends", "backends", "", allZones},
	{Frontends, lbAPI + "/lbs/{parent}/frontends", lbAPI + "/frontends", "frontends", "", allZones},
	{ACLs, lbAPI + "/frontends/{parent}/acls", lbAPI + "/acls", "acls", "", allZones},
	{Routes, lbAPI + "/routes", "", "routes", "", allZones},
	{LoadBalancerIPs, lbAPI + "/ips", "", "ips", "", allZones},
	{LoadBalancerLinks, lbAPI + "/lbs/{parent}/private-networks", "", "private_network", "", allZones},
	{BackendStats, lbAPI + "/lbs/{parent}/backend-stats", "", "backend_servers_stats", "", allZones},
	{Certificates, lbAPI + "/lbs/{parent}/certificates", lbAPI + "/certificates", "certificates", "", allZones},
	{ServerTypes, instanceAPI + "/products/servers", "", "servers", "", allZones},
	{BlockVolumes, "/block/v1/zones/{place}/volumes", "", "volumes", "", allZones},
	{BlockSnapshots, "/block/v1/zones/{place}/snapshots", "", "snapshots", "", allZones},
	{FlexibleIPs, "/flexible-ip/v1alpha1/zones/{place}/fips", "", "flexible_ips", "", metalZone},
	{GatewayIPs, "/vpc-gw/v2/zones/{place}/ips", "", "ips", "", gatewayZones},
	{PATRules, "/vpc-gw/v2/zones/{place}/pat-rules", "", "pat_rules", "", gatewayZones},
	{RDBInstances, "/rdb/v1/regions/{place}/instances", "", "instances", "", rdbRegions},
	{RDBACLs, "/rdb/v1/regions/{place}/instances/{parent}/acls", "", "rules", "", rdbRegions},
	{RedisClusters, "/redis/v1/zones/{place}/clusters", "", "clusters", "", redisZones},
	{MongoDBInstances, "/mongodb/v1/regions/{place}/instances", "", "instances", "", "fr-par"},
	{K8sClusters, k8sAPI + "/clusters", "", "clusters", "", regions},
	{K8sNodes, k8sAPI + "/clusters/{parent}/nodes", k8sAPI + "/nodes", "nodes", "", regions},
	{K8sVersions, k8sAPI + "/versions", "", "versions", "", regions},
	{K8sPools, k8sAPI + "/clusters/{parent}/pools", k8sAPI + "/pools", "pools", "", regions},
	{K8sACLs, k8sAPI + "/clusters/{parent}/acls", "", "rules", "", regions},
	{K8sClusterTypes, k8sAPI + "/cluster-types", "", "cluster_types", "", regions},
	{Availabilities, instanceAPI + "/products/servers/availability", "", "servers", "", allZones},
	{VolumeTypes, instanceAPI + "/products/volumes", "", "volumes", "", allZones},
	{LoadBalancerTypes, lbAPI + "/lb-types", "", "lb_types", "", allZones},
	{Subscribers, lbAPI + "/subscribers", "", "subscribers", "", allZones},
	{Connectors, vpcAPI + "/vpc-connectors", "", "vpc_connectors", "", regions},
	{SubnetOverlaps, vpcAPI + "/vpc-connectors/{parent}/subnet-overlaps", "", "subnet_overlaps", "", regions},
	{IngressRules, vpcAPI + "/ingress-rules", "", "rules", "", regions},
	{VPCRoutes, vpcAPI + "/routes", "", "routes", "", regions},
	{Subnets, vpcAPI + "/subnets", "", "subnets", "", regions},
}

// isInstanceAPI marks the older conventions: per_page, and the total in a header.
func (r route) isInstanceAPI() bool { return strings.HasPrefix(r.list, instanceAPI) }
