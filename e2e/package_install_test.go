//go:build e2e

package e2e

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/slice"
)

// pathWithoutOurCommands is the PATH of a controller that has only the collection.
func pathWithoutOurCommands() string {
	hasNeither := func(dir string) bool {
		_, inventoryErr := exec.LookPath(filepath.Join(dir, "scw-inventory"))
		_, day2Err := exec.LookPath(filepath.Join(dir, "scw-day2"))
		return inventoryErr != nil && day2Err != nil
	}
	return strings.Join(slice.Filter(filepath.SplitList(os.Getenv("PATH")), hasNeither), ":")
}

// RELEASE_TARBALL names a release's collection, to try in place of what scw-day2 --package wrote.
func TestATeamInstallsItListsAFleetAndReadsASecret(t *testing.T) {
	t.Parallel()
	packaged, _ := filepath.Glob(bin + "/scw-day2-*.tar.gz")
	tarball := cmp.Or(os.Getenv("RELEASE_TARBALL"), packaged[0])

	const unpack = `mkdir unpacked && tar -xzf "$0" -C unpacked`
	const commit = `cd unpacked && git init -q && git add -A && git -c user.name=a -c user.email=a@a.test commit -qm a`
	const playbook = `- hosts: all
  gather_facts: false
  tasks:
    - debug: {msg: "{{ inventory_hostname }} has {{ lookup('scw.day2.secret', '/prod/db', key='password') }}"}`

	for name, c := range map[string]struct{ prepare, requirement string }{
		"from the file":    {`cp "$0" scw-day2.tar.gz`, `{name: ./scw-day2.tar.gz, type: file}`},
		"from a directory": {unpack, `{name: ./unpacked, type: dir}`},
		"from a git URL":   {unpack + " && " + commit, `{name: "git+file://HOME/unpacked", type: git}`},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, fakescw.NewAccount(1))
			w.AddInstance(fakescw.Machine{Name: "web", Public: []string{"127.0.0.2"}})
			w.addSecret(`{"password": "sesame"}`)
			w.env = append(w.env, "PATH="+pathWithoutOurCommands(), "ANSIBLE_COLLECTIONS_PATH="+w.home+"/own")

			w.run("sh", "-c", c.prepare, tarball)
			w.write("requirements.yml", "collections: ["+strings.ReplaceAll(c.requirement, "HOME", w.home)+"]")
			w.exits(0, "ansible-galaxy", "collection", "install", "--offline", "-r", "requirements.yml")

			// First, since verify takes Python's __pycache__ for a change.
			says(t, w.exits(0, "ansible-galaxy", "collection", "verify", "--offline", "scw.day2"), "internally consistent")
			said := w.run("ansible-playbook", "-i", w.write("fleet.yml", plugin), w.write("play.yml", playbook))
			says(t, said, "web has sesame")
		})
	}
}
