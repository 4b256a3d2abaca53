package day2

import (
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/slice"
)

// The tags that a restore gives to volumes. They are all that a later run has to go by.
const (
	// replacedTag is on a volume that a restore has detached.
	replacedTag = "scw-replaced"
	// unfinishedPrefix and a machine's id is on a new volume, until the machine's restore ends.
	unfinishedPrefix = "scw-restoring="
	// ancestorPrefix and an id is on a new volume for good, once for each volume or snapshot whose place it has
	// taken. A backup of any ancestor then finds the volume, even after the ancestor was deleted.
	ancestorPrefix = "scw-follows="
)

// blockVolumeType is how an Instance lists a Block volume.
const blockVolumeType = "sbs_volume"

// volume is a Block volume, with its fields as they were last read.
type volume struct {
	*target
	volumeFields
	slot string // where the machine had the volume, if it was attached
}

type volumeFields struct {
	Name             string      `json:"name"`
	Tags             []string    `json:"tags"`
	ParentSnapshotID string      `json:"parent_snapshot_id"`
	References       []reference `json:"references"`
	CreatedAt        string      `json:"created_at"`
	LastDetachedAt   string      `json:"last_detached_at"`
	KMSKeyID         string      `json:"kms_key_id"`
	Specs            struct {
		IOPS int `json:"perf_iops"`
	} `json:"specs"`
}

func asVolume(found *target) (*volume, error) {
	v := &volume{target: found}
	return v, follow(found, &v.volumeFields)
}

func (m *machine) readVolume(id string) (*volume, error) {
	found := m.task.target(catalog.BlockVolume, m.place, id)
	if err := found.read(); err != nil {
		return nil, err
	}
	return asVolume(found)
}

// volumesTagged returns the volumes of the machine's project that have a tag, the oldest first.
func (m *machine) volumesTagged(tag string) ([]*volume, error) {
	listing := catalog.BlockVolume.Listing(m.place, "").InProject(m.Project).With("tags", tag)
	volumes, err := listAs(m.task, catalog.BlockVolume, listing, asVolume)

	slices.SortStableFunc(volumes, func(x, y *volume) int { return strings.Compare(x.CreatedAt, y.CreatedAt) })
	return slice.Filter(volumes, func(v *volume) bool { return slices.Contains(v.Tags, tag) }), err
}

// isUnused tells whether the volume still holds exactly what its snapshot does.
func (v *volume) isUnused() bool {
	return len(v.References) == 0 && v.LastDetachedAt == "" && !slices.Contains(v.Tags, replacedTag)
}

func (v *volume) follows(id string) bool { return slices.Contains(v.Tags, ancestorPrefix+id) }

func (v *volume) ancestorTags() []string { return slice.Filter(v.Tags, isAncestorTag) }

func isAncestorTag(tag string) bool { return strings.HasPrefix(tag, ancestorPrefix) }

// usersTags returns the tags that no restore wrote.
func (v *volume) usersTags() []string {
	return slice.Filter(v.Tags, func(tag string) bool {
		return tag != replacedTag && !strings.HasPrefix(tag, unfinishedPrefix) && !isAncestorTag(tag)
	})
}

// retag reads the volume again first, since its other tags may have changed during a wait.
func (v *volume) retag(add, remove []string) error {
	if err := v.read(); err != nil {
		return err
	}
	return v.editTags("UpdateVolume", add, remove)
}
