package catalog

var appleAPI = declareAPI(API{
	Name:       "apple_silicon",
	Package:    "applesilicon/v1alpha1",
	Client:     "API",
	Permission: "AppleSilicon",
	// The SDK gives this zone for Apple's private networks only, yet that is where the servers are.
	Places: []string{"fr-par-1"},
	Secret: []string{"sudo_password", "vnc_url", "runner_configuration.token"},
})

var appleNetworkAPI = declareAPI(API{
	Name:       "apple_silicon_network",
	Package:    "applesilicon/v1alpha1",
	Client:     "PrivateNetworkAPI",
	Permission: "AppleSilicon",
})

// AppleServer is an Apple silicon server.
var AppleServer = declare(Resource{
	API:          appleAPI,
	Title:        "an Apple silicon server",
	Plural:       "Apple silicon servers",
	OptionPrefix: "server",
	Named:        true,
	ListedBy:     "ListServers",
	ReadBy:       "GetServer",
	Product:      "apple_silicon",
	Failed:       []string{"error", "locked"},
})

// AppleAttachment is an Apple silicon server's link to a Private Network.
var AppleAttachment = declare(Resource{
	API:          appleNetworkAPI,
	Title:        "an Apple silicon server's link to a Private Network",
	Plural:       "Apple silicon private networks",
	OptionPrefix: "server_private_network",
	ListedBy:     "ListServerPrivateNetworks",
})

func appleModules() []Module {
	const passwords = "The API's reply holds the server's password, which is left out."

	return []Module{
		{
			Name:     "apple_silicon_server_info",
			Summary:  "Read an Apple silicon server, or list them",
			Resource: AppleServer,
			Example:  []string{"server_name: mac-1"},
			Notes:    []string{passwords},
			Options:  []Option{orderBy()},
		},
		{
			Name:     "apple_silicon_server_action",
			Kind:     Act,
			Summary:  "Reboot an Apple silicon server",
			Resource: AppleServer,
			Example:  []string{"server_name: mac-1", "action: reboot"},
			Notes:    []string{passwords},
			Actions:  []Action{{Name: "reboot", Operation: "RebootServer", State: "ready", Restarts: true}},
			Options: []Option{
				{Name: "action", Local: true, Required: true, Choices: []string{"reboot"}, Help: "What to do."},
			},
		},
	}
}
