package render

import (
	"fmt"

	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// Membership is a host's places in the pools of load balancers.
type Membership struct {
	Pools  []Pool   `json:"pools"` // null, and never empty, when something was not read
	Held   bool     `json:"held,omitempty"`
	Unread []string `json:"pools_unread,omitempty"`
}

// Pool is one place in one pool. Its names are empty for a drain record whose balancer could not be read.
type Pool struct {
	Balancer   string    `json:"balancer"`
	BalancerID string    `json:"balancer_id"`
	Zone       string    `json:"zone"`
	Backend    string    `json:"backend"`
	BackendID  string    `json:"backend_id"`
	Address    string    `json:"address"`
	State      PoolState `json:"state"`
}

// PoolState is how a host stands in a pool.
type PoolState string

// The states.
const (
	Healthy   PoolState = "healthy"
	Failing   PoolState = "failing"
	Unchecked PoolState = "unchecked"
	Drained   PoolState = "drained"
	Held      PoolState = "held"
)

var poolColors = map[PoolState]string{Healthy: Green, Failing: Red, Unchecked: Yellow, Drained: Yellow, Held: Yellow}

// PoolOf words a place in a pool.
func PoolOf(member models.PoolMember, state PoolState) Pool {
	return Pool{
		Balancer:   member.Balancer.Name,
		BalancerID: member.Balancer.ID,
		Zone:       member.Balancer.Zone,
		Backend:    member.Backend.Name,
		BackendID:  member.Backend.ID,
		Address:    member.Addr.String(),
		State:      state,
	}
}

func (p Pool) String() string {
	if p.BalancerID == "" {
		return fmt.Sprintf("%s: backend %s in %s, as %s", p.State, p.BackendID, p.Zone, p.Address)
	}

	return fmt.Sprintf("%s: balancer %s, backend %s, as %s",
		p.State, text.Quote(p.Balancer), text.Quote(p.Backend), p.Address)
}

func (m Membership) writePools(s *sheet) {
	switch {
	case len(m.Pools) > 0:
	case len(m.Unread) > 0:
		s.line("Pools", Yellow, "not known")
	default:
		s.line("Pools", "", "none")
	}

	label := "Pools"
	for _, pool := range m.Pools {
		s.line(label, poolColors[pool.State], pool.String())
		label = ""
	}

	if m.Held {
		s.paragraph(Dim, "it has the tag "+models.HoldTag+", so rollouts skip it")
	}
	s.unread(m.Unread)
}
