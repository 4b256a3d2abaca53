//go:build e2e

package e2e

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/fakescw"
)

func TestGalaxyListsAndVerifiesTheCollection(t *testing.T) {
	t.Parallel()
	w := newWorld(t, fakescw.NewAccount(1))
	// A copy of its own, since verify takes Python's __pycache__ in a used one for a change.
	w.env = append(w.env, "ANSIBLE_COLLECTIONS_PATH="+w.home+"/own")
	w.exits(0, "sh", "-c", "ansible-galaxy collection install --offline "+bin+"/scw-day2-*.tar.gz")

	says(t, w.exits(0, "ansible-galaxy", "collection", "list"), "scw.day2")
	says(t, w.exits(0, "ansible-galaxy", "collection", "verify", "--offline", "scw.day2"), "internally consistent")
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
	}
	says(t, w.run("ansible-doc", "scw.day2.lb_acl"), "http_filter_value")
}

func TestThePluginsAndTheRoleHavePages(t *testing.T) {
	t.Parallel()
	w := newWorld(t, fakescw.NewAccount(1))
	says(t, w.run("ansible-doc", "-t", "inventory", "scw.day2.inventory"), "address_priority", "private_network")

}

func TestAProgramThatCannotServeSaysWhatToInstall(t *testing.T) {
	t.Parallel()
	w := newWorld(t, fakescw.Demo())
	w.run(bin+"/scw-day2", "--install", "own")
	w.env = append(w.env, "ANSIBLE_COLLECTIONS_PATH="+w.home+"/own")
	const root = "own/ansible_collections/scw/day2/"
	const advice = "ansible-galaxy collection install --force scw-day2-"
	list := []string{"--list", "-i", w.write("fleet.yml", plugin)}
	task := []string{"localhost", "-m", "scw.day2.instance_server_info", "-a", "zone=fr-par-1"}

	w.write(root+"meta/build.json",
		`{"version": "9.9.9", "collection_version": "9.9.9", "platform": "plan9-mips", "credential_keys": []}`)
	says(t, w.exits(1, "ansible-inventory", list...), "needs scw-inventory version 9.9.9", advice+"9.9.9-")
	says(t, w.exits(2, "ansible", task...), "needs scw-day2 version 9.9.9")

	w.write(root+"bin/scw-inventory", "no program of this platform")
	w.write(root+"bin/scw-day2", "no program of this platform")
	says(t, w.exits(1, "ansible-inventory", list...), "is for the platform plan9-mips", advice)
	says(t, w.exits(2, "ansible", task...), "is for the platform plan9-mips", advice)

	w.must(os.Remove(filepath.Join(w.home, root, "bin/scw-inventory")))
	says(t, w.exits(1, "ansible-inventory", list...), "installed without scw-inventory", "scw-day2 --install")
}
