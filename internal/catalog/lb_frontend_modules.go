package catalog

import "scw-inventory/internal/value"

func frontendModules() []Module {
	return []Module{
		{
			Name:     "lb_frontend_info",
			Summary:  "Read a load balancer's frontend, or list them",
			Resource: LBFrontend,
			Example:  []string{"lb_name: edge", "frontend_name: https"},
			Options:  []Option{nameFilter(), orderBy()},
		},
		{
			Name:      "lb_frontend",
			Kind:      Manage,
			Summary:   "Change a load balancer's frontend",
			Resource:  LBFrontend,
			Operation: "UpdateFrontend",
			Example:   []string{"lb_name: edge", "frontend_name: https", "enable_http3: true"},
			Options: []Option{
				newName(),
				{Name: "inbound_port", Help: "The port that it listens on."},
				{Name: "backend_id", Read: "backend.id", Refers: LBBackend, Help: "The backend that it sends traffic to."},
				{Name: "timeout_client", Help: "The milliseconds that a client may be idle."},
				{Name: "certificate_ids", Aliases: []string{"certificate_id"}, Help: "All its TLS certificates."},
				{Name: "enable_http3", Help: "Offer HTTP/3."},
				{Name: "connection_rate_limit", Help: "The most new connections a second, or 0 for no limit."},
				{Name: "enable_access_logs", Help: "Log each request."},
			},
			Omits: []Refusal{
				refuse("the field is deprecated, so the option of that name is sent as certificate_ids", "certificate_id"),
			},
		},
		{
			Name:     "lb_acl_info",
			Summary:  "Read a frontend's ACL, or list them",
			Resource: LBACL,
			Example:  []string{"lb_name: edge", "frontend_name: https", "acl_name: office"},
			Options:  []Option{nameFilter(), orderBy()},
		},
		{
			Name:      "lb_frontend_acl_info",
			Summary:   "List a frontend's ACLs",
			Resource:  LBFrontend,
			Operation: "ListACLs",
			Example:   []string{"lb_name: edge", "frontend_name: https"},
			Notes:     []string{"M(scw.day2.lb_acl_info) does the same, and can also read one."},
			Options:   []Option{nameFilter(), orderBy()},
		},
		{
			Name:      "lb_acl",
			Kind:      Manage,
			Summary:   "Change a frontend's ACL",
			Resource:  LBACL,
			Operation: "UpdateACL",
			Example: []string{
				"lb_name: edge", "frontend_name: https", "acl_name: office", "match: {ip_subnet: [198.51.100.0/24]}",
			},
			Options: []Option{
				newName(),
				newDescription(),
				{Name: "index", Help: "Its place among the frontend's ACLs, the lowest first."},
				aclAction(),
				aclMatch(),
			},
		},
		{
			Name:     "lb_route_info",
			Summary:  "Read a load balancer's route, or list them",
			Resource: LBRoute,
			Example:  []string{"lb_name: edge", "frontend_name: https"},
			Options:  []Option{orderBy()},
		},
		{
			Name:      "lb_route",
			Kind:      Manage,
			Summary:   "Change a load balancer's route",
			Resource:  LBRoute,
			Operation: "UpdateRoute",
			Example:   []string{`route_id: "{{ shop_route_id }}"`, "match: {host_header: shop.example.org}"},
			Options: []Option{
				{Name: "backend_id", Refers: LBBackend, Help: "The backend that matching requests go to."},
				{
					Name: "match", Clearable: true, Help: "The requests that it applies to.",
					Options: []Option{
						{Name: "sni", OneOf: true, Clearable: true, OmitEmpty: true, Help: "The TLS server name."},
						{Name: "host_header", OneOf: true, Clearable: true, OmitEmpty: true, Help: "The Host header."},
						{Name: "path_begin", OneOf: true, Clearable: true, OmitEmpty: true, Help: "The start of the path."},
						{Name: "match_subdomains", Help: "Match the name's subdomains too."},
					},
				},
			},
		},
	}
}

func aclAction() Option {
	return Option{
		Name: "action",
		Help: "What happens to a request that matches.",
		Options: []Option{
			{Name: "type", Help: "The action."},
			{
				Name: "redirect", Clearable: true, OmitEmpty: true, Help: "Where a redirect leads.",
				Options: []Option{
					{Name: "type", Help: "Whether the target is a URL or a scheme."},
					{Name: "target", Clearable: true, Help: "The URL or the scheme."},
					{Name: "code", Help: "The redirect's HTTP status."},
				},
			},
		},
	}
}

func aclMatch() Option {
	return Option{
		Name:      "match",
		Clearable: true,
		Help:      "The requests that it applies to.",
		Options: []Option{
			{
				Name: "ips_edge_services", OneOf: true, OmitEmpty: true,
				Help: "Match the addresses of Scaleway's Edge Services.",
			},
			{
				Name: "ip_subnet", OneOf: true, EmptyReadsAs: value.List{value.String("0.0.0.0/0")},
				Help: "The clients' addresses or ranges.",
			},
			{
				Name: "http_filter", EmptyReadsAs: value.String("acl_http_filter_none"),
				Help: "The part of the request that is compared.",
			},
			{Name: "http_filter_value", Help: "What it is compared with."},
			{
				Name: "http_filter_option", Clearable: true, OmitEmpty: true,
				Help: "The header's name, for C(http_header_match).",
			},
			{Name: "invert", Help: "Apply to the requests that do not match."},
		},
	}
}
