package providers

import (
	"context"
	"net/http"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

type blockVolume struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Type string `json:"type"`
	Size int64  `json:"size"`
}

func (v blockVolume) Key() string { return v.ID }

// readVolumes lists Block Storage: an Instance's own object gives no name or size for those volumes.
func readVolumes(ctx context.Context, s *session) (models.Fleet, error) {
	return gather(s.instanceZones(), func(zone string) (models.Fleet, error) {
		queries := s.narrow(queryIn(catalog.BlockVolume, zone))
		fleet, err := gather(
			slices.Values(queries),
			func(q query) (models.Fleet, error) { return listBlockVolumes(ctx, s, q) },
		)
		if err != nil {
			return fleet, err
		}

		disks := undescribedDisks(s.machines(), zone, fleet.Volumes)
		missing, err := gather(
			slices.Values(disks),
			func(disk machineDisk) (models.Fleet, error) { return getVolume(ctx, s, disk) },
		)
		fleet.Add(missing)

		return fleet, err
	})
}

// listBlockVolumes may miss some. Only the machines' own volumes matter, and one that the pages lack is asked for by id.
func listBlockVolumes(ctx context.Context, s *session, q query) (models.Fleet, error) {
	listed, err := scwapi.ListUnchecked[blockVolume](ctx, s.client(), q.listing)

	fleet := models.Fleet{Volumes: make([]models.Volume, len(listed))}
	for i, volume := range listed {
		fleet.Volumes[i] = models.Volume(volume)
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
		volume = models.Volume(block)
	} else {
		var local instanceVolume
		local, err = get[instanceVolume](ctx, s, catalog.InstanceVolume, zone, disk.ID)
		volume = models.Volume{ID: local.ID, Name: local.Name, Type: local.Type, Size: local.Size}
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
