package catalog

var vpcAPI = declareAPI(API{
	Name:       "vpc",
	Package:    "vpc/v2",
	Client:     "API",
	Permission: "VPC",
})

// VPC is a VPC.
var VPC = declare(Resource{
	API:          vpcAPI,
	Title:        "a VPC",
	Plural:       "VPCs",
	OptionPrefix: "vpc",
	Named:        true,
	ListedBy:     "ListVPCs",
	ReadBy:       "GetVPC",
	Permissions:  []string{"VPC", "PrivateNetworks"},
})

// PrivateNetwork is a Private Network.
var PrivateNetwork = declare(Resource{
	API:          vpcAPI,
	Title:        "a Private Network",
	Plural:       "Private Networks",
	OptionPrefix: "private_network",
	Named:        true,
	ListedBy:     "ListPrivateNetworks",
	ReadBy:       "GetPrivateNetwork",
	Permissions:  []string{"VPC", "PrivateNetworks"},
	Parent:       VPC,
	ParentField:  "vpc_id",
})

// Subnet is a Private Network's subnet.
var Subnet = declare(Resource{
	API:          vpcAPI,
	Title:        "a Private Network's subnet",
	Plural:       "subnets",
	OptionPrefix: "subnet",
	Parent:       VPC,
	ParentField:  "vpc_id",
	ListedBy:     "ListSubnets",
	Permissions:  VPC.Permissions,
})

// VPCConnector is a connector between two VPCs.
var VPCConnector = declare(Resource{
	API:          vpcAPI,
	Title:        "a connector between two VPCs",
	Plural:       "VPC connectors",
	OptionPrefix: "vpc_connector",
	Named:        true,
	Parent:       VPC,
	ParentField:  "vpc_id",
	ListedBy:     "ListVPCConnectors",
	ReadBy:       "GetVPCConnector",
})

// VPCIngressRule is a VPC's ingress rule.
var VPCIngressRule = declare(Resource{
	API:          vpcAPI,
	Title:        "a VPC's ingress rule",
	Plural:       "ingress rules",
	OptionPrefix: "rule",
	Parent:       VPC,
	ParentField:  "vpc_id",
	ListedBy:     "ListIngressRules",
	ReadBy:       "GetIngressRule",
})

// VPCRoute is a VPC's route.
var VPCRoute = declare(Resource{
	API:          vpcAPI,
	Title:        "a VPC's route",
	Plural:       "routes",
	OptionPrefix: "route",
	Parent:       VPC,
	ParentField:  "vpc_id",
	ReadBy:       "GetRoute",
})
