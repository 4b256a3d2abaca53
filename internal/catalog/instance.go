package catalog

var instanceAPI = declareAPI(API{
	Name:       "instance",
	Package:    "instance/v1",
	Client:     "API",
	Permission: "Instances",
	Secret:     []string{"admin_password_encrypted_value"},
	NotSecret:  []string{"admin_password_encryption_ssh_key_id"},
})

// InstanceServer is an Instance.
var InstanceServer = declare(Resource{
	API:            instanceAPI,
	Title:          "an Instance",
	Plural:         "Instances",
	OptionPrefix:   "server",
	Named:          true,
	ListedBy:       "ListServers",
	ReadBy:         "GetServer",
	Transient:      []string{"starting", "stopping"},
	Failed:         []string{"locked"},
	Product:        "instance",
	AllowedActions: "allowed_actions",
})

// InstanceIP is an Instance's reserved IP.
var InstanceIP = declare(Resource{
	API:          instanceAPI,
	Title:        "an Instance's reserved IP",
	Plural:       "Instance IPs",
	OptionPrefix: "ip",
	ListedBy:     "ListIPs",
	ReadBy:       "GetIP",
	IDAliases:    []string{"ip"},
})

// InstanceVolume is a volume of the Instance API.
var InstanceVolume = declare(Resource{
	API:          instanceAPI,
	Title:        "a volume of the Instance API",
	Plural:       "volumes",
	OptionPrefix: "volume",
	Named:        true,
	ListedBy:     "ListVolumes",
	ReadBy:       "GetVolume",
	Transient:    []string{"snapshotting", "fetching", "saving", "attaching", "resizing", "hotsyncing"},
	Failed:       []string{"error"},
	NotFound:     "for a Block Storage volume, as most are, use block_volume or block_volume_info",
})

// InstanceSnapshot is a snapshot of the Instance API.
var InstanceSnapshot = declare(Resource{
	API:          instanceAPI,
	Title:        "a snapshot of the Instance API",
	Plural:       "snapshots",
	OptionPrefix: "snapshot",
	Named:        true,
	ListedBy:     "ListSnapshots",
	ReadBy:       "GetSnapshot",
	Transient:    []string{"snapshotting", "importing", "exporting"},
	Failed:       []string{"error", "invalid_data"},
	NotFound:     "for a Block Storage snapshot, use block_snapshot or block_snapshot_info",
})

// InstanceImage is an image.
var InstanceImage = declare(Resource{
	API:          instanceAPI,
	Title:        "an image",
	Plural:       "images",
	OptionPrefix: "image",
	Named:        true,
	ListedBy:     "ListImages",
	ReadBy:       "GetImage",
	Transient:    []string{"creating"},
	Failed:       []string{"error"},
	PublicFilter: "public",
	OwnerFrom:    []*Resource{SecurityGroup, InstanceServer},
})

// InstanceServerType is a type of Instance.
var InstanceServerType = declare(Resource{
	API:          instanceAPI,
	Title:        "a type of Instance",
	Plural:       "Instance types",
	OptionPrefix: "server_type",
	ListedBy:     "ListServersTypes",
})

// PlacementGroup is a placement group.
var PlacementGroup = declare(Resource{
	API:          instanceAPI,
	Title:        "a placement group",
	Plural:       "placement groups",
	OptionPrefix: "placement_group",
	Named:        true,
	ListedBy:     "ListPlacementGroups",
	ReadBy:       "GetPlacementGroup",
})

// SecurityGroup is a security group.
var SecurityGroup = declare(Resource{
	API:          instanceAPI,
	Title:        "a security group",
	Plural:       "security groups",
	OptionPrefix: "security_group",
	Named:        true,
	ListedBy:     "ListSecurityGroups",
	ReadBy:       "GetSecurityGroup",
	Transient:    []string{"syncing"},
	Failed:       []string{"syncing_error"},
})

// SecurityGroupRule is a security group's rule.
var SecurityGroupRule = declare(Resource{
	API:          instanceAPI,
	Title:        "a security group's rule",
	Plural:       "security group rules",
	OptionPrefix: "security_group_rule",
	Parent:       SecurityGroup,
	ListedBy:     "ListSecurityGroupRules",
	ReadBy:       "GetSecurityGroupRule",
})

// PrivateNIC is an Instance's private NIC.
var PrivateNIC = declare(Resource{
	API:          instanceAPI,
	Title:        "an Instance's private NIC",
	Plural:       "private NICs",
	OptionPrefix: "private_nic",
	Parent:       InstanceServer,
	ListedBy:     "ListPrivateNICs",
	ReadBy:       "GetPrivateNIC",
	Transient:    []string{"syncing"},
	Failed:       []string{"syncing_error"},
})
