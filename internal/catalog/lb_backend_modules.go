package catalog

import "scw-inventory/internal/value"

func backendModules() []Module {
	return []Module{
		{
			Name:     "lb_backend_info",
			Summary:  "Read a load balancer's backend, or list them",
			Resource: LBBackend,
			Example:  []string{"lb_name: edge"},
			Options:  []Option{nameFilter(), orderBy()},
		},
		{
			Name:      "lb_backend",
			Kind:      Manage,
			Summary:   "Change a load balancer's backend, or its health check",
			Resource:  LBBackend,
			Operation: "UpdateBackend",
			Example:   []string{"lb_name: edge", "backend_name: web", "forward_port: 8080", "health_check: {port: 8080}"},
			Notes:     []string{"To change its pool, use M(scw.day2.lb_backend_server)."},
			Options: []Option{
				newName(),
				{Name: "forward_protocol", Help: "The protocol spoken to the servers."},
				{Name: "forward_port", Help: "The servers' port."},
				{Name: "forward_port_algorithm", Help: "How a server is picked."},
				{Name: "sticky_sessions", Help: "How a client is kept on one server."},
				{Name: "sticky_sessions_cookie_name", Clearable: true, Help: "The cookie that keeps a client on one server."},
				{Name: "timeout_server", Help: "The milliseconds that a server has to answer."},
				{Name: "timeout_connect", Help: "The milliseconds that a server has to accept a connection."},
				{Name: "timeout_tunnel", Help: "The milliseconds that a tunnel, such as a WebSocket, may be idle."},
				{Name: "timeout_queue", Help: "How long a request may wait for a free connection, such as C(4s)."},
				{Name: "on_marked_down_action", Help: "What happens to the sessions of a server that fails its check."},
				{
					Name: "proxy_protocol",
					Help: "The PROXY header that tells the servers the client's address.",
				},
				{
					Name: "send_proxy_v2",
					Help: "The older form of C(proxy_protocol), which Scaleway has deprecated.",
				},
				{Name: "failover_host", Clearable: true, Help: "The bucket website shown when every server is down."},
				{Name: "ssl_bridging", Help: "Use TLS to the servers."},
				{Name: "ignore_ssl_server_verify", Help: "Do not verify the servers' certificates."},
				{Name: "redispatch_attempt_count", Help: "How often a failed request goes to another server."},
				{Name: "max_retries", Help: "How often a failed connection is tried again."},
				{Name: "max_connections", Help: "The most connections to each server."},
				{Name: "host", Clearable: true, Help: "The host name used towards the servers."},
				healthCheck(),
			},
		},
		{
			Name:     "lb_backend_server",
			Kind:     Custom,
			Summary:  "Add one address to a load balancer's backend, or remove it",
			Resource: LBBackend,
			Uses:     map[*API][]string{lbAPI: {"AddBackendServers", "RemoveBackendServers"}},
			Example:  []string{"lb_name: edge", "backend_name: web", "address: 10.0.0.5", "state: absent"},
			Notes: []string{
				"It sends only its own address, so hosts can run it side by side. If hosts that leave together " +
					"empty the pool, a task that sees it puts its address back and fails.",
			},
			Options: []Option{
				{Name: "address", Type: Address, Required: true, Help: "The server's IP address."},
				{
					Name: "state", Choices: []string{"present", "absent"}, Default: value.String("present"),
					Help: "Whether the address is in the pool.",
				},
				{
					Name: "force", Type: Bool, Default: value.Bool(false),
					Help: "Allow the last address to be removed, which leaves the backend with no server.",
				},
				{
					Name: "wait_healthy", Type: Bool, Default: value.Bool(false),
					Help: "With C(present), wait until the balancer finds the address healthy.",
				},
			},
		},
		{
			Name:      "lb_backend_stat_info",
			Summary:   "Read the health of a load balancer's servers",
			Resource:  LB,
			Operation: "ListBackendStats",
			Example:   []string{"lb_name: edge", "backend_name: web"},
			Notes:     []string{"A server is known by its C(ip). C(instance_id) is a machine of the balancer itself."},
			Options:   []Option{{Name: "backend_id", Refers: LBBackend, Help: "Only the servers of this backend."}},
		},
	}
}

func healthCheck() Option {
	user := Option{Name: "user", Help: "The user to connect as."}
	request := func(more ...Option) []Option {
		return append([]Option{
			{Name: "uri", Help: "The path to ask for."},
			{Name: "method", Help: "The request's method."},
			{Name: "code", Help: "The status of a healthy answer."},
			{Name: "host_header", Clearable: true, Help: "The request's Host header."},
		}, more...)
	}

	return Option{
		Name:      "health_check",
		Operation: "UpdateHealthCheck",
		Help:      "How the servers are checked.",
		Options: []Option{
			{Name: "port", Help: "The port to check."},
			{Name: "check_delay", Help: "The milliseconds between two checks."},
			{Name: "check_timeout", Help: "The milliseconds that a server has to answer."},
			{Name: "check_max_retries", Help: "The failures in a row after which a server is down."},
			{Name: "check_send_proxy", Help: "Send the PROXY header with each check."},
			{Name: "transient_check_delay", Help: "The time between two checks while a server's health is changing."},
			{Name: "tcp_config", OneOf: true, Help: "Check that the port opens. Write C({})."},
			{Name: "http_config", OneOf: true, Help: "Check with an HTTP request.", Options: request()},
			{
				Name: "https_config", OneOf: true, Help: "Check with an HTTPS request.",
				Options: request(Option{Name: "sni", Clearable: true, Help: "The TLS server name."}),
			},
			{Name: "mysql_config", OneOf: true, Help: "Check as a MySQL client.", Options: []Option{user}},
			{Name: "pgsql_config", OneOf: true, Help: "Check as a PostgreSQL client.", Options: []Option{user}},
			{Name: "ldap_config", OneOf: true, Help: "Check as an LDAP client. Write C({})."},
			{Name: "redis_config", OneOf: true, Help: "Check as a Redis client. Write C({})."},
		},
	}
}
