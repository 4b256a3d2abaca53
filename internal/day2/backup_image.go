package day2

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

const rootSlot = "0"

// image is an image of the Instance API, with its fields as they were last read.
type image struct {
	*target
	imageFields
}

type imageFields struct {
	Name         string                 `json:"name"`
	Tags         []string               `json:"tags"`
	FromServer   string                 `json:"from_server"`
	CreationDate string                 `json:"creation_date"`
	RootVolume   imageVolume            `json:"root_volume"`
	ExtraVolumes map[string]imageVolume `json:"extra_volumes"` // by slot
}

// imageVolume is a snapshot as an image lists it.
type imageVolume struct {
	ID   string `json:"id"`
	Type string `json:"volume_type"`
}

// snapshot is a snapshot of Block Storage or of the Instance API, with its fields as they were last read.
type snapshot struct {
	*target
	snapshotFields
	slot string // that of its volume, if an image led to the snapshot
}

type snapshotFields struct {
	Name string   `json:"name"`
	Tags []string `json:"tags"`

	// Only Block Storage has these.
	References   []reference `json:"references"`
	ParentVolume struct {
		ID   string `json:"id"`
		Name string `json:"name"`
	} `json:"parent_volume"`
}

// reference is a resource that uses a Block volume or snapshot.
type reference struct {
	ResourceType string `json:"product_resource_type"`
	ResourceID   string `json:"product_resource_id"`
}

func asImage(found *target) (*image, error) {
	i := &image{target: found}
	return i, follow(found, &i.imageFields)
}

func asSnapshot(found *target) (*snapshot, error) {
	s := &snapshot{target: found}
	return s, follow(found, &s.snapshotFields)
}

// createdAt is zero if the API gave no date.
func (i *image) createdAt() time.Time {
	created, _ := time.Parse(time.RFC3339, i.CreationDate)
	return created
}

// snapshots returns the image's snapshots, unread, the root volume's first.
func (i *image) snapshots() []*snapshot {
	var snapshots []*snapshot
	add := func(slot string, held imageVolume) {
		kind := catalog.InstanceSnapshot
		if strings.HasPrefix(held.Type, "sbs") {
			kind = catalog.BlockSnapshot
		}
		if pathSafe.MatchString(held.ID) {
			unread, _ := asSnapshot(i.task.target(kind, i.place, held.ID)) // nothing is decoded yet
			unread.slot = slot
			snapshots = append(snapshots, unread)
		}
	}

	add(rootSlot, i.RootVolume)
	for _, slot := range slices.Sorted(maps.Keys(i.ExtraVolumes)) {
		add(slot, i.ExtraVolumes[slot])
	}
	return snapshots
}

func (i *image) holds(snapshotID string) bool {
	return slices.ContainsFunc(i.snapshots(), func(part *snapshot) bool { return part.id == snapshotID })
}

// checkSlots fails unless the image names a snapshot for its root, and for each other slot.
func (i *image) checkSlots() error {
	if len(i.snapshots()) != 1+len(i.ExtraVolumes) {
		return errors.New("it holds no snapshot of one of its volumes")
	}
	return nil
}

// readWhole returns the image's snapshots, or else the reason why the image is not known to be whole.
func (i *image) readWhole() ([]*snapshot, error) {
	if err := errors.Join(checkReady(i.target), i.checkSlots()); err != nil {
		return nil, err
	}

	snapshots := i.snapshots()
	for _, part := range snapshots {
		if err := part.read(); err != nil {
			return nil, err
		}
		if err := checkReady(part.target); err != nil {
			return nil, err
		}
	}
	return snapshots, nil
}

// checkReady fails unless an image, a snapshot or a volume has all its data.
func checkReady(part *target) error {
	if part.state() != "available" && part.state() != "in_use" {
		return fmt.Errorf("%s is %s", part, text.Safe(cmp.Or(part.state(), "in no known state")))
	}
	return nil
}

// projectImages returns the images of the machine's project, the newest first.
func (m *machine) projectImages() ([]*image, error) {
	listing := catalog.InstanceImage.Listing(m.place, "").InProject(m.Project)
	images, err := listAs(m.task, catalog.InstanceImage, listing, asImage)

	slices.SortStableFunc(images, func(x, y *image) int { return y.createdAt().Compare(x.createdAt()) })
	return images, err
}

// ownImages returns the images that were made from the machine, the newest first.
func (m *machine) ownImages() ([]*image, error) {
	images, err := m.projectImages()
	return slice.Filter(images, func(i *image) bool { return i.FromServer == m.id }), err
}

// imageNamed returns nil if no image has the name.
func (m *machine) imageNamed(name string, own []*image) (*image, error) {
	named := slice.Filter(own, func(i *image) bool { return i.Name == name })
	switch len(named) {
	case 0:
		return nil, nil
	case 1:
		return named[0], nil
	}

	var ids []string
	for _, namesake := range named {
		ids = append(ids, text.Safe(namesake.id))
	}
	return nil, fmt.Errorf("%s has several images named %s (%s); rename all but one, or take another name",
		m, text.Quote(name), strings.Join(ids, ", "))
}
