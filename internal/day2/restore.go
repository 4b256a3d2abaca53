package day2

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"scw-inventory/internal/match"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// restorer is the module instance_restore. It may be killed at any call, so its progress is kept in the volumes:
//
//  1. Each new volume is made with a tag that says "unfinished".
//  2. The machine is stopped, the old volumes are tagged, and one call swaps them all.
//  3. The machine is started, and only then does each new volume lose that tag.
type restorer struct {
	*task
	server   *machine
	backup   *image
	attached []*volume // the machine's Block volumes when the task began, by slot

	replacements []*replacement // the root's first
}

func restoreInstance(t *task) error {
	server, err := t.findInstance()
	if err != nil {
		return err
	}

	r := &restorer{task: t, server: server}
	if err := r.findBackup(); err != nil {
		return err
	}
	if err := r.readAttached(); err != nil {
		return err
	}

	if r.hasRestoredRoot() {
		r.takeAttached()
		if slices.ContainsFunc(r.replacements, func(x *replacement) bool { return r.isUnfinished(x.fresh) }) {
			return r.resume()
		}
		if !isTrue(t.given, "again") {
			r.report()
			t.warn("%s was already restored from %s; to go back to that backup once more, set again: true",
				server.title(), text.Quote(r.backup.Name))
			return nil
		}
	}
	return r.restoreAnew()
}

func (r *restorer) findBackup() error {
	own, err := r.server.ownImages()
	if err != nil {
		return err
	}

	name := r.given.Text("backup")
	r.backup, err = r.server.imageNamed(name, own)
	if err != nil || r.backup != nil {
		return err
	}

	missing := fmt.Sprintf("%s has no backup named %s", r.server.title(), text.Quote(name))
	if len(own) == 0 {
		return fmt.Errorf("%s, nor any other", missing)
	}

	var names, dated []string
	for _, other := range own {
		names = append(names, other.Name)
		dated = append(dated, text.Quote(other.Name)+" ("+other.createdAt().Format(time.DateOnly)+")")
	}
	return fmt.Errorf("%s; it has %s%s", missing, strings.Join(dated, ", "), match.Hint(name, names))
}

func (r *restorer) readAttached() error {
	for _, slot := range slices.Sorted(maps.Keys(r.server.Volumes)) {
		listed := r.server.Volumes[slot]
		if listed.Type != blockVolumeType {
			continue
		}

		attached, err := r.server.readVolume(listed.ID)
		switch {
		case isGone(err) && slot != rootSlot: // no backup can have a volume to put in its place
		case err != nil:
			return err
		default:
			attached.slot = slot
			r.attached = append(r.attached, attached)
		}
	}
	return nil
}

func (r *restorer) hasRestoredRoot() bool {
	return slices.ContainsFunc(r.attached, func(v *volume) bool {
		return v.slot == rootSlot && v.ParentSnapshotID != "" && v.ParentSnapshotID == r.backup.RootVolume.ID
	})
}

// takeAttached fills the replacements with the volumes that an earlier run made from the backup and swapped in.
func (r *restorer) takeAttached() {
	for _, source := range r.backup.snapshots() {
		for _, v := range r.attached {
			if v.ParentSnapshotID == source.id && (v.follows(source.id) || v.slot == rootSlot) {
				r.replacements = append(r.replacements, &replacement{source: source, fresh: v, slot: v.slot})
			}
		}
	}
}

func (r *restorer) unfinishedTag() string { return unfinishedPrefix + r.server.id }

func (r *restorer) isUnfinished(v *volume) bool { return slices.Contains(v.Tags, r.unfinishedTag()) }

func (r *restorer) restoreAnew() error {
	snapshots, err := r.checkRestorable()
	if err != nil {
		return err
	}
	if err := r.plan(snapshots); err != nil {
		return err
	}

	r.report()
	if r.checkMode {
		r.changed = true
		return nil
	}

	if err := r.makeVolumes(); err != nil {
		return fmt.Errorf("%s was not touched, since its new volumes could not be made: %w", r.server.title(), err)
	}
	if err := r.swap(); err != nil {
		return err
	}
	return r.finish()
}

// resume finishes a run that was cut after its swap. Nothing is refused any more: the machine has to come back.
func (r *restorer) resume() error {
	detached, err := r.server.volumesTagged(replacedTag)
	if err != nil {
		return err
	}

	for _, x := range r.replacements {
		// Of a volume's ancestors, the newest is the volume that it replaced.
		for _, old := range detached {
			if x.fresh.follows(old.id) {
				old.slot = x.slot
				x.old = []*volume{old}
			}
		}
	}

	if r.checkMode {
		r.report()
		r.changed = true
		return nil
	}
	return r.finish()
}

func (r *restorer) finish() error {
	r.report()
	unfinished := func(err error) error {
		return fmt.Errorf("%s has its restored volumes, and running this again finishes the restore: %w",
			r.server.title(), err)
	}

	if err := r.awaitAttached(); err != nil {
		return unfinished(err)
	}
	if isTrue(r.given, "start") {
		if err := r.start(); err != nil {
			return unfinished(err)
		}
	}

	// A restore of another backup may have swapped its volumes in just after this run's.
	if err := r.checkNewVolumes(); err != nil {
		return err
	}
	for _, x := range r.replacements {
		if err := x.fresh.retag(nil, []string{r.unfinishedTag()}); err != nil {
			return unfinished(err)
		}
	}
	return nil
}

func (r *restorer) report() {
	describe := func(id, name, slot string) value.Map {
		described := value.Map{{Key: "name", Value: value.String(name)}, {Key: "slot", Value: value.String(slot)}}
		if id != "" {
			described.Set("id", value.String(id))
		}
		return described
	}

	volumes, replaced := value.List{}, value.List{}
	for _, x := range r.replacements {
		if x.fresh == nil {
			volumes = append(volumes, describe("", x.name(), x.slot))
		} else {
			volumes = append(volumes, describe(x.fresh.id, x.fresh.Name, x.slot))
		}
		for _, old := range x.old {
			replaced = append(replaced, describe(old.id, old.Name, old.slot))
		}
	}

	r.returned.Set("volumes", volumes)
	r.returned.Set("replaced", replaced)
	r.before = value.Map{{Key: "volumes", Value: replaced}}
	r.after = value.Map{{Key: "backup", Value: value.String(r.backup.Name)}, {Key: "volumes", Value: volumes}}
}
