package catalog

import "scw-inventory/internal/value"

var metalAPI = declareAPI(API{
	Name:       "baremetal",
	Package:    "baremetal/v1",
	Client:     "API",
	Permission: "ElasticMetal",
	Secret:     []string{"rescue_server.password", "user_data"},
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
	API:          metalAPI,
	Title:        "an Elastic Metal server",
	Plural:       "Elastic Metal servers",
	OptionPrefix: "server",
	Named:        true,
	ListedBy:     "ListServers",
	ReadBy:       "GetServer",
	Product:      "elastic_metal",
	Failed:       []string{"error", "locked", "out_of_stock"},
})

// MetalAttachment is an Elastic Metal server's link to a Private Network.
var MetalAttachment = declare(Resource{
	API:          metalNetworkAPI,
	Title:        "an Elastic Metal server's link to a Private Network",
	Plural:       "Elastic Metal private networks",
	OptionPrefix: "server_private_network",
	ListedBy:     "ListServerPrivateNetworks",
})

// FlexibleIP is an Elastic Metal server's flexible IP.
var FlexibleIP = declare(Resource{
	API:          flexibleIPAPI,
	Title:        "an Elastic Metal server's flexible IP",
	Plural:       "flexible IPs",
	OptionPrefix: "flexible_ip",
	ListedBy:     "ListFlexibleIPs",
	ReadBy:       "GetFlexibleIP",
})

func metalModules() []Module {
	return []Module{
		{
			Name:     "baremetal_server_info",
			Summary:  "Read an Elastic Metal server, or list them",
			Resource: MetalServer,
			Example:  []string{"status: [ready]"},
			Options: []Option{
				nameFilter(),
				tagsFilter(),
				{Name: "status", Help: "Only those with one of these statuses."},
				{Name: "option_id", Help: "Only those that have this option."},
				orderBy(),
			},
		},
		{
			Name:      "baremetal_server",
			Kind:      Manage,
			Summary:   "Change an Elastic Metal server",
			Resource:  MetalServer,
			Operation: "UpdateServer",
			Example:   []string{"server_name: db-1", "add_tags: [patched]"},
			Options: []Option{
				newName(),
				newTags(),
				newDescription(),
				{Name: "protected", Help: "Refuse to delete it."},
			},
			Omits: []Refusal{
				refuse("it is a secret, and only counts when the server is installed again", "user_data"),
				refuse("it deletes the server", "scheduled_deletion"),
			},
		},
		{
			Name:        "baremetal_server_action",
			Kind:        Act,
			Summary:     "Start, stop or reboot an Elastic Metal server",
			Resource:    MetalServer,
			Example:     []string{"server_name: db-1", "action: reboot"},
			Notes:       []string{"The API says C(ready) before the system is up. Follow it with C(wait_for_connection)."},
			WaitSeconds: 1200,
			Options: []Option{
				{
					Name: "action", Local: true, Required: true, Help: "What to do.",
					Choices: []string{"poweron", "poweroff", "reboot"},
				},
				{Name: "boot_type", Default: value.String("normal"), Help: "What C(poweron) and C(reboot) start."},
				{Name: "ssh_key_ids", Help: "More SSH keys that the rescue system accepts."},
			},
			Actions: []Action{
				{Name: "poweron", Operation: "StartServer", State: "ready", OnItsWay: "starting"},
				{Name: "poweroff", Operation: "StopServer", State: "stopped"},
				{Name: "reboot", Operation: "RebootServer", State: "ready", Restarts: true},
			},
		},
	}
}
