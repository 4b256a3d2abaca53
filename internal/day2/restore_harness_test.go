package day2

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

// addShopBackup adds what the example of instance_restore names.
func addShopBackup(w *world) {
	server := w.AddInstance(fakescw.Machine{Name: "db-2"})
	root := w.Get(fakescw.Instances, server).Object("volumes").Object("0").Text("id")
	w.AddVolume(fakescw.Volume{ID: root, Name: "db-2-root", Server: server})

	snapshot := w.stock(fakescw.BlockSnapshots, zone, "", fields{"name": "db-2-root", "status": "in_use"})
	w.stock(fakescw.Images, zone, "", fields{
		"name": "before-the-upgrade", "state": "available", "from_server": server, "project": fakescw.Project,
		"root_volume": fields{"id": snapshot, "volume_type": "sbs_snapshot"},
	})
}

// backedUp is the running Instance "db", with the volumes root, data and logs, and its backup "before".
type backedUp struct {
	*world
	server string
}

func withBackup(t *testing.T, test func(b *backedUp)) {
	synctest.Test(t, func(t *testing.T) {
		b := &backedUp{world: emptyWorld(t)}
		b.server = b.AddInstance(fakescw.Machine{Name: "db", Public: []string{"192.0.2.1"}})
		for slot, name := range []string{"root", "data", "logs"} {
			b.AddVolume(fakescw.Volume{ID: name, Name: name, Server: b.server})
			b.attach(strconv.Itoa(slot), name)
		}

		b.backUp(true, "db", "before", "")
		b.writes()
		test(b)
	})
}

// attach puts a Block volume in a slot, or with no id empties the slot.
func (b *backedUp) attach(slot, id string) {
	b.Edit(fakescw.Instances, b.server, func(server fields) {
		server.Object("volumes")[slot] = fields{"id": id, "volume_type": "sbs_volume"}
		if id == "" {
			delete(server.Object("volumes"), slot)
		}
	})
}

func (b *backedUp) idIn(slot string) string {
	return b.Get(fakescw.Instances, b.server).Object("volumes").Object(slot).Text("id")
}

func (b *backedUp) setState(state string) { b.setField(fakescw.Instances, b.server, "state", state) }

const restoreOptions = `"server_name": "db", "backup": "before", "wait_timeout": 10, "retries": 0`

func (b *backedUp) restore(changed bool, more string) value.Map {
	b.t.Helper()
	return b.expect(changed, "instance_restore", restoreOptions+more)
}

// describeVolume is the volume's name, its snapshot's name, and the tags that say how far a restore is.
func (b *backedUp) describeVolume(id string) string {
	volume := b.Get(fakescw.BlockVolumes, id)
	if volume == nil {
		return id
	}

	words := []string{volume.Text("name")}
	if source := volume.Text("parent_snapshot_id"); source != "" {
		words = append(words, "from", b.Get(fakescw.BlockSnapshots, source).Text("name"))
	}
	for _, tag := range volume.Texts("tags") {
		if key, _, _ := strings.Cut(tag, "="); key == "scw-replaced" || key == "scw-restoring" {
			words = append(words, key)
		}
	}
	return strings.Join(words, " ")
}

// picture is the machine's state, its volumes by slot, and then each detached volume.
func (b *backedUp) picture() []string {
	server := b.Get(fakescw.Instances, b.server)
	lines := []string{server.Text("state")}

	detached := b.IDs(fakescw.BlockVolumes)
	for _, slot := range slices.Sorted(maps.Keys(server.Object("volumes"))) {
		lines = append(lines, fmt.Sprint(slot, ": ", b.describeVolume(b.idIn(slot))))
		detached = slices.DeleteFunc(detached, func(id string) bool { return id == b.idIn(slot) })
	}
	for _, id := range detached {
		lines = append(lines, b.describeVolume(id))
	}
	return lines
}

func (b *backedUp) looksLike(want ...string) {
	b.t.Helper()
	if diff := cmp.Diff(want, b.picture()); diff != "" {
		b.t.Error(diff)
	}
}

// restoredOnce is the picture after one restore.
var restoredOnce = []string{
	"running", "0: root from before_snap_0", "1: data from before_snap_1", "2: logs from before_snap_2",
	"root scw-replaced", "data scw-replaced", "logs scw-replaced",
}

// idsIn returns the ids of a list in a result.
func idsIn(result value.Map, list string) string {
	var ids []string
	for _, item := range listAt(result, list) {
		ids = append(ids, item.(value.Map).Text("id"))
	}
	return strings.Join(ids, " ")
}

func isSwap(r fakescw.Request) bool {
	return r.Kind == fakescw.Instances && strings.Contains(string(r.Body), `"volumes"`)
}

// onRequest answers with reply each request that matches.
func (b *backedUp) onRequest(matches func(fakescw.Request) bool, reply func() *fakescw.Reply) {
	b.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if !matches(r) {
			return nil
		}
		return reply()
	}
}

func isAction(action string) func(fakescw.Request) bool {
	return func(r fakescw.Request) bool { return strings.Contains(string(r.Body), `"`+action+`"`) }
}
