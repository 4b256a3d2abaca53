package main

// notWire is the directories and files under internal/ whose JSON is no resource of the API.
var notWire = []string{
	"audit", "packaging", "render", "snapshot", "config/schema.go", "doctor/collection_copy.go", // our own formats
	"fakescw",            // states the API on its own
	"scwapi/classify.go", // an error's body, which has no single type in the SDK
}

// to ties a struct to types that each have all of its fields.
func to(sdkTypes ...string) []tie {
	ties := make([]tie, len(sdkTypes))
	for i, sdkType := range sdkTypes {
		ties[i].sdkType = sdkType
	}
	return ties
}

// wireTies has a row for each struct that a reply is decoded into. A struct that is only a part of another needs none.
var wireTies = map[string][]tie{
	// Of several products
	"providers.idAndName": to("account/v3.Project", "iam/v1alpha1.Application", "vpc/v2.VPC"),
	"providers.owned": {
		{sdkType: "lb/v1.LB"},
		{sdkType: "rdb/v1.Instance"},
		{sdkType: "mongodb/v1.Instance"},
		{sdkType: "redis/v1.Cluster", lacks: "organization organization_id"},
	},
	"resolve.named": {
		{sdkType: "instance/v1.Server"},
		{sdkType: "instance/v1.Image"},
		{sdkType: "baremetal/v1.Server"},
		{sdkType: "applesilicon/v1alpha1.Server"},
		{sdkType: "vpc/v2.PrivateNetwork"},
		{sdkType: "lb/v1.LB"},
		{sdkType: "block/v1.Volume", lacks: "organization organization_id"},
	},
	"scwapi.readByToken.reply": to(
		"audit_trail/v1alpha1.ListEventsResponse", "instance/v2alpha1.ListPrivateNetworkInterfacesResponse",
	),

	// Machines
	"providers.fullInstanceServer": to("instance/v1.Server"),
	"providers.fullMetalServer":    to("baremetal/v1.Server"),
	"providers.appleServer":        to("applesilicon/v1alpha1.Server"),
	"providers.dediboxServer": {
		{sdkType: "dedibox/v1.ServerSummary", lacks: "tags"},
		{sdkType: "dedibox/v1.Server", lacks: "offer_name"},
	},
	"providers.serverType": to("instance/v1.ServerType"),
	"providers.physicalExtras": {
		{sdkType: "baremetal/v1.Server"},
		{sdkType: "applesilicon/v1alpha1.Server", lacks: "protected"},
		{sdkType: "dedibox/v1.ServerSummary", lacks: "protected"},
	},

	// Networks
	"providers.attachment":        to("baremetal/v3.ServerPrivateNetwork", "applesilicon/v1alpha1.ServerPrivateNetwork"),
	"providers.privateNetwork":    to("vpc/v2.PrivateNetwork"),
	"providers.privateInterface":  to("instance/v2alpha1.PrivateNetworkInterfaceSummary"),
	"providers.gateway":           to("vpcgw/v2.Gateway"),
	"providers.patRule":           to("vpcgw/v2.PatRule"),
	"providers.securityGroup":     to("instance/v1.SecurityGroup"),
	"providers.securityGroupRule": {{sdkType: "instance/v1.SecurityGroupRule", beyond: "dest_ip_range"}},

	// Addresses
	"providers.UnmarshalJSONFrom.wire": to("ipam/v1.IP"),
	"providers.databaseAddress":        to("ipam/v1.IP"),
	"providers.heldLease":              to("ipam/v1.IP"),
	"providers.flexibleIP":             to("flexibleip/v1alpha1.FlexibleIP"),
	"providers.reservedIP": {
		{sdkType: "instance/v1.IP", lacks: "ip_address server_id lb_id gateway_id status"},
		{sdkType: "flexibleip/v1alpha1.FlexibleIP", lacks: "address server lb_id gateway_id state"},
		{sdkType: "lb/v1.IP", lacks: "address server server_id gateway_id state status"},
		{sdkType: "vpcgw/v2.IP", lacks: "ip_address server server_id lb_id state status"},
	},
	"providers.heldIP": {
		{sdkType: "instance/v1.IP", lacks: "ip_address server_id lb_id gateway_id"},
		{sdkType: "flexibleip/v1alpha1.FlexibleIP", lacks: "address prefix server lb_id gateway_id"},
		{sdkType: "lb/v1.IP", lacks: "address prefix server server_id gateway_id"},
		{sdkType: "vpcgw/v2.IP", lacks: "prefix ip_address server server_id lb_id"},
	},

	// Balancers
	"providers.taggedBalancer": to("lb/v1.LB"),
	"providers.backend":        to("lb/v1.Backend"),
	"providers.balancerLink":   to("lb/v1.PrivateNetwork"),
	"providers.certificate":    to("lb/v1.Certificate"),
	"catalog.HealthCheck":      to("lb/v1.BackendServerStats"),

	// Storage
	"providers.blockVolume":    to("block/v1.Volume"),
	"providers.instanceVolume": {{sdkType: "instance/v1.VolumeServer"}, {sdkType: "instance/v1.Volume", lacks: "boot"}},
	"providers.anyVolume": {
		{sdkType: "block/v1.Volume", lacks: "organization organization_id server creation_date modification_date"},
		{sdkType: "instance/v1.Volume", lacks: "status references created_at last_detached_at"},
	},
	"providers.anySnapshot": {
		{sdkType: "block/v1.Snapshot", lacks: "organization organization_id base_volume creation_date"},
		{sdkType: "instance/v1.Snapshot", lacks: "status references created_at parent_volume"},
	},
	"providers.imageSnapshots": to("instance/v1.Image"),

	// Databases and clusters
	"providers.database": {
		{sdkType: "rdb/v1.Instance", lacks: "acl_rules endpoints.ips endpoints.dns_record endpoints.private_network.id"},
		{
			sdkType: "redis/v1.Cluster",
			lacks: "organization organization_id endpoints.ip endpoints.hostname endpoints.dns_record " +
				"endpoints.private_network.private_network_id endpoints.private_network.service_ip",
		},
		{
			sdkType: "mongodb/v1.Instance",
			lacks: "acl_rules endpoints.ip endpoints.ips endpoints.hostname " +
				"endpoints.private_network.id endpoints.private_network.service_ip",
		},
	},
	"providers.databaseRule":       to("rdb/v1.ACLRule"),
	"providers.cluster":            to("k8s/v1.Cluster"),
	"providers.node":               to("k8s/v1.Node"),
	"providers.kubernetesVersions": to("k8s/v1.ListVersionsResponse"),

	// History
	"providers.wireEvent":  to("audit_trail/v1alpha1.Event"),
	"providers.about.body": to("instance/v1.ServerActionRequest"),
	"providers.wireUser":   to("iam/v1alpha1.User"),

	// The modules
	"day2.machineFields": {
		{sdkType: "instance/v1.Server"},
		{sdkType: "baremetal/v1.Server", lacks: "project allowed_actions volumes public_ip public_ips"},
	},
	"day2.imageFields": to("instance/v1.Image"),
	"day2.snapshotFields": {
		{sdkType: "block/v1.Snapshot"},
		{sdkType: "instance/v1.Snapshot", lacks: "references parent_volume"},
	},
	"day2.volumeFields":  to("block/v1.Volume"),
	"day2.backendFields": to("lb/v1.Backend"),
	"day2.balancerLink":  to("lb/v1.PrivateNetwork"),
	"day2.nodeFields":    to("k8s/v1.Node"),
	"day2.secret":        to("secret/v1beta1.Secret"),
	"day2.access.reply":  to("secret/v1beta1.AccessSecretVersionResponse"),
	"day2.secretVersion": to("secret/v1beta1.SecretVersion"),
}
