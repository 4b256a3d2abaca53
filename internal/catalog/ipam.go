package catalog

var ipamAPI = declareAPI(API{
	Name:       "ipam",
	Package:    "ipam/v1",
	Client:     "API",
	Permission: "IPAM",
})

// IPAMIP is an address in IPAM.
var IPAMIP = declare(Resource{
	API:      ipamAPI,
	Title:    "an address in IPAM",
	Plural:   "IPAM addresses",
	Word:     "ip",
	ListedBy: "ListIPs",
	ReadBy:   "GetIP",
})
