package day2

import (
	"fmt"
	"net/http"
	"slices"

	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/value"
)

// managePool adds or removes one address. It never sends the pool, which another host may be changing.
func managePool(t *task) error {
	found, state, err := t.current()
	if err != nil {
		return err
	}
	given, present, force := value.Value(value.String(t.given.Text("address"))), t.given.Text("state") == "present", isTrue(t.given, "force")
	isGiven := func(member value.Value) bool { return option{kind: address}.same(member, given) }
	settled := func(state value.Map) bool { return slices.ContainsFunc(listAt(state, "pool"), isGiven) == present }
	if settled(state) {
		return nil
	}
	pool := listAt(state, "pool")
	expected, method := append(slices.Clone(pool), given), http.MethodPost
	if !present {
		given = pool[slices.IndexFunc(pool, isGiven)] // as the API spells it
		expected, method = slices.DeleteFunc(slices.Clone(pool), isGiven), http.MethodDelete
	}
	lastAddress := fmt.Errorf("%s is the last address of backend %s; set force: true to leave it with no server", t.given.Text("address"), found.id)
	if len(expected) == 0 && !force {
		return lastAddress
	}
	t.before, t.after = value.Map{{Key: "pool", Value: pool}}, value.Map{{Key: "pool", Value: expected}}
	if t.checkMode {
		t.changed = true
		return nil
	}
	send := func(method string) error {
		return found.write(scwapi.Request{Operation: "change the pool of", Method: method}, value.Map{{Key: "server_ip", Value: value.List{given}}}, nil)
	}
	if err := send(method); err != nil {
		return err
	}
	state, took, err := found.readUntil(settled)
	switch {
	case err != nil:
		return err
	case !took:
		return fmt.Errorf("the API accepted the change to the pool of backend %s, but reading it back does not show it", found.id)
	case len(listAt(state, "pool")) == 0 && !force:
		// Hosts that leave side by side each saw another one stay.
		if err := send(http.MethodPost); err != nil {
			return err
		}
		t.changed = false
		return lastAddress
	}
	return nil
}
