package day2

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

func withTwoInstances(t *testing.T, test func(w *world)) {
	synctest.Test(t, func(t *testing.T) {
		w := emptyWorld(t)
		w.AddInstance(fakescw.Machine{Name: "web", With: fields{"volumes": fields{
			"0": fields{"id": "root", "volume_type": "sbs_volume"},
			"1": fields{"id": "data", "volume_type": "sbs_volume"},
		}}})
		w.AddInstance(fakescw.Machine{Name: "other"})
		test(w)
	})
}

func (w *world) backUp(changed bool, server, name, more string) value.Map {
	w.t.Helper()
	time.Sleep(time.Minute)
	return w.expect(changed, "instance_backup", `"server_name": "`+server+`", "name": "`+name+`"`+more)
}

func (w *world) holds(kind fakescw.Kind, want string) {
	w.t.Helper()
	var names []string
	for _, id := range w.IDs(kind) {
		names = append(names, w.Get(kind, id).Text("name"))
	}
	if got := strings.Join(names, " "); got != want {
		w.t.Errorf("the %s are %q, want %q", kind, got, want)
	}
}

func TestBackupWaitsForItsDataAndIsMadeOnce(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		result := w.backUp(true, "web", "before", "")
		w.wrote(
			`POST {"action": "backup", "name": "before", "volumes": `+
				`{"root": {"volume_type": "sbs_snapshot"}, "data": {"volume_type": "sbs_snapshot"}}}`,
			`PATCH {"tags": ["scw-backup"]}`)
		if strings.Count(value.JSON(at(result, "snapshots")), `"in_use"`) != 2 {
			t.Error(value.JSON(result))
		}

		if result := w.backUp(false, "web", "before", ""); has(result, "warnings") {
			t.Error(value.JSON(result))
		}
		time.Sleep(staleAfter)
		if result := w.backUp(false, "web", "before", ""); !has(result, "warnings") {
			t.Error("a day-old backup passed for a fresh one")
		}
		w.backUp(true, "other", "before", "")

		// As a run leaves it that was cut long ago.
		w.Edit(fakescw.Images, textAt(result, "image.id"), func(image fields) { image["tags"] = []string{} })
		w.writes()
		w.backUp(true, "web", "before", "")
		w.wrote(`PATCH {"tags": ["scw-backup"]}`)
	})
}

func TestKeepDeletesOnlyThisMachinesOldBackups(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		w.backUp(true, "other", "theirs", "")
		byHand := textAt(w.backUp(true, "web", "by-hand", ""), "image.id")
		w.Edit(fakescw.Images, byHand, func(image fields) { image["tags"] = []string{} })
		for _, name := range []string{"one", "two", "three"} {
			w.backUp(true, "web", name, "")
		}

		w.writes()
		checked := w.backUp(true, "web", "four", `, "keep": 2, "_ansible_check_mode": true`)
		w.wrote()
		deleted := w.backUp(true, "web", "four", `, "keep": 2`)
		if len(listAt(deleted, "deleted")) != 2 || !equal(at(checked, "deleted"), at(deleted, "deleted")) {
			t.Errorf("check mode said %s, and the run %s", value.JSON(checked), value.JSON(deleted))
		}
		w.holds(fakescw.Images, "theirs by-hand three four")
		if left := len(w.IDs(fakescw.BlockSnapshots)); left != 7 {
			t.Errorf("%d snapshots are left, want 7", left)
		}

		w.backUp(false, "web", "three", `, "keep": 1`)
		time.Sleep(staleAfter)
		w.backUp(true, "web", "by-hand", `, "keep": 1`)
		w.holds(fakescw.Images, "theirs by-hand four")
		w.fails("instance_backup", `"server_name": "web", "name": "five", "keep": 0`, "1 or more")
	})
}

func TestAFailedBackupDeletesNothingAndNeverCounts(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		w.backUp(true, "web", "good", "")
		w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
			if r.Kind == fakescw.BlockSnapshots && r.Method == http.MethodGet && r.ID != "" {
				w.Edit(r.Kind, r.ID, func(snapshot fields) { snapshot["status"] = "error" })
			}
			return nil
		}
		for range 2 {
			w.fails("instance_backup", `"server_name": "web", "name": "bad", "keep": 1`, "cannot be relied on", "is error")
		}

		w.api.Fault = nil
		w.backUp(true, "web", "next", `, "keep": 2`)
		w.holds(fakescw.Images, "good bad next")
	})
}

func TestKeepLeavesSnapshotsThatAreNoBackups(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		w.stock(fakescw.BlockSnapshots, zone, "", fields{"name": "by-hand", "status": "available"})
		w.backUp(true, "other", "one", "")
		w.backUp(true, "other", "two", `, "keep": 1`)
		w.holds(fakescw.BlockSnapshots, "by-hand two_snap_0")
	})
}

func TestKeepLeavesASnapshotThatAKeptImageUses(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		// A snapshot of the Instance API has no references, so only the images say that it is in use.
		shared := w.stock(fakescw.Snapshots, zone, "", fields{"name": "shared", "state": "available"})
		held := fields{"id": shared, "volume_type": "l_ssd"}
		old := textAt(w.backUp(true, "other", "old", ""), "image.id")
		w.Edit(fakescw.Images, old, func(image fields) { image["extra_volumes"] = fields{"1": held} })
		w.stock(fakescw.Images, zone, "", fields{"name": "golden", "project": fakescw.Project, "root_volume": held})

		w.backUp(true, "other", "new", `, "keep": 1`)
		w.holds(fakescw.Images, "golden new")
		w.holds(fakescw.Snapshots, "shared")
		if tags := w.Get(fakescw.Snapshots, shared).Texts("tags"); len(tags) > 0 {
			t.Errorf("the snapshot was marked with %q", tags)
		}
	})
}

func TestAnImageWithNoSnapshotIsNoBackup(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		w.backUp(true, "web", "good", "")
		empty := textAt(w.backUp(true, "web", "empty", ""), "image.id")
		w.Edit(fakescw.Images, empty, func(image fields) {
			image["root_volume"], image["extra_volumes"], image["tags"] = nil, fields{}, []string{}
		})

		w.writes()
		w.fails("instance_backup", `"server_name": "web", "name": "empty", "keep": 1`, "cannot be relied on", "no snapshot")
		w.wrote()
	})
}

func TestBackupNamesTheLocalVolumesBesideABlockVolume(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		w.AddInstance(fakescw.Machine{Name: "mixed", With: fields{"volumes": fields{
			"0": fields{"id": "block", "volume_type": "sbs_volume"},
			"1": fields{"id": "local", "volume_type": "l_ssd"},
			"2": fields{"id": "scratch", "volume_type": "scratch"},
		}}})

		w.backUp(true, "mixed", "before", "")
		w.wrote(
			`POST {"action": "backup", "name": "before", "volumes": {"block": {"volume_type": "sbs_snapshot"}, "local": {}}}`,
			`PATCH {"tags": ["scw-backup"]}`)
	})
}
