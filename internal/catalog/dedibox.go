package catalog

var dediboxAPI = declareAPI(API{
	Name:       "dedibox",
	Package:    "dedibox/v1",
	Client:     "API",
	Permission: "Dedibox",
})

// DediboxServer is a Dedibox.
var DediboxServer = declare(Resource{
	API:          dediboxAPI,
	Title:        "a Dedibox",
	Plural:       "Dedibox servers",
	OptionPrefix: "server",
	ListedBy:     "ListServers",
	ReadBy:       "GetServer",
})
