package day2

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/value"
)

// leastIOPS is for a volume whose old IOPS cannot be known. The API has no default.
const leastIOPS = 5000

// makeVolumes gives each replacement its new volume, ready to be attached.
func (r *restorer) makeVolumes() error {
	if err := r.takeSpares(); err != nil {
		return err
	}
	for _, x := range r.replacements {
		if err := r.create(x); err != nil {
			return err
		}
	}

	// Two runs at once have each made a set. Both take the older set, so their swaps agree.
	if err := r.takeSpares(); err != nil {
		return err
	}
	for _, x := range r.replacements {
		if err := r.awaitMade(x.fresh); err != nil {
			return err
		}
		// An earlier run's volume may be about to replace another volume than it was made for.
		if err := x.fresh.editTags("UpdateVolume", x.ancestorTags(), nil); err != nil {
			return err
		}
	}
	return nil
}

// takeSpares takes up the volumes that a restore of this machine made from the backup, and that nothing has used.
func (r *restorer) takeSpares() error {
	unfinished, err := r.server.volumesTagged(r.unfinishedTag())
	if err != nil {
		return err
	}

	for _, x := range r.replacements {
		oldest := slices.IndexFunc(unfinished, func(v *volume) bool {
			return v.ParentSnapshotID == x.source.id && v.isUnused() && !v.hasFailed() && v.state() != "deleting"
		})
		if oldest < 0 {
			continue
		}

		if x.fresh != nil && x.fresh.id != unfinished[oldest].id {
			r.warn("another restore of %s is at work, so %s is not needed; delete it", r.server.title(), x.fresh)
		}
		x.fresh = unfinished[oldest]
	}
	return nil
}

func (r *restorer) create(x *replacement) error {
	if x.fresh != nil {
		return nil
	}

	model := cmp.Or(x.model, &volume{})
	tags := slices.Concat(model.usersTags(), x.ancestorTags(), []string{r.unfinishedTag()})
	body := value.Map{
		{Key: "name", Value: value.String(x.name())},
		{Key: "project_id", Value: value.String(r.server.Project)},
		{Key: "perf_iops", Value: value.Int(cmp.Or(model.Specs.IOPS, leastIOPS))},
		{Key: "from_snapshot", Value: value.Map{{Key: "snapshot_id", Value: value.String(x.source.id)}}},
		{Key: "tags", Value: value.Strings(tags)},
	}
	if model.KMSKeyID != "" {
		body.Set("kms_key_id", value.String(model.KMSKeyID))
	}

	// The call's path has no id. The snapshot is the call's target, so that an error names the snapshot.
	var reply value.Map
	err := x.source.whileBusy(func() (err error) {
		reply, err = x.source.write("make a volume from", "CreateVolume", body)
		return err
	})
	if call, isCall := errors.AsType[*scwapi.Error](err); isCall && call.IsOverQuota() {
		call.Advice = "the quota has to cover the old and the new volumes at once"
	}
	if err != nil {
		return err
	}
	if !pathSafe.MatchString(reply.Text("id")) {
		return errors.New("the API accepted a new volume, but did not give its id; run this again")
	}

	x.fresh, err = asVolume(r.target(catalog.BlockVolume, r.server.place, reply.Text("id")))
	return err
}

// ancestorTags names the snapshot, its volume, the volumes that make way, and all their ancestors.
func (x *replacement) ancestorTags() []string {
	tags := []string{ancestorPrefix + x.source.id}
	if parentID := x.source.ParentVolume.ID; parentID != "" {
		tags = append(tags, ancestorPrefix+parentID)
	}
	if x.model != nil {
		tags = append(tags, x.model.ancestorTags()...)
	}
	for _, old := range x.old {
		tags = append(tags, ancestorPrefix+old.id)
		tags = append(tags, old.ancestorTags()...)
	}

	slices.Sort(tags)
	return slices.Compact(tags)
}

func (r *restorer) awaitMade(fresh *volume) error {
	return fresh.await(r.deadline, "available", func() (bool, error) {
		if fresh.hasFailed() {
			return false, fmt.Errorf("%w; delete it, and run this again", checkReady(fresh.target))
		}
		return checkReady(fresh.target) == nil, nil
	})
}
