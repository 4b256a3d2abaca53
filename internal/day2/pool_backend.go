package day2

import (
	"fmt"
	"net/netip"
	"slices"

	"scw-inventory/internal/text"
)

// backend is a load balancer's backend, with its fields as they were last read.
type backend struct {
	*target
	backendFields
}

type backendFields struct {
	Name        string   `json:"name"`
	Port        int      `json:"forward_port"`
	Pool        []string `json:"pool"` // as the API spells the addresses
	HealthCheck struct {
		DelayMilliseconds   float64 `json:"check_delay"`
		TimeoutMilliseconds float64 `json:"check_timeout"`
	} `json:"health_check"`
	Balancer balancerFields `json:"lb"`
}

type balancerFields struct {
	ID        string             `json:"id"`
	Name      string             `json:"name"`
	Instances []balancerInstance `json:"instances"`
}

// balancerInstance is one of the machines that run a balancer.
type balancerInstance struct {
	Status string `json:"status"`
}

func asBackend(found *target) (*backend, error) {
	b := &backend{target: found}
	return b, follow(found, &b.backendFields)
}

// title names the backend in a message, with its balancer.
func (b *backend) title() string { return backendTitle(b.Name, b.Balancer.Name, b.place) }

func backendTitle(name, balancerName, zone string) string {
	return fmt.Sprintf("backend %s of load balancer %s in %s", text.Quote(name), text.Quote(balancerName), zone)
}

// addresses returns the pool. An entry that is no address gives the zero Addr, so that the indexes agree.
func (b *backend) addresses() []netip.Addr {
	addresses := make([]netip.Addr, len(b.Pool))
	for i, entry := range b.Pool {
		addresses[i], _ = netip.ParseAddr(entry)
	}
	return addresses
}

func (b *backend) holds(address netip.Addr) bool { return slices.Contains(b.addresses(), address) }

// isApplying tells whether a change has yet to reach the balancer's machines. The balancer itself stays ready.
func (b *backend) isApplying() bool {
	return slices.Contains(b.Balancer.Instances, balancerInstance{Status: "pending"})
}

// awaitApplied waits until the balancer serves the pool as it was last read, if the task waits.
func (b *backend) awaitApplied() error {
	if !b.isApplying() || !b.task.waits() {
		return nil
	}

	isApplied := func() (bool, error) { return !b.isApplying(), nil }
	return b.await(b.task.retryDeadline(), "in service on its balancer's instances", isApplied)
}
