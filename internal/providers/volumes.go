package providers

import (
	"context"
	"net/http"
	"slices"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

type blockVolume struct {
	ID         string     `json:"id"`
	Name       string     `json:"name"`
	Type       string     `json:"type"`
	Size       int64      `json:"size"`
	ProjectID  string     `json:"project_id"`
	Created    time.Time  `json:"created_at"`
	Detached   time.Time  `json:"last_detached_at"`
	References []struct{} `json:"references"`
}

func (v blockVolume) Key() string { return v.ID }

func (v blockVolume) toModel(zone string) models.Volume {
	return models.Volume{
		ID:        v.ID,
		Name:      v.Name,
		Type:      v.Type,
		Size:      v.Size,
		Zone:      zone,
		ProjectID: v.ProjectID,
		Attached:  len(v.References) > 0,
		Created:   v.Created,
		Detached:  v.Detached,
	}
}

// readVolumes lists Block Storage: an Instance's own object gives no name or size for those volumes.
func readVolumes(ctx context.Context, s *session) (models.Fleet, error) {
	var given []string
	if s.plan.AllPlaces {
		given = s.plan.zonesInScope()
	}

	return gather(s.instanceZones(given...), func(zone string) (models.Fleet, error) {
		fleet, err := gather(slices.Values(s.narrow(queryIn(catalog.BlockVolume, zone))), func(q query) (models.Fleet, error) {
			return listBlockVolumes(ctx, s, q)
		})
		if err != nil {
			return fleet, err
		}

		missing, err := gather(slices.Values(undescribedDisks(s.machines(), zone, fleet.Volumes)), func(disk machineDisk) (models.Fleet, error) {
			return getVolume(ctx, s, disk)
		})
		fleet.Add(missing)

		return fleet, err
	})
}

func listBlockVolumes(ctx context.Context, s *session, q query) (models.Fleet, error) {
	var listed []blockVolume
	var err error
	if s.plan.AllPlaces {
		listed, err = scwapi.List[blockVolume](ctx, s.client(), q.listing, nil)
	} else {
		// Only the machines' own volumes matter, and one that the pages lack is asked for by id.
		listed, err = scwapi.ListUnchecked[blockVolume](ctx, s.client(), q.listing)
	}

	fleet := models.Fleet{Volumes: make([]models.Volume, len(listed))}
	for i, volume := range listed {
		fleet.Volumes[i] = volume.toModel(q.listing.Place)
	}

	return fleet, blame(q.resource, ignoreNotOffered(err))
}

type machineDisk struct {
	models.Disk
	machine *models.Machine
}

// undescribedDisks returns the disks that neither the listing nor their Instance gives a size for.
func undescribedDisks(machines []*models.Machine, zone string, volumes []models.Volume) []machineDisk {
	listed := make(map[string]bool, len(volumes))
	for _, volume := range volumes {
		listed[volume.ID] = true
	}

	var disks []machineDisk
	for _, machine := range machines {
		if machine.Zone != zone || machine.Extras == nil {
			continue
		}

		for _, disk := range machine.Extras.Disks {
			if !listed[disk.ID] && !disk.IsDescribed() {
				disks = append(disks, machineDisk{Disk: disk, machine: machine})
			}
		}
	}

	return disks
}

func getVolume(ctx context.Context, s *session, disk machineDisk) (models.Fleet, error) {
	zone := disk.machine.Zone

	var volume models.Volume
	var err error
	if disk.IsBlock {
		var block blockVolume
		block, err = get[blockVolume](ctx, s, catalog.BlockVolume, zone, disk.ID)
		volume = block.toModel(zone)
	} else {
		var local instanceVolume
		local, err = get[instanceVolume](ctx, s, catalog.InstanceVolume, zone, disk.ID)
		volume = models.Volume{ID: local.ID, Name: local.Name, Type: local.Type, Size: local.Size, Zone: zone, Attached: true}
	}

	// The listing was allowed, so a 403 here is a volume that is gone or out of the key's sight.
	if isNotFound(err) || scwapi.StatusOf(err) == http.StatusForbidden {
		const problem = "the API did not give a volume of these machines, so they lack scaleway_volumes"

		return models.Fleet{Gaps: []models.Gap{machineGap(models.SourceVolumes, disk.machine, problem)}}, nil
	}
	if err != nil {
		return models.Fleet{}, err
	}

	return models.Fleet{Volumes: []models.Volume{volume}}, nil
}
