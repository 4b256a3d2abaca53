package catalog

var gatewayAPI = declareAPI(API{
	Name:       "gateway",
	Package:    "vpcgw/v2",
	Client:     "API",
	Permission: "VPCGateway",
})

// Gateway is a Public Gateway.
var Gateway = declare(Resource{
	API:          gatewayAPI,
	Title:        "a Public Gateway",
	Plural:       "Public Gateways",
	OptionPrefix: "gateway",
	Named:        true,
	ListedBy:     "ListGateways",
	ReadBy:       "GetGateway",
})

// GatewayIP is a Public Gateway's IP.
var GatewayIP = declare(Resource{
	API:          gatewayAPI,
	Title:        "a Public Gateway's IP",
	Plural:       "gateway IPs",
	OptionPrefix: "ip",
	ListedBy:     "ListIPs",
	ReadBy:       "GetIP",
})

// PATRule is a Public Gateway's port forwarding rule.
var PATRule = declare(Resource{
	API:          gatewayAPI,
	Title:        "a Public Gateway's port forwarding rule",
	Plural:       "PAT rules",
	OptionPrefix: "pat_rule",
	ListedBy:     "ListPatRules",
	ReadBy:       "GetPatRule",
})
