//go:build e2e

package e2e

import (
	"testing"

	"scw-inventory/internal/fakescw"
)

func TestStarterFiles(t *testing.T) {
	t.Parallel()
	for plugin, collectionsPath := range map[string]string{"scw.day2.inventory": collections, "scw-inventory": "none"} {
		t.Run(plugin, func(t *testing.T) {
			t.Parallel()
			w := newWorld(t, fakescw.Demo())
			w.env = append(w.env, "ANSIBLE_COLLECTIONS_PATH="+collectionsPath)

			w.run(program, "--init")
			says(t, w.run("cat", "scw-inventory.yml"), "\nplugin: "+plugin+"\n")
			says(t, w.run("ansible", "all", "--list-hosts"), "hosts (10)")
			neverSays(t, w.run(program, "--doctor"), "warn config", "warn plugin", "warn ansible.cfg")

			// Other kinds of inventory still work.
			says(t, w.run("ansible", "-i", "localhost,", "all", "--list-hosts"), "localhost")
			w.write("hosts.toml", "[web]\nhosts = {from-toml = {}}\n")
			says(t, w.exits(0, "ansible", "-i", "hosts.toml", "web", "--list-hosts"), "hosts (1): from-toml")

			// A failed inventory stops the play.
			w.api.Fault = func(fakescw.Request) *fakescw.Reply { return fakescw.Denied() }
			for _, source := range []string{"scw-inventory.yml", program} {
				says(t, w.exits(1, "ansible", "all", "-i", source, "--list-hosts"), "InstancesReadOnly")
			}
		})
	}
}
