package catalog

var ipamAPI = declareAPI(API{
	Name:       "ipam",
	Package:    "ipam/v1",
	Client:     "API",
	Permission: "IPAM",
})

// IPAMIP is an address in IPAM.
var IPAMIP = declare(Resource{
	API:          ipamAPI,
	Title:        "an address in IPAM",
	Plural:       "IPAM addresses",
	OptionPrefix: "ip",
	ListedBy:     "ListIPs",
	ReadBy:       "GetIP",
})

func ipamModules() []Module {
	return []Module{
		{
			Name:     "ipam_ip_info",
			Summary:  "Read an address in IPAM, or list them",
			Resource: IPAMIP,
			Example:  []string{"private_network_name: backend", "attached: true"},
			Options: []Option{
				{Name: "vpc_id", Refers: VPC, Help: "Only those in this VPC."},
				{Name: "private_network_id", Refers: PrivateNetwork, Help: "Only those in this Private Network."},
				{Name: "subnet_id", Help: "Only those in this subnet."},
				{Name: "source_vpc_id", Help: "Only those reserved from this VPC itself."},
				{Name: "zonal", Help: "Only the public ones of this zone."},
				{Name: "regional", Help: "Only the public ones of the region."},
				{Name: "attached", Help: "Only those that are, or are not, attached to a resource."},
				{Name: "resource_name", Help: "Only those of resources whose name holds this text."},
				{Name: "resource_id", Help: "Only those of this resource. For an Instance's private address, that is its NIC."},
				{Name: "resource_ids", Help: "Only those of these resources."},
				{Name: "resource_type", Help: "Only those of this type of resource."},
				{Name: "resource_types", Help: "Only those of these types of resource."},
				{Name: "mac_address", Help: "Only those of the resource with this MAC address."},
				anyTagFilter(),
				{Name: "is_ipv6", Help: "Only the IPv6 ones, or only the IPv4 ones."},
				{Name: "ip_ids", Help: "Only those with these ids."},
				orderBy(),
			},
		},
		{
			Name:      "ipam_ip",
			Kind:      Manage,
			Summary:   "Change an address in IPAM",
			Resource:  IPAMIP,
			Operation: "UpdateIP",
			Example: []string{
				`ip_id: "{{ ipam_ip_id }}"`, `reverses: [{hostname: mail.example.org, address: "2001:db8::25"}]`,
			},
			Options: []Option{
				newTags(),
				{
					Name: "reverses", Help: "All its reverse DNS names, but for those in C(scw.cloud), which Scaleway keeps.",
					Options: []Option{
						{Name: "hostname", Required: true, Help: "The name."},
						{Name: "address", Help: "The address that it is for, within an IPv6 prefix."},
					},
				},
			},
		},
	}
}
