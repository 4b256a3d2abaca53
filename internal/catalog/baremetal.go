package catalog

var metalAPI = declareAPI(API{
	Name:       "baremetal",
	Package:    "baremetal/v1",
	Client:     "API",
	Permission: "ElasticMetal",
})

var metalNetworkAPI = declareAPI(API{
	Name:       "baremetal_network",
	Package:    "baremetal/v3",
	Client:     "PrivateNetworkAPI",
	Permission: "ElasticMetal",
})

var flexibleIPAPI = declareAPI(API{
	Name:       "flexible_ip",
	Package:    "flexibleip/v1alpha1",
	Client:     "API",
	Permission: "ElasticMetal",
})

// MetalServer is an Elastic Metal server.
var MetalServer = declare(Resource{
	API:      metalAPI,
	Title:    "an Elastic Metal server",
	Plural:   "Elastic Metal servers",
	Word:     "server",
	Named:    true,
	ListedBy: "ListServers",
	ReadBy:   "GetServer",
})

// MetalAttachment is an Elastic Metal server's link to a Private Network.
var MetalAttachment = declare(Resource{
	API:      metalNetworkAPI,
	Title:    "an Elastic Metal server's link to a Private Network",
	Plural:   "Elastic Metal private networks",
	Word:     "server_private_network",
	ListedBy: "ListServerPrivateNetworks",
})

// FlexibleIP is an Elastic Metal server's flexible IP.
var FlexibleIP = declare(Resource{
	API:      flexibleIPAPI,
	Title:    "an Elastic Metal server's flexible IP",
	Plural:   "flexible IPs",
	Word:     "flexible_ip",
	ListedBy: "ListFlexibleIPs",
	ReadBy:   "GetFlexibleIP",
})
