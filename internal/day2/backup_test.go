package day2

import (
	"net/http"
	"slices"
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
	})
}

func TestABackupThatWaitsForItsTurnTakesTheImageThatAnotherRunMade(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		made := textAt(w.backUp(true, "web", "another-run", ""), "image.id")
		server := w.Get(fakescw.Images, made).Text("from_server")

		w.setField(fakescw.Instances, server, "allowed_actions", []string{})
		time.AfterFunc(2*time.Minute, func() {
			w.setField(fakescw.Images, made, "name", "before")
			w.setField(fakescw.Instances, server, "allowed_actions", []string{"backup"})
		})

		w.backUp(false, "web", "before", "")
		w.holds(fakescw.Images, "before")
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

func TestOnlyWhatACutRunLeftIsAdopted(t *testing.T) {
	tests := []struct {
		name      string
		tags      []string
		age       time.Duration
		hasNewer  bool
		isAdopted bool
	}{
		{name: "fresh, newest and with no tag", isAdopted: true},
		{name: "with a tag of the user's", tags: []string{"mine"}},
		{name: "over a day old", age: staleAfter},
		{name: "not the newest", hasNewer: true},
	}

	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			withTwoInstances(t, func(w *world) {
				id := textAt(w.backUp(true, "web", "gold", ""), "image.id")
				w.Edit(fakescw.Images, id, func(image fields) { image["tags"] = test.tags })
				time.Sleep(test.age)
				if test.hasNewer {
					w.backUp(true, "web", "newer", "")
				}

				result := w.backUp(test.isAdopted, "web", "gold", "")
				hasTag := slices.Contains(w.Get(fakescw.Images, id).Texts("tags"), backupTag)
				if hasTag != test.isAdopted || !has(result, "warnings") {
					w.t.Error(value.JSON(result))
				}
			})
		})
	}
}

func TestWithoutCreateAMissingImageChangesNothing(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		w.backUp(true, "web", "one", "")
		w.backUp(true, "web", "two", "")

		if result := w.backUp(false, "web", "gone", `, "create": false, "keep": 1`); !has(result, "warnings") {
			t.Error(value.JSON(result))
		}
		w.holds(fakescw.Images, "one two")

		w.backUp(true, "web", "two", `, "create": false, "keep": 1`)
		w.holds(fakescw.Images, "two")
	})
}

func TestBackupKeepsATagThatIsSetDuringItsWait(t *testing.T) {
	withTwoInstances(t, func(w *world) {
		w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
			if r.Kind == fakescw.BlockSnapshots {
				w.setField(fakescw.Images, w.IDs(fakescw.Images)[0], "tags", []string{"mine"})
			}
			return nil
		}

		result := w.backUp(true, "web", "before", "")
		if tags := value.JSON(at(result, "image.tags")); tags != `["mine", "scw-backup"]` {
			t.Errorf("the image has the tags %s", tags)
		}
	})
}
