//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/version"
)

func TestGalaxyListsTheCollection(t *testing.T) {
	t.Parallel()
	w := newWorld(t, fakescw.NewAccount(1))
	says(t, w.exits(0, "ansible-galaxy", "collection", "list"), "scw.day2")
}

func TestEveryModuleHasAPageWithAnExampleAndReturnValues(t *testing.T) {
	t.Parallel()
	w := newWorld(t, fakescw.NewAccount(1))
	var names []string
	for name := range strings.FieldsSeq(w.run(bin+"/scw-day2", "--list")) {
		names = append(names, "scw.day2."+name)
	}

	var summaries map[string]string
	w.must(json.Unmarshal([]byte(w.run("ansible-doc", "--json", "-l", "scw.day2")), &summaries))
	var pages map[string]struct {
		Doc struct {
			Attributes map[string]struct{ Support string }
		}
		Examples string
		Return   map[string]json.RawMessage
	}
	w.must(json.Unmarshal([]byte(w.run("ansible-doc", append([]string{"--json"}, names...)...)), &pages))

	for _, name := range names {
		var tasks []map[string]any
		w.must(yaml.Unmarshal([]byte(pages[name].Examples), &tasks))
		if summaries[name] == "" || len(tasks) == 0 || len(pages[name].Return) == 0 {
			t.Errorf("%s: summary %q, page %+v", name, summaries[name], pages[name])
		}
		says(t, pages[name].Examples, name+":")

		attributes := pages[name].Doc.Attributes
		showsDiff := attributes["diff_mode"].Support == "full"
		if attributes["check_mode"].Support != "full" || showsDiff == strings.HasSuffix(name, "_info") {
			t.Errorf("%s has the attributes %v", name, attributes)
		}
	}
	says(t, w.run("ansible-doc", "scw.day2.lb_acl"), "http_filter_value")
}

func TestThePluginsAndTheRoleHavePages(t *testing.T) {
	t.Parallel()
	w := newWorld(t, fakescw.NewAccount(1))
	says(t, w.run("ansible-doc", "-t", "inventory", "scw.day2.inventory"), "address_priority", "private_network")
}

func TestACopyThatCannotServeSaysWhatToDo(t *testing.T) {
	t.Parallel()
	const record = `{"version": "9.9.9", "collection_version": "9.9.9", "platforms": [%q], "credential_keys": []}`
	const reinstall = "ansible-galaxy collection install --force"

	for name, c := range map[string]struct {
		file, content string
		says          []string
	}{
		"another version": {
			file: "meta/build.json", content: fmt.Sprintf(record, version.Platform),
			says: []string{"version 9.9.9", reinstall},
		},
		"another platform": {
			file: "meta/build.json", content: fmt.Sprintf(record, "plan9-mips"),
			says: []string{version.Platform + ", only for plan9-mips", "go run ./cmd/scw-day2 --install"},
		},
		"a damaged program": {
			file: "plugins/plugin_utils/scw-day2-" + version.Platform, content: "no program",
			says: []string{"cannot run on " + version.Platform, reinstall},
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, fakescw.NewAccount(1))
			w.run(bin+"/scw-day2", "--install", "own")
			w.env = append(w.env, "ANSIBLE_COLLECTIONS_PATH="+w.home+"/own")
			w.write("own/ansible_collections/scw/day2/"+c.file, c.content)

			says(t, w.exits(1, "ansible-inventory", "--list", "-i", w.write("fleet.yml", plugin)), c.says...)
			says(t, w.exits(2, "ansible", "localhost", "-m", "scw.day2.instance_server_info"), c.says...)
		})
	}
}
