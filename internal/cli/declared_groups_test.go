package cli

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestDeclaredGroupsAreNoDriftBesideSnapshotIgnore(t *testing.T) {
	w := newWorld(t, nil)
	const config = "declared_groups: spare\nsnapshot_ignore: scaleway_state"
	path := filepath.Join(w.home, "fleet.json")

	w.ok(config, "--demo", "--snapshot", path)
	equal(t, w.ok(config, "--demo", "--snapshot", path, "--check"), "No change.\n")
}

func TestASnapshotMayNotDeclareAGroupThatAnsibleWouldEvaluate(t *testing.T) {
	w := newWorld(t, nil)
	path := filepath.Join(w.home, "fleet.json")
	w.ok("declared_groups: spare", "--demo", "--snapshot", path)

	w.write("fleet.json", strings.Replace(w.read(path), `"spare"`, `"{{ 6 * 7 }}"`, 1))
	says(t, w.fails(1, "from_snapshot: fleet.json", "--list"), "cannot be a group's name")
}

func TestOnlyThePluginIsToldThatAddressesAreShared(t *testing.T) {
	w := newWorld(t, nil)
	neverSays(t, w.ok("on_collision: {addresses: allow}", "--demo", "--list"), "scw_shares_addresses")
}
