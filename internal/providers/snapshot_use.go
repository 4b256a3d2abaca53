package providers

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

// anySnapshot has the fields of a Block snapshot, and then those of a local one.
type anySnapshot struct {
	owned
	Size int64 `json:"size"`

	Status       string     `json:"status"`
	References   []struct{} `json:"references"`
	CreatedAt    time.Time  `json:"created_at"`
	ParentVolume *struct {
		Status string `json:"status"`
	} `json:"parent_volume"`

	BaseVolume *struct{} `json:"base_volume"`
	Created    time.Time `json:"creation_date"`
}

// seemsOrphan goes by the snapshot alone. A local snapshot does not say which images use it.
func (s anySnapshot) seemsOrphan() bool {
	hasVolume := s.BaseVolume != nil || s.ParentVolume != nil && s.ParentVolume.Status != "deleted"

	return !hasVolume && s.Status != "in_use" && len(s.References) == 0
}

// snapshotHome is where the images that could use a snapshot are.
type snapshotHome struct{ zone, project string }

func readSnapshotUse(ctx context.Context, s *session) (models.Fleet, error) {
	resources := []*catalog.Resource{catalog.BlockSnapshot, catalog.InstanceSnapshot}
	listed, listErr := gather(slices.Values(resources), func(resource *catalog.Resource) (models.Fleet, error) {
		return readOwn(ctx, s, resource, describeSnapshot)
	})

	var fleet models.Fleet
	suspects := map[snapshotHome][]models.SnapshotUse{}
	for _, snapshot := range listed.SnapshotUses {
		home := snapshotHome{zone: snapshot.Place, project: snapshot.ProjectID}
		if snapshot.Orphan {
			suspects[home] = append(suspects[home], snapshot)
		} else {
			fleet.SnapshotUses = append(fleet.SnapshotUses, snapshot)
		}
	}

	checked, imagesErr := gather(maps.Keys(suspects), func(home snapshotHome) (models.Fleet, error) {
		return checkAgainstImages(ctx, s, home, suspects[home])
	})
	fleet.Add(checked)

	return fleet, errors.Join(listErr, imagesErr)
}

func describeSnapshot(zone string, snapshot anySnapshot) (models.Fleet, error) {
	var fleet models.Fleet
	if !isBeingDeleted(snapshot.Status) {
		fleet.SnapshotUses = []models.SnapshotUse{{
			Audited: snapshot.in(zone),
			Size:    snapshot.Size,
			Created: cmp.Or(snapshot.CreatedAt, snapshot.Created),
			Orphan:  snapshot.seemsOrphan(),
		}}
	}

	return fleet, nil
}

type imageSnapshots struct {
	idAndName
	Root  idAndName            `json:"root_volume"`
	Extra map[string]idAndName `json:"extra_volumes"`
}

// checkAgainstImages returns no snapshot if the images cannot be read: the audit would advise deleting a backup.
func checkAgainstImages(
	ctx context.Context, s *session, home snapshotHome, suspects []models.SnapshotUse,
) (models.Fleet, error) {
	ofProject := queryIn(catalog.InstanceImage, home.zone).inProject(home.project)
	images, err := listIfOffered[imageSnapshots](ctx, s, ofProject)
	if err != nil {
		return models.Fleet{}, err
	}

	inImage := map[string]bool{}
	for _, image := range images {
		inImage[image.Root.ID] = true
		for _, extra := range image.Extra {
			inImage[extra.ID] = true
		}
	}

	var fleet models.Fleet
	for _, snapshot := range suspects {
		snapshot.Orphan = !inImage[snapshot.ID]
		fleet.SnapshotUses = append(fleet.SnapshotUses, snapshot)
	}

	return fleet, nil
}
