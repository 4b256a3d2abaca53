package day2

import "net/http"

const balancerAPI = "/lb/v1/zones/{zone}"

var balancerResources = []*resource{&balancer, &backend, &frontend, &acl, &route, &balancerIP}

var anyTag = option{name: "tags", kind: list, doc: "Only those that have one of these tags."}

var balancer = resource{
	module: "lb_load_balancer", title: "a load balancer", stem: "lb", named: true,
	list: balancerAPI + "/lbs", one: "lb", many: "lbs", ordered: true, owned: true,
	filters: []option{nameFilter, anyTag},
	method:  http.MethodPut,
	fields: []option{
		newName, newTags,
		{name: "description", kind: words, doc: "What it is for."},
		{name: "ssl_compatibility_level", kind: word, doc: "How old a TLS client it accepts.",
			choices: []string{"ssl_compatibility_level_intermediate", "ssl_compatibility_level_modern", "ssl_compatibility_level_old"}},
	},
}

var backend = resource{
	module: "lb_backend", title: "a load balancer's backend", stem: "backend", named: true,
	list: balancerAPI + "/lbs/{parent}/backends", item: balancerAPI + "/backends", one: "backend", many: "backends", ordered: true,
	parent: &balancer, parentField: "lb.id",
	filters: []option{nameFilter},
	method:  http.MethodPut,
	fields: []option{
		newName,
		{name: "forward_protocol", kind: word, choices: []string{"tcp", "http"}, doc: "The protocol spoken to the servers."},
		{name: "forward_port", kind: integer, doc: "The servers' port."},
		{name: "forward_port_algorithm", kind: word, choices: []string{"roundrobin", "leastconn", "first"}, doc: "How a server is picked."},
		{name: "sticky_sessions", kind: word, choices: []string{"none", "cookie", "table"}, doc: "How a client is kept on one server."},
		{name: "sticky_sessions_cookie_name", kind: words, doc: "The cookie that keeps a client on one server."},
		{name: "timeout_server", kind: integer, doc: "The milliseconds that a server has to answer."},
		{name: "timeout_connect", kind: integer, doc: "The milliseconds that a server has to accept a connection."},
		{name: "timeout_tunnel", kind: integer, doc: "The milliseconds that a tunnel, such as a WebSocket, may be idle."},
		{name: "timeout_queue", kind: duration, doc: "How long a request may wait for a free connection, such as C(4s)."},
		{name: "on_marked_down_action", kind: word, choices: []string{"on_marked_down_action_none", "shutdown_sessions"},
			doc: "What happens to the sessions of a server that fails its health check."},
		{name: "proxy_protocol", kind: word, doc: "The PROXY header that tells the servers the client's address.",
			choices: []string{"proxy_protocol_none", "proxy_protocol_v1", "proxy_protocol_v2", "proxy_protocol_v2_ssl", "proxy_protocol_v2_ssl_cn"}},
		{name: "failover_host", kind: words, doc: "The bucket website shown when every server is down."},
		{name: "ssl_bridging", kind: boolean, doc: "Use TLS to the servers."},
		{name: "ignore_ssl_server_verify", kind: boolean, doc: "Do not verify the servers' certificates."},
		{name: "redispatch_attempt_count", kind: integer, doc: "How often a failed request goes to another server."},
		{name: "max_retries", kind: integer, doc: "How often a failed connection is tried again."},
		{name: "max_connections", kind: integer, doc: "The most connections to each server."},
		{name: "host", kind: words, doc: "The host name used towards the servers."},
	},
	notes: []string{"The pool is not offered as a whole list, with which hosts would overwrite each other. Use M(scw.day2.lb_backend_server). The health check is left as it is."},
}

