package day2

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// poolName names a backend in a message, with its balancer.
func poolName(backend *target) string {
	return fmt.Sprintf("backend %s of load balancer %s in %s",
		text.Quote(backend.item.Text("name")), text.Quote(textAt(backend.item, "lb.name")), backend.place)
}

// healthyServers returns the addresses that are in a backend's pool, as it was last read, and pass its checks now.
func healthyServers(backend *target) ([]netip.Addr, error) {
	t := backend.task
	listing := catalog.LBBackendStat.Listing(backend.place, textAt(backend.item, "lb.id")).With("backend_id", backend.id)
	checks, err := scwapi.ListRows[catalog.HealthCheck](t.ctx, t.client, listing)
	if err != nil {
		return nil, withPermissionHint(catalog.LB.ReadPermission(), err)
	}

	health := catalog.HealthByServer(checks)
	var healthy []netip.Addr
	for _, entry := range listAt(backend.item, "pool") {
		written, _ := entry.(value.String)
		address, err := netip.ParseAddr(string(written))
		if err == nil && health[catalog.BackendServer{BackendID: backend.id, Address: address}] == catalog.Healthy {
			healthy = append(healthy, address)
		}
	}
	return healthy, nil
}

// timeToBeHealthy is how long a server that has joined a backend is given, when the task does not say. It is
// up after three passes, and a check may run as seldom as once a minute.
func timeToBeHealthy(backend *target) time.Duration {
	const checks, grace = 5, 2 * time.Minute

	period := time.Duration(0)
	for _, field := range []string{"check_delay", "check_timeout"} {
		milliseconds, _ := normalize(catalog.Option{Type: catalog.Milliseconds}, at(backend.item, "health_check."+field)).(value.Int)
		period += time.Duration(milliseconds) * time.Millisecond
	}
	return min(grace+checks*period, time.Hour)
}

// awaitHealthy waits until the balancer finds the member healthy.
func (m poolMember) awaitHealthy(deadline time.Time) error {
	address, err := netip.ParseAddr(m.ip)
	if err != nil {
		return err
	}

	err = m.backend.task.poll(deadline, func() (bool, error) {
		healthy, err := healthyServers(m.backend)
		return slices.Contains(healthy, address), err
	})
	if _, timedOut := errors.AsType[timeoutError](err); timedOut {
		return fmt.Errorf("%s is in %s, but was not seen to pass its health check: %w", m.ip, poolName(m.backend), err)
	}
	return err
}
