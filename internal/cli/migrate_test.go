package cli

import (
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

func oldAccount(t *testing.T) *world {
	w := newWorld(t, nil)
	w.AddInstance(
		machine{
			Name:   "Web_1",
			Public: words("192.0.2.1"),
			Tags:   words("front-end", "env:prod", "2024"),
			NICs:   nics(w.AddNetwork(fakescw.Network{Name: "n"}).On("10.0.0.5")),
		},
	)
	w.AddInstance(machine{Name: "db", Zone: "nl-ams-1", Public: words("192.0.2.2"), Tags: words("data")})
	w.AddInstance(machine{Name: "off", Public: words("192.0.2.3"), Tags: words("data"), State: "stopped"})
	w.AddInstance(machine{Name: "milan", Zone: "it-mil-1", Public: words("192.0.2.4")})
	w.AddInstance(machine{Name: "elsewhere", Public: words("192.0.2.5"), Project: w.AddProject("", "other")})
	w.AddMetal(machine{Name: "iron", Public: words("192.0.2.6"), State: "stopped"})
	w.AddApple(machine{Name: "mac", Public: words("192.0.2.7")})
	w.env["SCW_DEFAULT_PROJECT_ID"] = fakescw.Project
	return w
}

// bothWays requires the old file and its translation to give the same bytes.
func (w *world) bothWays(old string) (inventory listed, warnings string) {
	w.t.Helper()
	direct, translated := w.run(old, "--list"), w.run("", "--migrate", w.write("old.yml", old))
	if direct.exit+translated.exit != 0 {
		w.t.Fatal(direct.stderr, translated.stderr)
	}
	says(w.t, translated.stdout, "\nplugin: scw-inventory\n")
	equal(w.t, w.run(translated.stdout, "--list").stdout, direct.stdout)
	return parseList(w.t, direct.stdout), direct.stderr
}

func (l listed) topGroups() string { return strings.Join(l.groups["all"].Children, " ") }

func TestFromCommunityGeneral(t *testing.T) {
	w := oldAccount(t)
	inventory, warnings := w.bothWays("plugin: community.general.scaleway")
	equal(t, inventory.each("ansible_host")+warnings, "192.0.2.1= 192.0.2.2= 192.0.2.5=")
	equal(t, inventory.topGroups(), "2024 data env:prod fr-par-1 front-end nl-ams-1")
	equal(t, string(inventory.hosts["192.0.2.1"]["tags"]), `["front-end", "env:prod", "2024"]`)
	equal(
		t,
		inventory.each("private_ipv4")+" "+inventory.each("arch"),
		"192.0.2.1= 192.0.2.2= 192.0.2.5= 192.0.2.1=x86_64 192.0.2.2=x86_64 192.0.2.5=x86_64",
	)

	inventory, warnings = w.bothWays(`plugin: scaleway
regions: par1, EMEA-NL-EVS, fr-par
tags: [front-end, data]
hostnames: [hostname]
keyed_groups: [{key: state}]
variables:
  ansible_host: public_ip.address
  ansible_user: ubuntu
  state: "dict(name=name, up=state=='running', word='name', image=image.name | lower)"
`)
	equal(t, inventory.each("ansible_host"), "db=192.0.2.2 web-1=192.0.2.1")
	equal(t, inventory.topGroups(), "data fr-par-1 front-end nl-ams-1")
	equal(
		t,
		string(inventory.hosts["db"]["state"]),
		`{"image": "debian trixie", "name": "db", "up": true, "word": "name"}`,
	)
	says(
		t,
		warnings,
		`config.yml:2: regions: "fr-par"`,
		`config.yml:5: "keyed_groups"`,
		"config.yml:8: variables.ansible_user",
	)

	says(
		t,
		w.fails(2, "plugin: scaleway\nvariables: {ansible_host: public_ip.address | ipaddr}", "--list"),
		"config.yml:2",
		"ipaddr",
	)
	inventory, _ = w.bothWays("plugin: scaleway\nregions: [fr-par]")
	equal(t, inventory.names(), "")
	w.env["SCW_API_KEY"], w.env["SCW_SECRET_KEY"] = fakescw.SecretKey, "another-account"
	inventory, _ = w.bothWays("plugin: scaleway\nregions: ams1")
	equal(t, inventory.names(), "192.0.2.2")
}

func TestFromTheOfficialPlugin(t *testing.T) {
	w := oldAccount(t)
	const plugin = "plugin: scaleway.scaleway.scaleway\nhostnames: hostname\n"
	inventory, warnings := w.bothWays(
		plugin + "regions: [fr-par-2]\ncompose: {x: 1}\nvariables: {ansible_host: public_ipv4, t: tags}",
	)
	equal(t, inventory.each("ansible_host"), "db=192.0.2.2 iron=192.0.2.6 mac=192.0.2.7 web-1=192.0.2.1")
	equal(
		t,
		inventory.topGroups(),
		"2024 apple_sillicon data elastic_metal env:prod fr_par_1 fr_par_2 front_end instance nl_ams_1",
	)
	equal(t, string(inventory.hosts["db"]["t"]), `["instance", "data"]`)
	says(t, warnings, "Did you mean zones?", `"compose" has no effect`)

	inventory, _ = w.bothWays(plugin + "variables: {ansible_host: vpc_ipv4}")
	equal(t, inventory.each("ansible_host"), "web-1=10.0.0.5")
	inventory, _ = w.bothWays(plugin + "state: [stopped]\ntags: data")
	equal(t, inventory.names(), "off")
	inventory, _ = w.bothWays(plugin + "project_id: " + w.IDs(fakescw.Projects)[0])
	equal(t, inventory.names(), "elsewhere")
}

func TestFromStephrobert(t *testing.T) {
	w := oldAccount(t)
	w.AddDedibox(1, "192.0.2.8", machine{Name: "box"})
	inventory, warnings := w.bothWays(`plugin: stephrobert.scaleway.compute
products: [all]
states: running
hostnames: [hostname]
address_priority: [vpc_ipv4]
cache_plugin: jsonfile
compose: {ansible_user: ubuntu, z: scaleway_zone}
keyed_groups: [{key: z, prefix: at, seperator: ""}]
`)
	equal(t, inventory.each("ansible_host"), "Web_1=10.0.0.5 db= mac= milan=")
	equal(t, inventory.members("at_it_mil_1")+inventory.members("scw_tag_data"), "milan")
	says(t, warnings, `"'ubuntu'"`, "seperator")

	w.refuse(fakescw.MetalServers, "", fakescw.Denied())
	inventory, _ = w.bothWays(
		"plugin: stephrobert.scaleway.scaleway\nstrict: false\naddress: {private_network_id: " + w.IDs(fakescw.Networks)[0] + "}\nrequire_address: true",
	)
	equal(t, inventory.names(), "Web_1")
}

func TestMigratePrintsNoSecret(t *testing.T) {
	w := newWorld(t, nil)
	delete(w.env, "SCW_SECRET_KEY")
	for _, old := range words(
		"plugin: scaleway\noauth_token: hunter2 # hunter2\ntags:\n  # hunter2\n  - a # hunter2",
		"plugin: scaleway.scaleway.scaleway\naccess_key: hunter2\nsecret_key: \"hunter2\"",
	) {
		printed := w.ok("", "--migrate", w.write("old.yml", old))
		says(t, printed, "SCW_SECRET_KEY")
		neverSays(t, printed, "hunter2")
	}
	w.env["KEY"] = "hunter2"
	says(
		t,
		w.ok("", "--migrate", w.write("old.yml", "plugin: scaleway\noauth_token: \"{{ lookup('env', 'KEY') }}\"")),
		`secret_key: "{{ lookup('env', 'KEY') }}"`,
	)
	says(t, w.fails(2, "", "--migrate", w.write("old.yml", "tags: a")), "nothing to migrate")
}
