package day2

import (
	"errors"
	"fmt"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/value"
)

// poolMember is one address of one backend. Its writes send only that address, never the pool, which
// another host may be changing.
type poolMember struct {
	backend *target
	address string
}

// managePool is the module lb_backend_server.
func managePool(t *task) error {
	backend, err := t.find(t.resource)
	if err != nil {
		return err
	}

	member := poolMember{backend: backend, address: t.given.Text("address")}
	if t.given.Text("state") == "present" {
		err = member.add()
	} else {
		err = member.remove(isTrue(t.given, "force"))
	}
	backend.give("resource")
	return err
}

func (m poolMember) pool() value.List { return listAt(m.backend.item, "pool") }

func (m poolMember) is(entry value.Value) bool {
	return same(catalog.Option{Type: catalog.Address}, entry, value.String(m.address))
}

func (m poolMember) isPresent() bool { return slices.ContainsFunc(m.pool(), m.is) }

func (m poolMember) add() error {
	sent := false
	err := m.backend.whileBusy(func() (err error) {
		if err := m.backend.awaitRest(); err != nil || m.isPresent() {
			return err
		}

		entry := value.String(m.address)
		sent, err = m.send("AddBackendServers", entry, append(slices.Clone(m.pool()), entry))
		return err
	})
	if err != nil || !sent {
		return err
	}
	return m.readBack(true)
}

// remove refuses to leave the pool empty, unless it is forced.
func (m poolMember) remove(force bool) error {
	errLastAddress := fmt.Errorf("%s is the last address of %s; set force: true to leave it with no server",
		m.address, m.backend)

	sent := false
	err := m.backend.whileBusy(func() (err error) {
		if err := m.backend.awaitRest(); err != nil || !m.isPresent() {
			return err
		}

		others := slices.DeleteFunc(slices.Clone(m.pool()), m.is)
		if len(others) == 0 && !force {
			return errLastAddress
		}
		entry := m.pool()[slices.IndexFunc(m.pool(), m.is)] // as the API spells it
		sent, err = m.send("RemoveBackendServers", entry, others)
		return err
	})
	if err != nil || !sent {
		return err
	}
	if err := m.readBack(false); err != nil || force || len(m.pool()) > 0 {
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
		return errLastAddress
	}
	return nil
}

// refill puts the address back, unless another host has refilled the pool while the API was busy.
func (m poolMember) refill() (putBack bool, err error) {
	err = m.backend.whileBusy(func() (err error) {
		if len(m.pool()) == 0 {
			putBack, err = m.send("AddBackendServers", value.String(m.address), nil)
		}
		return err
	})
	return putBack, err
}

// send writes one entry, unless in check mode. The pool that is expected afterwards is for the diff.
func (m poolMember) send(operation string, entry value.Value, expected value.List) (sent bool, err error) {
	t := m.backend.task
	if !t.changed {
		t.before = value.Map{{Key: "pool", Value: m.pool()}}
		t.after = value.Map{{Key: "pool", Value: expected}}
	}
	if t.checkMode {
		t.changed = true
		return false, nil
	}

	_, err = m.backend.write("change the pool of", operation, value.Map{{Key: "server_ip", Value: value.List{entry}}})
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
	case len(m.pool()) == 0:
		return nil
	}
	return m.backend.awaitRest()
}
