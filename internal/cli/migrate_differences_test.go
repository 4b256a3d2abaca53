package cli

import (
	"testing"

	"scw-inventory/internal/fakescw"
)

const (
	communityConfig   = "plugin: community.general.scaleway\nhostnames: [hostname]\n"
	officialConfig    = "plugin: scaleway.scaleway.scaleway\nhostnames: [hostname]\n"
	stephrobertConfig = "plugin: stephrobert.scaleway.compute\n"
)

// snapshotReadsBack requires a config's snapshot to give its hosts and groups.
func (w *world) snapshotReadsBack(config string) {
	w.t.Helper()

	path := w.home + "/fleet.json"
	w.ok(config, "--snapshot", path)
	w.ok(config, "--snapshot", path, "--check")

	served := parseList(w.t, w.ok("", "--from-snapshot", path, "--list"))
	live := w.list(config)
	equal(w.t, served.names()+" in "+served.topGroups(), live.names()+" in "+live.topGroups())
}

func TestCommunityKeepsItsFourZones(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "old"})
	equal(t, w.list(communityConfig).names(), "old")

	w.AddInstance(machine{Name: "new", Zone: "nl-ams-2"})
	for _, config := range words(communityConfig, communityConfig+"regions: []") {
		inventory, warnings := w.bothWays(config)
		equal(t, inventory.names(), "old")
		says(t, warnings, "set regions", `in nl-ams-2: "new"`)
	}
	equal(t, w.list(communityConfig+"regions: par1").names(), "old")

	w.refuse(fakescw.Instances, "nl-ams-2", fakescw.Denied())
	inventory, warnings := w.warns(communityConfig)
	equal(t, inventory.names(), "old")
	says(t, warnings, "not all of them could be checked")
}

func TestHostNamedLikeItsOwnTag(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "proxy", Tags: words("proxy")})

	for _, config := range words(communityConfig, officialConfig, communityConfig+"on_collision: {hostnames: suffix}") {
		inventory, _ := w.bothWays(config)
		equal(t, inventory.members("proxy"), "proxy")
		w.snapshotReadsBack(config)
	}
	says(t, w.fails(1, communityConfig+"on_collision: {own_group: refuse}", "--list"), "both named")

	w.AddInstance(machine{Name: "second", Tags: words("proxy")})
	says(t, w.fails(1, communityConfig, "--list"), `both named "proxy"`)
}

func TestOldConfigObeysOnCollision(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "twin"})
	w.AddInstance(machine{Name: "twin"})

	for _, config := range words(communityConfig, officialConfig) {
		w.fails(1, config, "--list")
		inventory, warnings := w.bothWays(config + "on_collision: {hostnames: suffix}")
		equal(t, len(inventory.hosts), 2)
		equal(t, warnings, "")
	}
	w.fails(1, stephrobertConfig+"on_collision: {hostnames: refuse}", "--list")
}

func TestOldGroupNamesAreKept(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "web", Tags: words("2026 a/b", "stage:test", "blue / green", "../up")})
	w.AddApple(machine{Name: "mac", Public: words("192.0.2.7"), Tags: words("ci")})

	for config, want := range map[string]string{
		communityConfig: ".._up 2026 a/b blue / green fr-par-1 stage:test",
		officialConfig:  ".._up 2026_a/b apple_sillicon blue_/_green fr_par_1 instance stage:test",
		stephrobertConfig + "group_by: [tags, state]": "scw_state_ready scw_state_running scw_tag__2026_a_b " +
			"scw_tag_blue_green scw_tag_ci scw_tag_stage_test scw_tag_up",
	} {
		inventory, _ := w.bothWays(config)
		equal(t, inventory.topGroups(), want)
		w.snapshotReadsBack(config)
	}

}

func TestOtherHostsThanTheOldPluginsAreNamed(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "web", Tags: words("tmp-1")})
	w.AddInstance(machine{Name: "ams", Zone: "nl-ams-1", Tags: words("data")})
	w.AddApple(machine{Name: "mac", Public: words("192.0.2.7")})

	cases := []struct{ config, hosts, warning string }{
		{config: communityConfig + "tags: []", hosts: "ams web", warning: "tags: [] matched no machine"},
		{config: communityConfig + "Tags: data", hosts: "ams", warning: `"Tags" is obeyed here`},
		{config: communityConfig + "regions: [PAR1]", hosts: "web", warning: "letter case"},
		{config: officialConfig + "state: []", hosts: "ams mac web", warning: "state: [] matched no machine"},
		{config: officialConfig + "tags: data", hosts: "ams", warning: "tags leaves out these Apple"},
		{config: stephrobertConfig + "regions: fr-par", hosts: "mac web", warning: `in nl-ams-1: "ams"`},
		{config: stephrobertConfig + "states: running", hosts: "ams mac web", warning: "states: running also keeps"},
		{config: stephrobertConfig + "exclude: {states: running}", hosts: "", warning: "exclude.states"},
		{config: stephrobertConfig + "exclude: {tags: tmp-*}", hosts: "ams mac", warning: "exclude.tags takes globs"},
		{config: stephrobertConfig + "exclude: {names: mac}", hosts: "ams web", warning: "exclude.names"},
	}
	for _, c := range cases {
		inventory, warnings := w.bothWays(c.config)
		equal(t, inventory.names(), c.hosts)
		says(t, warnings, c.warning)
	}

	// Where the account has no such machine, there is nothing to say.
	w.list(stephrobertConfig + "regions: [fr-par, nl-ams]\nstates: [running, ready]\nexclude: {tags: tmp-1}")
}

func TestStephrobertStateAndVariables(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "up"})
	w.AddInstance(machine{Name: "down", State: "stopped", Public: words("192.0.2.1")})
	w.AddInstance(machine{Name: "hidden", State: "stopped"})

	inventory, warnings := w.bothWays(stephrobertConfig +
		"state: [stopped]\nvariables: {place: zone, ip: public_ipv4}\ngroups: {placed: place}")
	equal(t, inventory.each("place")+" "+inventory.members("placed")+warnings, "down=fr-par-1 down")
}

func TestStephrobertWithoutIPAM(t *testing.T) {
	w := oldAccount(t)
	w.refuse(fakescw.Leases, "", fakescw.Denied())

	says(t, w.fails(1, stephrobertConfig, "--list"), "private_networks: false")
	says(t, w.list(stephrobertConfig+"private_networks: false").each("ansible_host"), "Web_1=192.0.2.1")
}

func TestLookupsInAnOldConfig(t *testing.T) {
	w := oldAccount(t)
	const config = communityConfig + `regions: "{{ lookup('env', 'PLACES') }}"` + "\n" +
		`tags: ["{{ lookup('env', 'TAG') | default('data') }}"]`

	says(t, w.fails(2, config, "--list"), "config.yml:3: regions is read from PLACES")

	w.env["PLACES"] = "par1,ams1"
	inventory, _ := w.bothWays(config)
	equal(t, inventory.members("data"), "db")
}
