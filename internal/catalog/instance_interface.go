package catalog

// Only this version of the Instance API shows the security group of a private interface.
var instanceInterfaceAPI = declareAPI(API{
	Name:       "instance_interface",
	Package:    "instance/v2alpha1",
	Client:     "API",
	Permission: "Instances",
})

// PrivateInterface is an Instance's private interface. It has the id of the NIC that the server's object lists.
var PrivateInterface = declare(Resource{
	API:          instanceInterfaceAPI,
	Title:        "an Instance's private interface",
	Plural:       "private interfaces",
	OptionPrefix: "private_interface",
	ListedBy:     "ListPrivateNetworkInterfaces",
	ReadBy:       "GetPrivateNetworkInterface",
})