var frontend = resource{
	module: "lb_frontend", title: "a load balancer's frontend", stem: "frontend", named: true,
	list: balancerAPI + "/lbs/{parent}/frontends", item: balancerAPI + "/frontends", one: "frontend", many: "frontends", ordered: true,
	parent: &balancer, parentField: "lb.id",
	filters: []option{nameFilter},
	method:  http.MethodPut,
	fields: []option{
		newName,
		{name: "inbound_port", kind: integer, doc: "The port that it listens on."},
		{name: "backend_id", kind: word, read: "backend.id", doc: "The backend that it sends traffic to."},
		{name: "timeout_client", kind: integer, doc: "The milliseconds that a client may be idle."},
		{name: "certificate_ids", kind: list, doc: "Its TLS certificates."},
		{name: "enable_http3", kind: boolean, doc: "Offer HTTP/3."},
		{name: "connection_rate_limit", kind: integer, doc: "The most new connections a second, or 0 for no limit."},
		{name: "enable_access_logs", kind: boolean, doc: "Log each request."},
	},
	notes: []string{"Its ACLs are not offered as a whole list, which would delete those that a task left out. Change them one by one."},
}

var acl = resource{
	module: "lb_acl", title: "a frontend's ACL", stem: "acl", named: true,
	list: balancerAPI + "/frontends/{parent}/acls", item: balancerAPI + "/acls", one: "acl", many: "acls", ordered: true,
	parent: &frontend, parentField: "frontend.id",
	filters: []option{nameFilter},
	method:  http.MethodPut,
	fields: []option{
		newName,
		{name: "description", kind: words, doc: "What it is for."},
		{name: "index", kind: integer, doc: "Its place among the frontend's ACLs, the lowest first."},
		{name: "action", kind: object, doc: "What happens to a request that matches.", fields: []option{
			{name: "type", kind: word, choices: []string{"allow", "deny", "redirect"}, doc: "The action."},
			{name: "redirect", kind: object, omitEmpty: true, doc: "Where a redirect leads.", fields: []option{
				{name: "type", kind: word, choices: []string{"location", "scheme"}, doc: "Whether the target is a URL or a scheme."},
				{name: "target", kind: words, doc: "The URL or the scheme."},
				{name: "code", kind: integer, doc: "The redirect's HTTP status."},
			}},
		}},
		{name: "match", kind: object, doc: "The requests that it applies to.", fields: []option{
			{name: "ip_subnet", kind: list, doc: "The clients' addresses or ranges."},
			{name: "ips_edge_services", kind: boolean, doc: "Match the addresses of Scaleway's Edge Services."},
			{name: "http_filter", kind: word, none: "acl_http_filter_none", doc: "The part of the request that is compared.",
				choices: []string{"acl_http_filter_none", "path_begin", "path_end", "regex", "http_header_match"}},
			{name: "http_filter_value", kind: list, doc: "What it is compared with."},
			{name: "http_filter_option", kind: words, omitEmpty: true, doc: "The header's name, for C(http_header_match)."},
			{name: "invert", kind: boolean, doc: "Apply to the requests that do not match."},
		}},
	},
}

var route = resource{
	module: "lb_route", title: "a load balancer's route", stem: "route",
	list: balancerAPI + "/routes", one: "route", many: "routes", ordered: true,
	filters: []option{{name: "frontend_id", kind: word, doc: "Only those of this frontend."}},
	method:  http.MethodPut,
	fields: []option{
		{name: "backend_id", kind: word, doc: "The backend that matching requests go to."},
		{name: "match", kind: object, doc: "The requests that it applies to. Only one of C(sni), C(host_header) and C(path_begin) may be set, so clear the old one.", fields: []option{
			{name: "sni", kind: words, omitEmpty: true, doc: "The TLS server name."},
			{name: "host_header", kind: words, omitEmpty: true, doc: "The Host header."},
			{name: "path_begin", kind: words, omitEmpty: true, doc: "The start of the path."},
			{name: "match_subdomains", kind: boolean, doc: "Match the name's subdomains too."},
		}},
	},
}

var balancerIP = resource{
	module: "lb_ip", title: "a load balancer's IP", stem: "ip",
	list: balancerAPI + "/ips", one: "ip", many: "ips", owned: true,
	filters: []option{
		anyTag,
		{name: "ip_address", kind: address, doc: "Only the one with this address."},
		{name: "ip_type", kind: word, choices: []string{"all", "ipv4", "ipv6"}, doc: "Only those of this family."},
		{name: "attached", kind: boolean, doc: "Only those that are, or are not, attached to a load balancer."},
	},
	method: http.MethodPatch,
	fields: []option{
		newTags,
		{name: "reverse", kind: words, doc: "Its reverse DNS name."},
		{name: "lb_id", kind: words, doc: "The load balancer that it is attached to."},
	},
}
