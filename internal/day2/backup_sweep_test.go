package day2

import (
	"net/http"
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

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

func TestKeepLeavesASnapshotThatIsWanted(t *testing.T) {
	usedBy := func(kind string) []fields {
		return []fields{{"product_resource_type": kind, "product_resource_id": "x"}}
	}
	tests := []struct {
		name, field string
		to          any
		isLate      bool // the change comes after the snapshot was marked
	}{
		{name: "the user has tagged it", field: "tags", to: []string{"evidence"}},
		{name: "another project's image uses it", field: "references", to: usedBy("instance_image")},
		{name: "a volume is being made from it", field: "references", to: usedBy("sbs_volume")},
		{name: "the user tags it at the last moment", field: "tags", to: []string{"evidence"}, isLate: true},
	}

	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			withTwoInstances(t, func(w *world) {
				_, wanted := w.backupIDs("web", "old")
				imageListings := 0
				w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
					if r.Kind != fakescw.Images || r.ID != "" {
						return nil
					}
					imageListings++
					if !test.isLate || imageListings == 3 {
						w.setField(fakescw.BlockSnapshots, wanted, test.field, test.to)
					}
					return nil
				}

				deleted := listAt(w.backUp(true, "web", "new", `, "keep": 1`), "deleted_snapshots")
				w.holds(fakescw.Images, "new")
				w.holds(fakescw.BlockSnapshots, "old_snap_0 new_snap_0 new_snap_1")
				if len(deleted) != 1 || deleted[0].(value.Map).Text("name") != "old_snap_1" {
					w.t.Errorf("deleted_snapshots is %s", value.JSON(deleted))
				}
			})
		})
	}
}

func TestAProxysPageIsNotADeletedImage(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		w.backUp(true, "other", "old", "")
		w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
			if r.Method == http.MethodDelete {
				return &fakescw.Reply{Status: http.StatusNotFound, Body: "<html>"}
			}
			return nil
		}

		time.Sleep(time.Minute)
		w.fails("instance_backup", `"server_name": "other", "name": "new", "keep": 1`, "could not be deleted")
	})
}

// The tags are spelled out, since they are what that release left in users' accounts.
func TestKeepPrunesWhatTheFirstReleaseLeft(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		image, _ := w.backupIDs("other", "released")
		w.setField(fakescw.Images, image, "tags", []string{"scw-backup"})
		mark := "scw-backup-expired=" + w.IDs(fakescw.Instances)[1]
		w.stock(fakescw.BlockSnapshots, zone, "", fields{"name": "orphan", "status": "available", "tags": []string{mark}})

		w.backUp(true, "other", "new", `, "keep": 1`)
		w.holds(fakescw.Images, "new")
		w.holds(fakescw.BlockSnapshots, "new_snap_0")
	})
}

func TestKeepLeavesAMarkedSnapshotWhoseImageStays(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		// A run marked the snapshot and was cut. The snapshot shows no reference, as in the Instance API.
		_, marked := w.backupIDs("other", "old")
		w.setField(fakescw.BlockSnapshots, marked, "tags", []string{"scw-backup-expired=" + w.IDs(fakescw.Instances)[1]})
		w.setField(fakescw.BlockSnapshots, marked, "references", nil)

		w.backUp(true, "other", "new", `, "keep": 2`)
		w.holds(fakescw.BlockSnapshots, "old_snap_0 new_snap_0")
	})
}

func TestKeepDoesNotWaitForASnapshotThatAnotherRunDeletes(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		w.backUp(true, "other", "old", "")
		w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
			if r.Kind != fakescw.BlockSnapshots || r.Method != http.MethodDelete {
				return nil
			}
			w.Delete(r.Kind, r.ID)
			return fakescw.Refusal(http.StatusConflict, "transient_state", "the snapshot is being deleted")
		}

		started := time.Now() // simulated
		w.backUp(true, "other", "new", `, "keep": 1`)
		if waited := time.Since(started); waited > 2*time.Minute {
			t.Errorf("the task took %s", waited)
		}
	})
}
