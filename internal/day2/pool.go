package day2

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"

	"scw-inventory/internal/slice"
	"scw-inventory/internal/value"
)

// poolMember is one address of one backend. Its writes send only that address, never the pool, which
// another host may be changing.
type poolMember struct {
	backend *backend
	address netip.Addr
}

// managePool is the module lb_backend_server.
func managePool(t *task) error {
	address, err := netip.ParseAddr(t.given.Text("address"))
	if err != nil {
		return err
	}
	found, err := t.find(t.resource)
	if err != nil {
		return err
	}
	backend, err := asBackend(found)
	if err != nil {
		return err
	}

	member := poolMember{backend: backend, address: address}
	defer backend.setResult("resource")

	joins := t.given.Text("state") != "absent"
	if joins {
		err = member.add()
	} else {
		err = member.remove(isTrue(t.given, "force"))
	}
	if err != nil {
		return err
	}

	if err := backend.awaitApplied(); err != nil {
		return err
	}
	if !joins || t.checkMode || !isTrue(t.given, "wait_healthy") {
		return nil
	}
	return member.awaitHealthy(t.deadline)
}

func (m poolMember) isPresent() bool { return m.backend.holds(m.address) }

func (m poolMember) add() error {
	sent := false
	err := m.backend.whileBusy(func() (err error) {
		if err := m.backend.awaitStable(); err != nil || m.isPresent() {
			return err
		}

		entry := m.address.String()
		sent, err = m.send("AddBackendServers", entry, append(slices.Clone(m.backend.Pool), entry))
		return err
	})
	if err != nil || !sent {
		return err
	}
	return m.readBack(true)
}

func (m poolMember) lastAddressError() error {
	return fmt.Errorf("%s is the last address of %s; set force: true to leave it with no server", m.address, m.backend)
}

// leave takes the address out and reads the pool back. It refuses to leave the pool empty, unless it is forced.
func (m poolMember) leave(force bool) (sent bool, err error) {
	err = m.backend.whileBusy(func() (err error) {
		if err := m.backend.awaitStable(); err != nil || !m.isPresent() {
			return err
		}

		entry := m.backend.Pool[slices.Index(m.backend.addresses(), m.address)] // as the API spells it
		others := slice.Filter(m.backend.Pool, func(other string) bool { return other != entry })
		if len(others) == 0 && !force {
			return m.lastAddressError()
		}
		sent, err = m.send("RemoveBackendServers", entry, others)
		return err
	})
	if err != nil || !sent {
		return false, err
	}
	return true, m.readBack(false)
}

// remove is leave, and goes back if it finds the pool empty afterwards.
func (m poolMember) remove(force bool) error {
	left, err := m.leave(force)
	if err != nil || !left || force || len(m.backend.Pool) > 0 {
		return err
	}

	// Hosts that leave side by side each saw another one stay.
	putBack, err := m.refill()
	switch {
	case err != nil:
		return fmt.Errorf("the pool of %s is empty: other hosts left it at the same time, and %s could not be put back: %w",
			m.backend, m.address, err)
	case putBack:
		m.backend.task.changed = false
		return m.lastAddressError()
	}
	return nil
}

// refill puts the address back, unless another host has refilled the pool while the API was busy.
func (m poolMember) refill() (putBack bool, err error) {
	err = m.backend.whileBusy(func() (err error) {
		if len(m.backend.Pool) == 0 {
			putBack, err = m.send("AddBackendServers", m.address.String(), nil)
		}
		return err
	})
	return putBack, err
}

// send writes one entry, unless in check mode. The pool that is expected afterwards is for the diff.
func (m poolMember) send(operation, entry string, expected []string) (sent bool, err error) {
	t := m.backend.task
	if t.before == nil {
		t.before = value.Map{{Key: "pool", Value: value.Strings(m.backend.Pool)}}
		t.after = value.Map{{Key: "pool", Value: value.Strings(expected)}}
	}
	if t.checkMode {
		t.changed = true
		return false, nil
	}

	body := value.Map{{Key: "server_ip", Value: value.List{value.String(entry)}}}
	_, err = m.backend.write("change the pool of", operation, body)
	return err == nil, err
}

func (m poolMember) readBack(present bool) error {
	// The balancer's state is not waited out first: an empty pool must be seen at once.
	err := m.backend.awaitWrite(false, func() bool { return m.isPresent() == present })
	switch {
	case errors.Is(err, errNotShown):
		return fmt.Errorf("the API accepted the change to the pool of %s, but reading it back does not show it", m.backend)
	case err != nil:
		return fmt.Errorf("the API accepted the change to the pool, but %w", err)
	case len(m.backend.Pool) == 0:
		return nil
	}
	return m.backend.awaitStable()
}
