//go:build e2e

package e2e

import (
	"fmt"
	"slices"
	"testing"

	"scw-inventory/internal/fakescw"
)

func (f *farm) rootVolume(name string) string {
	return f.Get(fakescw.Instances, f.ids[name]).Object("volumes").Object("0").Text("id")
}

// backups returns the names of a host's images, in order.
func (f *farm) backups(name string) string {
	var names []string
	for _, id := range f.IDs(fakescw.Images) {
		if image := f.Get(fakescw.Images, id); image.Text("from_server") == f.ids[name] {
			names = append(names, image.Text("name"))
		}
	}
	slices.Sort(names)
	return fmt.Sprint(names)
}

func TestAHostThatFailsItsVerificationIsRolledBack(t *testing.T) {
	t.Parallel()
	f := newFarm(t, 3)
	f.AddDefaults()
	f.run("ansible", "all", "-m", "scw.day2.instance_backup", "-a", "name=older")
	patchedRoot := f.rootVolume("web-2")

	f.write("patch.yml", "[{raw: 'true'}]")
	f.write("verify.yml", "[{raw: 'test $MACHINE != web-2'}]")
	site := f.write("site.yml", `- hosts: all
  serial: 1
  gather_facts: false
  roles:
    - role: scw.day2.rolling_update
      rolling_update_backup: before
      rolling_update_backup_keep: 1
      rolling_update_drain_seconds: 0
      rolling_update_tasks: patch.yml
      rolling_update_reboot: true
      rolling_update_reboot_command: /stand-in-reboot
      rolling_update_verify: verify.yml`)

	// No sshd listens on port 1: the way back must not need SSH.
	rollBack := func(status int, backup string) string {
		const settings = "target=web-2 ansible_port=1 rolling_update_drain_seconds=0 backup="
		return f.exits(status, "ansible-playbook", "scw.day2.rolling_restore", "-e", settings+backup)
	}

	fewest := f.watchPools(func() {
		said := f.exits(2, "ansible-playbook", site)
		says(t, said, "web-2 failed", "It is left drained.", "-e target=web-2 -e backup=before")
		backups := f.backups("web-1") + f.backups("web-2") + f.backups("web-3")
		if f.serving() != "web-1 web-3" || backups != "[before][before older][older]" {
			t.Fatalf("after the patch, the pool has %s and the backups are %s", f.serving(), backups)
		}

		says(t, rollBack(2, "befor"), "before")
		rollBack(0, "before")
	})

	root := f.Get(fakescw.BlockVolumes, f.rootVolume("web-2"))
	snapshot := f.Get(fakescw.BlockSnapshots, root.Text("parent_snapshot_id"))
	says(t, snapshot.Text("name"), "before")
	says(t, fmt.Sprint(f.Get(fakescw.BlockVolumes, patchedRoot)["tags"]), "scw-replaced")
	if fewest != 2 || f.healthy(f.backends[0]) != 3 || f.healthy(f.backends[1]) != 3 {
		t.Errorf("the pools had %d healthy servers at their lowest, and end with %s", fewest, f.serving())
	}
	f.isAsItStarted()

	f.api.Requests()
	says(t, rollBack(0, "before"), "web-2 is already restored", "-e again=true")
	f.wroteNothing()
}

func TestTheRerunOfAFailedPatchDeletesNoBackup(t *testing.T) {
	t.Parallel()
	f := newFarm(t, 2)
	f.AddDefaults()
	f.run("ansible", "web-1", "-m", "scw.day2.instance_backup", "-a", "name=good")
	f.drain("web-1", "drained")

	site := f.write("site.yml", "[{hosts: web-1, gather_facts: false, roles: [scw.day2.rolling_update]}]")
	const settings = "rolling_update_backup=rerun rolling_update_backup_keep=1 rolling_update_drain_seconds=0"
	f.exits(0, "ansible-playbook", site, "-e", settings)

	if got := f.backups("web-1"); got != "[good rerun]" {
		t.Errorf("the backups are %s", got)
	}
	f.isAsItStarted()
}
