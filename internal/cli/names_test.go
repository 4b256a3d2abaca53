package cli

import (
	"slices"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

func TestNameSources(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "A_1", Tags: words("fqdn=a.example")})
	w.AddInstance(machine{Name: "b", Public: words("2001:db8::2")})
	nameless := w.AddInstance(machine{})

	sorted := slices.Sorted(slices.Values(words("2001:db8::2", "a.example", nameless)))
	equal(t, w.list("hostnames: ['tag:fqdn', public_ipv6, id]").names(), strings.Join(sorted, " "))

	const templates = `hostnames: ["{{ scaleway_labels.fqdn }}.x", "{{ scaleway_name }}-{{ scaleway_zone[-1] }}"]`
	equal(t, w.list(templates).names(), "_1 a.example.x b-1")
	says(t, w.ok("hostnames: ['tag:fqdn', hostname]", "--explain", "b"), "from hostname", "no value for tag:fqdn")

	inventory, warning := w.warns("hostnames: hostname")
	equal(t, inventory.names(), "a-1 b")
	says(t, warning, nameless, "hostnames")

	w.AddInstance(machine{Name: "torn", Tags: words("fqdn=x", "fqdn:y")})
	says(t, w.fails(1, "hostnames: ['tag:fqdn', id]", "--list"), `"torn"`, `"x"`, `"y"`)
}

func TestTwoMachinesOneName(t *testing.T) {
	w := newWorld(t, nil)
	one, other := w.AddInstance(machine{Name: "my web"}), w.AddMetal(machine{Name: "my_web", Zone: "nl-ams-1"})
	says(t, w.fails(1, "", "--list"), one, other, "elastic_metal", "nl-ams-1", "on_collision: {hostnames: suffix}")
	w.fails(1, "", "--host", "my_web")
	w.fails(1, "", "--ssh-config")
	says(t, w.ok("", "--explain", one), "makes --list refuse", other)
	equal(t, strings.Count(w.ok("", "--explain", "my_web"), "Machine "), 2)
	equal(t, w.list("regions: fr-par").names(), "my_web")

	const suffix = "on_collision: {hostnames: suffix}\ncompose: {me: inventory_hostname}"
	suffixed := w.list(suffix)
	equal(t, len(suffixed.hosts), 2)
	for _, id := range words(one, other) {
		equal(t, string(suffixed.hosts["my_web_"+id[:8]]["me"]), `"my_web_`+id[:8]+`"`)
	}
	says(t, w.ok(suffix, "--explain", one), `"my web" made safe`, "adds its id")

	w.AddInstance(machine{Name: "my_web_" + one[:8]})
	w.AddDedibox(123456789012, "192.0.2.1", machine{Name: "my_web"})
	names := w.list(suffix+"\nproducts: all").names() + " "
	says(t, names, "my_web_"+one+" ", "my_web_"+one[:8]+" ", "my_web_123456789012 ")
}

func TestNamesThatAnsibleWouldMisread(t *testing.T) {
	const names = "all ungrouped _meta localhost 127.0.0.1 ::1 scw_zone_fr_par_1 mine parent"
	for name := range strings.FieldsSeq(names) {
		w := newWorld(t, nil)
		const groups = "groups: {mine: true}\nkeyed_groups: [{key: scaleway_zone, parent_group: parent}]\n"
		id := w.AddInstance(machine{Name: name})
		says(t, w.fails(1, groups, "--list"), id, `"`+name+`"`)
		equal(t, w.list(groups+"on_collision: {hostnames: suffix}").names(), strings.ReplaceAll(name, ":", "_")+"_"+id[:8])
	}
}

func TestGroupCollisions(t *testing.T) {
	w := newWorld(t, nil)
	paris := w.AddNetwork(fakescw.Network{Name: "n"})
	ams := w.AddNetwork(fakescw.Network{Name: "n", Region: "nl-ams"})
	w.AddInstance(machine{Name: "a", Tags: words("env=prod", "日本"), NICs: nics(paris.On("10.0.0.1"))})
	w.AddInstance(machine{Name: "b", Zone: "nl-ams-1", Tags: words("env:prod", "中国"), NICs: nics(ams.On("10.0.0.2"))})

	inventory := w.list("")
	equal(t, inventory.members("scw_tag_env_prod"), "a b")
	equal(t, inventory.members("scw_vpc_default"), "a b")
	equal(t, inventory.members("scw_tag_日本"), "a")

	w.AddInstance(machine{Name: "c", Tags: words("pre-prod")})
	w.AddInstance(machine{Name: "c", Tags: words("pre_prod")})
	refusal := w.fails(1, "", "--list")
	says(t, refusal, "scw_tag_pre-prod", "scw_tag_pre_prod", "on_collision: {groups: merge}", `2 machines are named "c"`)
	equal(t, len(w.list("on_collision: {groups: merge, hostnames: suffix}").groups["scw_tag_pre_prod"].Hosts), 2)
	equal(t, len(w.list("sanitize_group_names: no\nhostnames: id").groups["scw_tag_pre-prod"].Hosts), 1)
}

func TestGroupWithAReservedName(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "a", Tags: words("meta")})
	const rule = "keyed_groups: {key: scaleway_tags}\n"
	says(t, w.fails(1, rule, "--list"), `"_meta"`, "prefix")
	inventory, warning := w.warns(rule + "on_collision: {groups: merge}")
	equal(t, inventory.names(), "a")
	says(t, warning, `"_meta"`)
}
