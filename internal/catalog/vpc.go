package catalog

var vpcAPI = declareAPI(API{
	Name:       "vpc",
	Package:    "vpc/v2",
	Client:     "API",
	Permission: "VPC",
})

// VPC is a VPC.
var VPC = declare(Resource{
	API:         vpcAPI,
	Title:       "a VPC",
	Plural:      "VPCs",
	Word:        "vpc",
	Named:       true,
	ListedBy:    "ListVPCs",
	ReadBy:      "GetVPC",
	Permissions: []string{"VPC", "PrivateNetworks"},
})

// PrivateNetwork is a Private Network.
var PrivateNetwork = declare(Resource{
	API:         vpcAPI,
	Title:       "a Private Network",
	Plural:      "Private Networks",
	Word:        "private_network",
	Named:       true,
	ListedBy:    "ListPrivateNetworks",
	ReadBy:      "GetPrivateNetwork",
	Permissions: []string{"VPC", "PrivateNetworks"},
})
