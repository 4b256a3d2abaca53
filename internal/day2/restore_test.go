package day2

import (
	"slices"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

func TestRestoreSwapsOnceOnAStoppedMachine(t *testing.T) {
	withBackup(t, func(b *backedUp) {
		var states []string
		b.onRequest(isSwap, func() *fakescw.Reply {
			states = append(states, b.picture()[0])
			return nil
		})

		checked := b.restore(true, `, "_ansible_check_mode": true`)
		b.wrote()
		result := b.restore(true, "")
		b.looksLike(restoredOnce...)

		if !slices.Equal(states, []string{"stopped"}) {
			t.Errorf("swaps were sent while the machine was %q", states)
		}
		if idsIn(result, "replaced") != "root data logs" || !equal(at(checked, "replaced"), at(result, "replaced")) {
			t.Errorf("check mode said %s, and the run %s", value.JSON(checked), value.JSON(result))
		}
		if idsIn(result, "volumes") != b.idIn("0")+" "+b.idIn("1")+" "+b.idIn("2") {
			t.Error(value.JSON(result))
		}

		b.writes()
		second := b.restore(false, "")
		b.wrote()
		if !strings.Contains(value.JSON(at(second, "warnings")), "again: true") {
			t.Error(value.JSON(second))
		}
	})
}

func TestRestoreCopiesWhatTheOldVolumeHad(t *testing.T) {
	withBackup(t, func(b *backedUp) {
		b.Edit(fakescw.BlockVolumes, "data", func(volume fields) {
			volume["specs"], volume["kms_key_id"] = fields{"perf_iops": 15000}, "key"
			volume["tags"] = []string{"db", "scw-replaced", "scw-restoring=other"}
		})
		b.Edit(fakescw.Instances, b.server, func(server fields) { server.Object("volumes").Object("0")["boot"] = true })

		b.restore(true, "")
		b.looksLike(slices.Replace(slices.Clone(restoredOnce), 5, 6, "data scw-replaced scw-restoring")...)
		data := b.Get(fakescw.BlockVolumes, b.idIn("1"))
		if data.Object("specs")["perf_iops"] != 15000.0 || data["kms_key_id"] != "key" || data.Texts("tags")[0] != "db" {
			t.Errorf("the new volume is %v", data)
		}

		slots := b.Get(fakescw.Instances, b.server).Object("volumes")
		if slots.Object("0")["boot"] != true || slots.Object("1")["boot"] != false {
			t.Errorf("the slots are %v", slots)
		}
	})
}

func TestRestoreReplacesByOriginAndNotBySlot(t *testing.T) {
	const root, data, logs = "root from before_snap_0", "data from before_snap_1", "logs from before_snap_2"
	addOther := func(b *backedUp, slot string) {
		b.attach(slot, b.AddVolume(fakescw.Volume{Name: "other", Server: b.server}))
	}

	tests := []struct {
		name    string
		arrange func(b *backedUp)
		want    []string // the slots
	}{
		{
			"two volumes have changed places",
			func(b *backedUp) {
				b.attach("1", "logs")
				b.attach("2", "data")
			},
			[]string{"0: " + root, "1: " + logs, "2: " + data},
		},
		{
			"another volume has a detached volume's slot",
			func(b *backedUp) { addOther(b, "1") },
			[]string{"0: " + root, "1: other", "2: " + logs, "3: " + data},
		},
		{
			"a volume was deleted",
			func(b *backedUp) {
				b.attach("2", "")
				b.Delete(fakescw.BlockVolumes, "logs")
			},
			[]string{"0: " + root, "1: " + data, "2: before_snap_2 from before_snap_2"},
		},
		{
			"the root is another volume, and the backup's root is attached beside it",
			func(b *backedUp) {
				addOther(b, "0")
				b.attach("3", "root")
			},
			[]string{"0: other from before_snap_0", "1: " + data, "2: " + logs},
		},
		{
			"the user's own copy of a snapshot is attached",
			func(b *backedUp) {
				addOther(b, "3")
				b.setField(fakescw.BlockVolumes, b.idIn("3"), "parent_snapshot_id", b.IDs(fakescw.BlockSnapshots)[1])
			},
			[]string{"0: " + root, "1: " + data, "2: " + logs, "3: other from before_snap_1"},
		},
		{
			"a scratch volume is attached",
			func(b *backedUp) {
				b.Edit(fakescw.Instances, b.server, func(server fields) {
					server.Object("volumes")["3"] = fields{"id": "scratch", "volume_type": "scratch"}
				})
			},
			[]string{"0: " + root, "1: " + data, "2: " + logs, "3: scratch"},
		},
		{
			"a volume is attached while the machine stops",
			func(b *backedUp) {
				b.onRequest(isAction("poweroff"), func() *fakescw.Reply {
					addOther(b, "3")
					return nil
				})
			},
			[]string{"0: " + root, "1: " + data, "2: " + logs, "3: other"},
		},
	}

	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			withBackup(t, func(b *backedUp) {
				test.arrange(b)
				b.restore(true, "")

				slots := slices.DeleteFunc(b.picture(), func(line string) bool { return !strings.Contains(line, ": ") })
				if !slices.Equal(slots, test.want) {
					b.t.Errorf("the slots are %q, want %q", slots, test.want)
				}
			})
		})
	}
}

func TestRestoreReplacesWhatEarlierRestoresPutInPlace(t *testing.T) {
	deleteReplaced := func(b *backedUp) {
		for _, id := range b.IDs(fakescw.BlockVolumes) {
			if strings.Contains(b.describeVolume(id), "scw-replaced") {
				b.Delete(fakescw.BlockVolumes, id)
			}
		}
	}

	withBackup(t, func(b *backedUp) {
		b.backUp(true, "db", "sibling", "")
		b.restore(true, "")
		b.backUp(true, "db", "later", "")

		for _, name := range []string{"sibling", "later", "before"} {
			deleteReplaced(b)
			if name == "before" {
				for _, id := range b.IDs(fakescw.BlockSnapshots) {
					b.setField(fakescw.BlockSnapshots, id, "parent_volume", nil)
				}
			}

			b.expect(true, "instance_restore", `"server_name": "db", "backup": "`+name+`"`)
			deleteReplaced(b)
			b.looksLike("running",
				"0: root from "+name+"_snap_0", "1: data from "+name+"_snap_1", "2: logs from "+name+"_snap_2")
		}
	})
}

func TestRestoreWithAgainRestoresAnewEachTime(t *testing.T) {
	withBackup(t, func(b *backedUp) {
		for run := 1; run <= 3; run++ {
			before := b.idIn("0") + " " + b.idIn("1") + " " + b.idIn("2")
			result := b.restore(true, `, "again": true`)
			if idsIn(result, "replaced") != before || len(b.IDs(fakescw.BlockVolumes)) != 3+3*run {
				t.Errorf("run %d left %q", run, b.picture())
			}
		}
	})
}

func TestRestoreStartsTheMachineUnlessToldNotTo(t *testing.T) {
	tests := []struct{ from, options, want string }{
		{"stopped", "", "running"},
		{"stopped in place", "", "running"},
		{"running", `, "start": false`, "stopped"},
	}

	for _, test := range tests {
		t.Run(test.from+test.options, func(t *testing.T) {
			withBackup(t, func(b *backedUp) {
				b.setState(test.from)
				b.restore(true, test.options)
				b.looksLike(append([]string{test.want}, restoredOnce[1:]...)...)
			})
		})
	}
}
