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
	says(t, w.fails(2, "", "--list", "--limit", "web"), "goes with --table")
	equal(t, len(w.api.Requests()), 0)
}

func TestTableOfASnapshot(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	path := filepath.Join(w.home, "fleet.json")
	w.ok("facts: types\ncompose: {twice: scaleway_type.cpus * 2}\nproducts: instance", "--snapshot", path)

	equal(t, w.ok("", "--table", "--from-snapshot", path), w.ok("products: instance", "--table"))
	says(t, w.ok("", "--table", "--from-snapshot", path, "--columns", "twice,scaleway_dedibox"), "16     -\n")
	says(
		t,
		w.fails(1, "", "--table", "--from-snapshot", path, "--columns", "scaleway_volumes"),
		"does not hold scaleway_volumes",
	)
	says(
		t,
		w.fails(1, "", "--table", "--from-snapshot", path, "--where", "scaleway_firewall is defined"),
		"does not hold",
	)
	says(t, w.fails(2, "", "--table", "--from-snapshot", path, "--columns", "twise"), `did you mean "twice"`)
}
