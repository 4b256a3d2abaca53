package providers

import (
	"context"
	"slices"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

// anyVolume has the fields of a Block volume, and then those of a local one.
type anyVolume struct {
	owned
	Size int64 `json:"size"`

	Status     string     `json:"status"`
	References []struct{} `json:"references"`
	CreatedAt  time.Time  `json:"created_at"`
	DetachedAt time.Time  `json:"last_detached_at"`

	Server   *idAndName `json:"server"`
	Created  time.Time  `json:"creation_date"`
	Modified time.Time  `json:"modification_date"` // the nearest that it has to the time of a detachment
}

func readVolumeUse(ctx context.Context, s *session) (models.Fleet, error) {
	resources := []*catalog.Resource{catalog.BlockVolume, catalog.InstanceVolume}

	return gather(slices.Values(resources), func(resource *catalog.Resource) (models.Fleet, error) {
		return readOwn(ctx, s, resource, func(zone string, v anyVolume) (models.Fleet, error) {
			if isBeingDeleted(v.Status) {
				return models.Fleet{}, nil
			}

			var fleet models.Fleet
			fleet.VolumeUses = []models.VolumeUse{{
				Audited:  v.in(zone),
				Size:     v.Size,
				Attached: v.Status == "in_use" || len(v.References) > 0 || v.Server != nil,
				LastUsed: slices.MaxFunc([]time.Time{v.CreatedAt, v.DetachedAt, v.Created, v.Modified}, time.Time.Compare),
			}}

			return fleet, nil
		})
	})
}

func isBeingDeleted(status string) bool { return status == "deleting" || status == "deleted" }
