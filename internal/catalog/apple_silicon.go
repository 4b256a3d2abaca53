package catalog

var appleAPI = declareAPI(API{
	Name:       "apple_silicon",
	Package:    "applesilicon/v1alpha1",
	Client:     "API",
	Permission: "AppleSilicon",
	// The SDK gives this zone for Apple's private networks only, yet that is where the servers are.
	Places: []string{"fr-par-1"},
})

var appleNetworkAPI = declareAPI(API{
	Name:       "apple_silicon_network",
	Package:    "applesilicon/v1alpha1",
	Client:     "PrivateNetworkAPI",
	Permission: "AppleSilicon",
})

// AppleServer is an Apple silicon server.
var AppleServer = declare(Resource{
	API:      appleAPI,
	Title:    "an Apple silicon server",
	Plural:   "Apple silicon servers",
	Word:     "server",
	Named:    true,
	ListedBy: "ListServers",
	ReadBy:   "GetServer",
})

// AppleAttachment is an Apple silicon server's link to a Private Network.
var AppleAttachment = declare(Resource{
	API:      appleNetworkAPI,
	Title:    "an Apple silicon server's link to a Private Network",
	Plural:   "Apple silicon private networks",
	Word:     "server_private_network",
	ListedBy: "ListServerPrivateNetworks",
})
