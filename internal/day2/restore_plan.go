package day2

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"

	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// replacement is what a restore does with one snapshot of the backup.
type replacement struct {
	source *snapshot
	old    []*volume // the attached volumes that make way. The new volume takes the slot of the first
	model  *volume   // gives the new volume its name, IOPS, key and tags; nil if no old volume exists any more
	fresh  *volume   // nil until it is made
	slot   string
}

func (x *replacement) name() string {
	if x.model == nil {
		return cmp.Or(x.source.ParentVolume.Name, x.source.Name)
	}
	return x.model.Name
}

// plan says which attached volumes each snapshot replaces. A slot proves nothing, except the root's: volumes
// may have been moved, added or removed since the backup.
func (r *restorer) plan(snapshots []*snapshot) error {
	r.replacements = nil
	unclaimed := r.attached

	// The root's snapshot is the first, and so claims the root.
	for _, source := range snapshots {
		parentID := source.ParentVolume.ID
		makesWay := func(v *volume) bool {
			return v.slot == rootSlot || v.id == parentID || v.follows(parentID) || v.follows(source.id)
		}
		x := &replacement{source: source, old: slice.Filter(unclaimed, makesWay)}
		unclaimed = slice.Filter(unclaimed, func(v *volume) bool { return !makesWay(v) })

		// Several make way where a replaced volume was attached again, beside the volume that replaced it.
		if i := slices.IndexFunc(x.old, func(v *volume) bool { return v.slot == source.slot }); i > 0 {
			x.old[0], x.old[i] = x.old[i], x.old[0]
		}
		if err := r.findModel(x); err != nil {
			return err
		}
		r.replacements = append(r.replacements, x)
	}

	r.assignSlots()
	return nil
}

func (r *restorer) findModel(x *replacement) error {
	if len(x.old) > 0 {
		x.model = x.old[0]
		return nil
	}

	r.warn("%s no longer has the volume that the snapshot %s was taken of, so the snapshot's copy replaces no volume",
		r.server.title(), text.Quote(x.source.Name))
	if !pathSafe.MatchString(x.source.ParentVolume.ID) {
		return nil
	}

	var err error
	x.model, err = r.server.readVolume(x.source.ParentVolume.ID)
	if isGone(err) || scwapi.StatusOf(err) == http.StatusForbidden { // what is gone may read as forbidden
		return nil
	}
	return err
}

func (r *restorer) oldVolumes() []*volume {
	var all []*volume
	for _, x := range r.replacements {
		all = append(all, x.old...)
	}
	return all
}

// assignSlots gives each new volume its old volume's slot. With no old volume, that is the slot in the backup, or
// else the next free slot.
func (r *restorer) assignSlots() {
	taken := map[string]bool{}
	for slot := range r.server.Volumes {
		taken[slot] = true
	}

	for _, x := range r.replacements {
		if len(x.old) > 0 {
			x.slot = x.old[0].slot
			continue
		}

		x.slot = x.source.slot
		for number := 1; taken[x.slot]; number++ {
			x.slot = strconv.Itoa(number)
		}
		taken[x.slot] = true
	}
}
