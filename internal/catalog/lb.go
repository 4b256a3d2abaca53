package catalog

var lbAPI = declareAPI(API{
	Name:       "lb",
	Package:    "lb/v1",
	Client:     "ZonedAPI",
	Permission: "LoadBalancers",
	Secret:     []string{"webhook_config.uri"},
})

// LB is a load balancer.
var LB = declare(Resource{
	API:          lbAPI,
	Title:        "a load balancer",
	Plural:       "load balancers",
	OptionPrefix: "lb",
	Named:        true,
	ListedBy:     "ListLBs",
	ReadBy:       "GetLB",
	Failed:       []string{"error", "locked"},
})

// LBIP is a load balancer's IP.
var LBIP = declare(Resource{
	API:          lbAPI,
	Title:        "a load balancer's IP",
	Plural:       "load balancer IPs",
	OptionPrefix: "ip",
	ListedBy:     "ListIPs",
	ReadBy:       "GetIP",
})

// LBBackend is a load balancer's backend.
var LBBackend = declare(Resource{
	API:          lbAPI,
	Title:        "a load balancer's backend",
	Plural:       "backends",
	OptionPrefix: "backend",
	Named:        true,
	Parent:       LB,
	ParentField:  "lb.id",
	ListedBy:     "ListBackends",
	ReadBy:       "GetBackend",
	StateField:   "lb.status",
	Transient:    LB.Transient,
	Failed:       LB.Failed,
})

// LBFrontend is a load balancer's frontend.
var LBFrontend = declare(Resource{
	API:          lbAPI,
	Title:        "a load balancer's frontend",
	Plural:       "frontends",
	OptionPrefix: "frontend",
	Named:        true,
	Parent:       LB,
	ParentField:  "lb.id",
	ListedBy:     "ListFrontends",
	ReadBy:       "GetFrontend",
	StateField:   "lb.status",
	Transient:    LB.Transient,
	Failed:       LB.Failed,
})

// LBACL is a frontend's ACL.
var LBACL = declare(Resource{
	API:          lbAPI,
	Title:        "a frontend's ACL",
	Plural:       "ACLs",
	OptionPrefix: "acl",
	Named:        true,
	Parent:       LBFrontend,
	ParentField:  "frontend.id",
	ListedBy:     "ListACLs",
	ReadBy:       "GetACL",
	StateField:   "frontend.lb.status",
	Transient:    LB.Transient,
	Failed:       LB.Failed,
})

// LBRoute is a load balancer's route.
var LBRoute = declare(Resource{
	API:          lbAPI,
	Title:        "a load balancer's route",
	Plural:       "routes",
	OptionPrefix: "route",
	ListedBy:     "ListRoutes",
	ReadBy:       "GetRoute",
	Parent:       LBFrontend,
	ParentField:  "frontend_id",
})

// LBCertificate is a load balancer's certificate.
var LBCertificate = declare(Resource{
	API:          lbAPI,
	Title:        "a load balancer's certificate",
	Plural:       "certificates",
	OptionPrefix: "certificate",
	Named:        true,
	Parent:       LB,
	ParentField:  "lb.id",
	ListedBy:     "ListCertificates",
	ReadBy:       "GetCertificate",
	Failed:       []string{"error"},
})

// LBSubscriber is a subscriber to a load balancer's alerts.
var LBSubscriber = declare(Resource{
	API:          lbAPI,
	Title:        "a subscriber to a load balancer's alerts",
	Plural:       "subscribers",
	OptionPrefix: "subscriber",
	Named:        true,
	ListedBy:     "ListSubscriber",
	ReadBy:       "GetSubscriber",
})

// LBPrivateNetwork is a load balancer's link to a Private Network.
var LBPrivateNetwork = declare(Resource{
	API:          lbAPI,
	Title:        "a load balancer's link to a Private Network",
	Plural:       "load balancer private networks",
	OptionPrefix: "private_network",
	Parent:       LB,
	ListedBy:     "ListLBPrivateNetworks",
})

// LBBackendStat is the health of one server of a backend.
var LBBackendStat = declare(Resource{
	API:          lbAPI,
	Title:        "the health of one server of a backend",
	Plural:       "backend health checks",
	OptionPrefix: "backend_stat",
	Parent:       LB,
	ListedBy:     "ListBackendStats",
})
