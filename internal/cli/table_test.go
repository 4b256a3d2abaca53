package cli

import (
	"path/filepath"
	"testing"

	"scw-inventory/internal/fakescw"
)

func TestTableColumnsAndConditions(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "web", Public: words("192.0.2.1"), Tags: words("app.io/name={{ x }}", "env=prod")})
	w.AddInstance(machine{Name: "db", State: "stopped"})
	w.AddDefaults()

	equal(t, w.ok("", "--table", "--format", "json", "--columns", "Name, address,scaleway_labels.app.io/name"), `[
  {"name": "db", "address": null, "scaleway_labels.app.io/name": null},
  {"name": "web", "address": "192.0.2.1", "scaleway_labels.app.io/name": "{{ x }}"}
]
`)
	equal(t, w.ok("", "--table", "--format", "csv", "--columns", "scaleway_volumes.name,scaleway_volumes[0].root",
		"--where", "scaleway_labels.env == 'prod'", "--where", "scaleway_type.cpus > 4"),
		"scaleway_volumes.name,scaleway_volumes[0].root\nweb-root,true\n")

	says(t, w.run("", "--table", "--columns", "scaleway_type.cpu").stderr, `did you mean "cpus"`)
	says(t, w.fails(1, "", "--table", "--where", "scaleway_name + 1"), "on host db")
	says(t, w.fails(1, "", "--table", "--limit", "wbe"), `did you mean "web"`)
}

func TestTableMistakesAreFoundBeforeAnyCall(t *testing.T) {
	w := newWorld(t, nil)
	for want, args := range map[string][]string{
		`did you mean "zone"`:           {"--columns", "zome"},
		`did you mean "scaleway_state"`: {"--where", "state == 'running'"},
		"is not a path":                 {"--columns", "a..b"},
		"--where":                       {"--where", "1 +"},
		"include_raw":                   {"--columns", "scaleway_raw.id"},
		"private_networks":              {"--columns", "scaleway_firewall"},
	} {
		says(t, w.fails(2, "private_networks: false", append(args, "--table")...), want)
	}
	says(t, w.fails(2, "", "--list", "--limit", "web"), "or --table, not --list")
	equal(t, len(w.api.Requests()), 0)
}

func TestTableOfASnapshot(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	path := filepath.Join(w.home, "fleet.json")
	w.ok("facts: types\ncompose: {twice: scaleway_type.cpus * 2}\nproducts: instance", "--snapshot", path)

	equal(t, w.ok("", "--table", "--from-snapshot", path), w.ok("products: instance", "--table"))
	says(t, w.ok("", "--table", "--from-snapshot", path, "--columns", "twice,scaleway_dedibox"), "16     -\n")
	says(t, w.fails(1, "", "--table", "--from-snapshot", path, "--columns", "scaleway_volumes"), "hold scaleway_volumes")
	says(t, w.fails(1, "", "--table", "--from-snapshot", path, "--where", "scaleway_firewall is defined"), "not hold")
	says(t, w.fails(2, "", "--table", "--from-snapshot", path, "--columns", "twise"), `did you mean "twice"`)
}

func TestTableOfASnapshotThatLeftSomethingOut(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	path := filepath.Join(w.home, "fleet.json")
	const config = "facts: services.lb\nsnapshot_ignore: [scaleway_state, scaleway_instance, ansible_host]"
	w.ok(config, "--snapshot", path)
	table := words("--table", "--from-snapshot", path)

	for _, c := range []struct{ flag, value, missing string }{
		{"--columns", "state", "scaleway_state"},
		{"--columns", "type", "scaleway_instance"},
		{"--columns", "address", "ansible_host"},
		{"--columns", "project_name", "scaleway_project_name"},
		{"--columns", "scaleway_services.rdb", "scaleway_services.rdb"},
		{"--where", "scaleway_state != 'running'", "scaleway_state"},
		{"--where", "scaleway_state | default('') == ''", "scaleway_state"},
		{"--sort", "state", "scaleway_state"},
		{"--by", "state", "scaleway_state"},
	} {
		t.Run(c.flag+" "+c.value, func(t *testing.T) {
			says(t, w.fails(1, "", append(table, c.flag, c.value)...), "does not hold "+c.missing+";")
		})
	}

	says(t, w.ok("", append(table, "--format", "csv")...), "\ndemo-db,instance,fr-par-1,,,,")
	says(t, w.ok("", append(table, "--columns", "scaleway_services.lb,scaleway_kapsule")...), "demo-edge")
}

func TestTableReadsWhatItIsAskedFor(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	names := func(config string, args ...string) string {
		return w.ok(config, append(args, "--table", "--no-header", "--limit", "demo-db")...)
	}

	equal(t, names("facts: services.lb", "--columns", "scaleway_services.rdb.shop.host"), "192.0.2.30\n")
	equal(t, names("facts: services.lb", "--columns", "name", "--where", "'shop' in scaleway_services.rdb"), "demo-db\n")
	equal(t, names("", "--columns", "name", "--where", "scaleway_project_name | default('')"), "demo-db\n")
	equal(t, names("", "--columns", "project_name"), "demo-shop\n")
	equal(t, names("compose: {project_name: scaleway_zone}", "--columns", "project_name"), "fr-par-1\n")
}

func TestLimitTakesADeclaredGroup(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	const config = "declared_groups: [canary]"
	path := filepath.Join(w.home, "fleet.json")
	w.ok(config, "--snapshot", path)

	equal(t, w.ok(config, "--table", "--no-header", "--limit", "canary"), "")
	equal(t, w.ok("", "--table", "--no-header", "--limit", "canary", "--from-snapshot", path), "")
}

func TestTableLetsAConditionAskWhetherRawIsThere(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	equal(t, w.ok("", "--table", "--no-header", "--where", "scaleway_raw is defined"), "")
}
