package fakescw

import (
	"cmp"
	"net/http"
	"time"
)

// Balancer is a load balancer. Empty fields get a default.
type Balancer struct {
	Name, Zone, Project string
	NICs                []NIC
}

// Backend is a pool of a balancer. Its port is 80 unless it says.
type Backend struct {
	Name string
	Port int
	Pool []string
}

// HealthDelay is how long a server that joins a pool takes to pass its checks.
const HealthDelay = 300 * time.Millisecond

// AddBalancer adds a balancer, and returns its id.
func (a *Account) AddBalancer(b Balancer) string {
	zone, project := cmp.Or(b.Zone, "fr-par-1"), cmp.Or(b.Project, Project)
	id := a.Add(LoadBalancers, Location{Place: zone}, Object{
		"name": b.Name, "zone": zone, "status": "ready", "type": "lb-s", "tags": []string{},
		"project_id": project, "organization_id": Organization,
	})

	for _, nic := range b.NICs {
		a.AddBalancerLink(id, nic)
	}
	return id
}

// AddBalancerLink attaches a balancer to a network.
func (a *Account) AddBalancerLink(balancerID string, nic NIC) {
	balancer := a.find(LoadBalancers, balancerID)
	attachment, _ := a.attach(nic, "lb_server", balancerID, balancer.project)
	a.Add(LoadBalancerLinks, Location{balancer.Place, balancerID}, Object{
		"private_network_id": nic.Network.ID, "ipam_ids": attachment["ipam_ip_ids"], "status": "ready",
	})
}

// AddBackend adds a pool to a balancer, and returns its id.
func (a *Account) AddBackend(balancerID string, b Backend) string {
	balancer := a.find(LoadBalancers, balancerID)
	port := cmp.Or(b.Port, 80)

	return a.Add(Backends, Location{balancer.Place, balancerID}, Object{
		"name": b.Name, "lb": balancer.decode(), "forward_protocol": "tcp", "forward_port": port,
		"pool":         append([]string{}, b.Pool...),
		"health_check": Object{"port": port, "check_delay": 3000, "check_max_retries": 3, "tcp_config": Object{}},
	})
}

// Pool returns the addresses of a backend.
func (a *Account) Pool(backendID string) []string { return a.Get(Backends, backendID).Texts("pool") }

// SetSick makes an address fail its checks in every pool, or pass them again.
func (a *Account) SetSick(address string, sick bool) { a.sick.Store(address, sick) }

// Health returns what a balancer's checks say of one of a backend's addresses.
func (a *Account) Health(backendID, address string) (state, lastCheck string) {
	joined, isNew := a.joined.Load([2]string{backendID, address})
	sick, _ := a.sick.Load(address)

	switch {
	case isNew && time.Since(joined.(time.Time)) < HealthDelay:
		return "stopped", "unknown"
	case sick == true:
		return "stopped", "failed"
	}
	return "running", "passed"
}

// listHealth works the rows out from the pools each time, so that it follows them.
func (s *Server) listHealth(account *Account, route route, request Request) *Reply {
	if account.find(LoadBalancers, request.Parent) == nil {
		return Refusal(http.StatusNotFound, "not_found", "resource is not found")
	}

	wanted := request.Query.Get("backend_id")
	backends := account.selection(Backends, request.Path+wanted, func(r *record) bool {
		return r.Parent == request.Parent && (wanted == "" || r.id == wanted)
	})

	count := 0
	for _, backend := range backends {
		count += len(backend.pool)
	}

	return s.page(route, request, count, func(position int) []byte {
		for _, backend := range backends {
			if position < len(backend.pool) {
				return account.healthRow(backend.id, backend.pool[position])
			}
			position -= len(backend.pool)
		}
		return nil
	})
}

func (a *Account) healthRow(backendID, address string) []byte {
	state, lastCheck := a.Health(backendID, address)
	return mustMarshal(Object{
		"instance_id": Organization, "backend_id": backendID, "ip": address,
		"server_state": state, "last_health_check_status": lastCheck,
	})
}

// SetInstanceStatus sets the status of the machine that runs a backend's balancer, as the backend shows it.
func (a *Account) SetInstanceStatus(backendID, status string) {
	a.Edit(Backends, backendID, func(backend Object) {
		backend.Object("lb")["instances"] = []Object{{"id": Organization, "status": status}}
	})
}
