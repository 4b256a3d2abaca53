package day2

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/slice"
)

// healthyServers returns the addresses that are in a backend's pool, as it was last read, and pass its checks now.
func (b *backend) healthyServers() ([]netip.Addr, error) {
	t := b.task
	listing := catalog.LBBackendStat.Listing(b.place, b.Balancer.ID).With("backend_id", b.id)
	checks, err := scwapi.ListRows[catalog.HealthCheck](t.ctx, t.client, listing)
	if err != nil {
		return nil, withPermissionHint(catalog.LB.ReadPermission(), err)
	}

	health := catalog.HealthByServer(checks)
	isHealthy := func(address netip.Addr) bool {
		return address.IsValid() && health[catalog.BackendServer{BackendID: b.id, Address: address}] == catalog.Healthy
	}
	return slice.Filter(b.addresses(), isHealthy), nil
}

// timeToBeHealthy is how long a server that has joined a backend is given, when the task does not say. It is
// up after three passes, and a check may run as seldom as once a minute.
func (b *backend) timeToBeHealthy() time.Duration {
	const checks, grace = 5, 2 * time.Minute

	period := time.Duration(b.HealthCheck.DelayMilliseconds+b.HealthCheck.TimeoutMilliseconds) * time.Millisecond
	return min(grace+checks*period, time.Hour)
}

// awaitHealthy waits until the balancer finds the member healthy.
func (m poolMember) awaitHealthy(deadline time.Time) error {
	err := m.backend.task.poll(deadline, func() (bool, error) {
		healthy, err := m.backend.healthyServers()
		return slices.Contains(healthy, m.address), err
	})
	if _, timedOut := errors.AsType[timeoutError](err); timedOut {
		return fmt.Errorf("%s is in %s, but was not seen to pass its health check: %w", m.address, m.backend.title(), err)
	}
	return err
}
