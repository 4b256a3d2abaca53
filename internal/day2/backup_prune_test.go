package day2

import (
	"net/http"
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

// backupIDs makes a backup, and returns the ids of its image and of its root's snapshot.
func (w *world) backupIDs(server, name string) (imageID, snapshotID string) {
	w.t.Helper()
	result := w.backUp(true, server, name, "")
	return textAt(result, "image.id"), textAt(result, "image.root_volume.id")
}

func (w *world) setField(kind fakescw.Kind, id, field string, to any) {
	w.Edit(kind, id, func(object fields) { object[field] = to })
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
		for key, want := range map[string]int{"deleted": 2, "deleted_snapshots": 4} {
			if len(listAt(deleted, key)) != want || !equal(at(checked, key), at(deleted, key)) {
				t.Errorf("%s: check mode said %s, and the run %s", key, value.JSON(checked), value.JSON(deleted))
			}
		}
		w.holds(fakescw.Images, "theirs by-hand three four")
		if left := len(w.IDs(fakescw.BlockSnapshots)); left != 7 {
			t.Errorf("%d snapshots are left, want 7", left)
		}

		w.backUp(false, "web", "three", `, "keep": 1`)
		time.Sleep(staleAfter)
		w.backUp(false, "web", "by-hand", `, "keep": 1`)
		w.holds(fakescw.Images, "theirs by-hand three four")
		w.fails("instance_backup", `"server_name": "web", "name": "five", "keep": 0`, "1 or more")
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

func TestKeepDeletesOnlyWhatIsStrictlyOlder(t *testing.T) {
	tests := []struct {
		name  string
		dates map[string]string // of the backups a, b and c, if not in that order
		named string
		keep  string
		want  string
	}{
		{name: "a newer backup stays", named: "b", keep: "1", want: "b c"},
		{name: "all that is newer stays", named: "a", keep: "1", want: "a b c"},
		{name: "the named image's twin stays", dates: map[string]string{"b": "c"}, named: "c", keep: "1", want: "b c"},
		{name: "a kept image's twin stays", dates: map[string]string{"a": "b"}, named: "c", keep: "2", want: "a b c"},
		{name: "an image with no date stays", dates: map[string]string{"b": ""}, named: "c", keep: "1", want: "b c"},
	}

	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			withTwoInstances(t, func(w *world) {
				ids := map[string]string{}
				for _, name := range []string{"a", "b", "c"} {
					ids[name], _ = w.backupIDs("web", name)
				}
				for name, twin := range test.dates {
					w.setField(fakescw.Images, ids[name], "creation_date", w.Get(fakescw.Images, ids[twin])["creation_date"])
				}

				w.backUp(test.want != "a b c", "web", test.named, `, "keep": `+test.keep)
				w.holds(fakescw.Images, test.want)
			})
		})
	}
}

func TestKeepCountsOnlyWholeBackups(t *testing.T) {
	setStatus := func(status string) func(*world, string, string) {
		return func(w *world, _, snapshot string) { w.setField(fakescw.BlockSnapshots, snapshot, "status", status) }
	}
	spoilers := map[string]func(w *world, image, snapshot string){
		"a snapshot failed":              setStatus("error"),
		"a snapshot is in unknown state": setStatus("unknown_status"),
		"a snapshot is gone":             func(w *world, _, snapshot string) { w.Delete(fakescw.BlockSnapshots, snapshot) },
		"the image failed":               func(w *world, image, _ string) { w.setField(fakescw.Images, image, "state", "error") },
		"the image has no root":          func(w *world, image, _ string) { w.setField(fakescw.Images, image, "root_volume", nil) },
		"a snapshot cannot be read": func(w *world, _, snapshot string) {
			w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
				if r.ID == snapshot {
					return fakescw.Denied()
				}
				return nil
			}
		},
	}

	for name, spoil := range spoilers {
		t.Run(name, func(t *testing.T) {
			withTwoInstances(t, func(w *world) {
				w.backUp(true, "web", "oldest", "")
				w.backUp(true, "web", "good", "")
				image, snapshot := w.backupIDs("web", "rotten")
				spoil(w, image, snapshot)

				if result := w.backUp(true, "web", "new", `, "keep": 2`); !has(result, "warnings") {
					w.t.Error(value.JSON(result))
				}
				w.holds(fakescw.Images, "good rotten new")
			})
		})
	}
}

func TestKeepDoesNotCountAHandMadeImageOfTheName(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		w.backUp(true, "web", "backup", "")
		gold, _ := w.backupIDs("web", "gold")
		w.setField(fakescw.Images, gold, "tags", []string{"mine"})

		w.backUp(false, "web", "gold", `, "keep": 1`)
		w.holds(fakescw.Images, "backup gold")
	})
}

func TestKeepDeletesNothingOfADrainedMachine(t *testing.T) {
	record := []string{"scw-drained=fr-par-1/192.0.2.1/backend"}
	tests := map[string]struct{ before, during []string }{
		"drained all along":                 {record, record},
		"drained while the backup is made":  {nil, record},
		"put back while the backup is made": {record, nil},
	}

	for name, tags := range tests {
		t.Run(name, func(t *testing.T) {
			withTwoInstances(t, func(w *world) {
				w.backUp(true, "web", "good", "")
				server := w.IDs(fakescw.Instances)[0]
				w.setField(fakescw.Instances, server, "tags", tags.before)
				w.onWrite(func() *fakescw.Reply {
					w.setField(fakescw.Instances, server, "tags", tags.during)
					return nil
				})

				result := w.backUp(true, "web", "nightly", `, "keep": 1`)
				if !has(result, "warnings") || value.JSON(at(result, "deleted")) != "[]" {
					w.t.Error(value.JSON(result))
				}
				w.holds(fakescw.Images, "good nightly")
			})
		})
	}
}

func TestKeepLeavesASnapshotThatIsWanted(t *testing.T) {
	usedBy := func(kind string) []fields { return []fields{{"product_resource_type": kind, "product_resource_id": "x"}} }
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
