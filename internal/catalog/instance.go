package catalog

var instanceAPI = declareAPI(API{
	Name:       "instance",
	Package:    "instance/v1",
	Client:     "API",
	Permission: "Instances",
})

// InstanceServer is an Instance.
var InstanceServer = declare(Resource{
	API:       instanceAPI,
	Title:     "an Instance",
	Plural:    "Instances",
	Word:      "server",
	Named:     true,
	ListedBy:  "ListServers",
	ReadBy:    "GetServer",
	Transient: []string{"starting", "stopping"},
	Failed:    []string{"locked"},
})

// InstanceIP is an Instance's reserved IP.
var InstanceIP = declare(Resource{
	API:      instanceAPI,
	Title:    "an Instance's reserved IP",
	Plural:   "Instance IPs",
	Word:     "ip",
	ListedBy: "ListIPs",
	ReadBy:   "GetIP",
})

// InstanceVolume is a volume of the Instance API.
var InstanceVolume = declare(Resource{
	API:      instanceAPI,
	Title:    "a volume of the Instance API",
	Plural:   "volumes",
	Word:     "volume",
	Named:    true,
	ListedBy: "ListVolumes",
	ReadBy:   "GetVolume",
})

// InstanceSnapshot is a snapshot of the Instance API.
var InstanceSnapshot = declare(Resource{
	API:      instanceAPI,
	Title:    "a snapshot of the Instance API",
	Plural:   "snapshots",
	Word:     "snapshot",
	Named:    true,
	ListedBy: "ListSnapshots",
	ReadBy:   "GetSnapshot",
})

// InstanceImage is an image.
var InstanceImage = declare(Resource{
	API:      instanceAPI,
	Title:    "an image",
	Plural:   "images",
	Word:     "image",
	Named:    true,
	ListedBy: "ListImages",
	ReadBy:   "GetImage",
})

// InstanceServerType is a type of Instance.
var InstanceServerType = declare(Resource{
	API:      instanceAPI,
	Title:    "a type of Instance",
	Plural:   "Instance types",
	Word:     "server_type",
	ListedBy: "ListServersTypes",
})

// PlacementGroup is a placement group.
var PlacementGroup = declare(Resource{
	API:      instanceAPI,
	Title:    "a placement group",
	Plural:   "placement groups",
	Word:     "placement_group",
	Named:    true,
	ListedBy: "ListPlacementGroups",
	ReadBy:   "GetPlacementGroup",
})

// SecurityGroup is a security group.
var SecurityGroup = declare(Resource{
	API:      instanceAPI,
	Title:    "a security group",
	Plural:   "security groups",
	Word:     "security_group",
	Named:    true,
	ListedBy: "ListSecurityGroups",
	ReadBy:   "GetSecurityGroup",
})

// SecurityGroupRule is a security group's rule.
var SecurityGroupRule = declare(Resource{
	API:      instanceAPI,
	Title:    "a security group's rule",
	Plural:   "security group rules",
	Word:     "security_group_rule",
	Parent:   SecurityGroup,
	ListedBy: "ListSecurityGroupRules",
	ReadBy:   "GetSecurityGroupRule",
})

// PrivateNIC is an Instance's private NIC.
var PrivateNIC = declare(Resource{
	API:      instanceAPI,
	Title:    "an Instance's private NIC",
	Plural:   "private NICs",
	Word:     "private_nic",
	Parent:   InstanceServer,
	ListedBy: "ListPrivateNICs",
	ReadBy:   "GetPrivateNIC",
})
