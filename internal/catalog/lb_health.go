package catalog

import "net/netip"

// HealthCheck is a row of LBBackendStat. A balancer of several machines gives several for one server.
type HealthCheck struct {
	BackendID string `json:"backend_id"`
	Address   string `json:"ip"`
	State     string `json:"server_state"`
	LastCheck string `json:"last_health_check_status"`
}

// Health is what a balancer's checks say of a server.
type Health int

// The verdicts. A later one is worse.
const (
	Unlisted Health = iota // the balancer gives no row for it
	Healthy
	Unchecked // as when it has just joined
	Failing
)

// BackendServer is one address of one backend.
type BackendServer struct {
	BackendID string
	Address   netip.Addr
}

// HealthByServer returns the worst that the rows say of each server.
func HealthByServer(checks []HealthCheck) map[BackendServer]Health {
	worst := make(map[BackendServer]Health, len(checks))
	for _, check := range checks {
		address, _ := netip.ParseAddr(check.Address)
		server := BackendServer{BackendID: check.BackendID, Address: address}
		worst[server] = max(worst[server], check.health())
	}
	return worst
}

func (c HealthCheck) health() Health {
	switch {
	case c.LastCheck == "failed":
		return Failing
	case c.LastCheck == "passed" && c.State == "running":
		return Healthy
	}
	return Unchecked
}
