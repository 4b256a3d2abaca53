package cli

import (
	"fmt"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

func TestConstructed(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "web.example", Tags: words("env=prod", "blank=", "port=22")})
	w.AddInstance(machine{Name: "db"})
	inventory := w.list(`group_by: product
compose:
  scaleway_zone: "'replaced'"
  zone: scaleway_zone
  env: scaleway_labels.env
  short: inventory_hostname_short
  native: group_names
  flag: yes
groups:
  sees-composed: scaleway_zone == 'replaced' and env == 'prod'
  truthy: scaleway_tags
keyed_groups:
  - {key: scaleway_labels, prefix: l, trailing_separator: false, parent_group: "in_{{ scaleway_region }}"}
  - {key: scaleway_labels.blank, prefix: d, separator: "", default_value: none}
  - {key: "scaleway_tags | length"}
`)
	equal(t, inventory.each("zone")+" "+inventory.each("env"), "db=fr-par-1 web.example=fr-par-1 db= web.example=prod")
	equal(t, inventory.each("short")+" "+inventory.each("flag"), "db=db web.example=web db=true web.example=true")
	equal(t, string(inventory.hosts["db"]["native"]), `["scw_product_instance"]`)
	equal(
		t,
		strings.Join(inventory.groups["all"].Children, " "),
		"_3 dnone in_fr_par scw_product_instance sees_composed truthy",
	)
	equal(t, strings.Join(inventory.groups["in_fr_par"].Children, " "), "l_blank l_env_prod l_port_22")
	equal(t, inventory.members("sees_composed")+" "+inventory.members("dnone"), "web.example web.example")
	equal(t, w.list("leading_separator: false\nkeyed_groups: {key: scaleway_zone}").members("fr_par_1"), "db web.example")
}

func TestRuleThatFailsOnAHost(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "a", Tags: words("n=1")})
	w.AddInstance(machine{Name: "b", Tags: words("n=0")})
	const compose, filter = "\ncompose: {x: '1 // scaleway_labels.n | int'}", "\nfilters: 1 // scaleway_labels.n | int"
	says(t, w.fails(1, compose, "--list"), "compose.x", "config.yml:2", `"b"`, "strict: false")
	w.fails(1, filter, "--list")
	says(t, w.ok(compose, "--explain", "b"), "config.yml:2): failed")

	inventory, warning := w.warns("strict: false" + compose)
	equal(t, inventory.each("x"), "a=1 b=")
	says(t, warning, "compose.x", `"b"`)
	inventory, _ = w.warns("strict: false" + filter)
	equal(t, inventory.names(), "a")
	says(t, w.fails(1, "require_address: true\ncompose: {ansible_host: scaleway_tags}", "--list"), "one string")
	w.warns("require_address: true" + compose)
}

func TestNestingCycle(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "host"})
	says(
		t,
		w.fails(1, `keyed_groups: [{key: "'a'", parent_group: _b}, {key: "'b'", parent_group: _a}]`, "--list"),
		"_a is in _b is in _a",
	)
}

func TestExplain(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	const config = "states: running\nfilters: scaleway_labels.env is defined\ncompose: {db_password: \"'hunter2'\", team: scaleway_labels.team}"
	screen := w.ok(config, "--explain", "demo-web-1")
	says(t, screen, "is in the inventory", "> 192.0.2.11", "attached later", "scw_tag_web", "compose.team (", "skipped")
	neverSays(t, screen, "hunter2")
	for _, word := range words("203.0.113.11", "2001:DB8:b:0::11", strings.ToUpper(w.IDs(fakescw.Instances)[0])) {
		equal(t, w.ok(config, "--explain", word), screen)
	}
	says(t, w.ok(config, "--explain", "demo-stopped"), "is left out", "config.yml:1): it is stopped, not running")
	says(t, w.ok(config, "--explain", "demo-mac"), "config.yml:2): scaleway_labels.env is defined does not hold")
	says(t, w.ok(config, "--explain", "demo-no-address"), "would dial the bare name")
	says(t, w.fails(1, "zones: ams1", "--explain", "demo-lba"), `did you mean "demo-lab"`, "instance in nl-ams-1")
}

func TestADrainRecordMakesNoGroupAndNoLabel(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(
		machine{Name: "web-1", Public: words("192.0.2.1"), Tags: words("web", "scw-drained=fr-par-1/192.0.2.1/b")},
	)

	for _, config := range []string{"keyed_groups: [{key: scaleway_tags}, {key: scaleway_labels}]", "plugin: scaleway"} {
		inventory := w.list(config)
		neverSays(t, fmt.Sprint(inventory.groups, inventory.each("scaleway_labels")), "drained")
		says(t, fmt.Sprint(inventory.groups), "web:")
	}
}
