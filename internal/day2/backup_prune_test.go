package day2

import (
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
		"the image failed": func(w *world, image, _ string) {
			w.setField(fakescw.Images, image, "state", "error")
		},
		"the image has no root": func(w *world, image, _ string) {
			w.setField(fakescw.Images, image, "root_volume", nil)
		},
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
