package facts

import "scw-inventory/internal/models"

func joinVolumes(fleet *models.Fleet) joinFunc {
	volumes := make(map[string]*models.Volume, len(fleet.Volumes))
	for i := range fleet.Volumes {
		volumes[fleet.Volumes[i].ID] = &fleet.Volumes[i]
	}

	return func(host *models.Host, facts *models.Facts) bool {
		if host.Extras == nil {
			return false
		}

		for _, disk := range host.Extras.Disks {
			joined := models.HostVolume{ID: disk.ID, Name: disk.Name, Type: disk.Type, Size: disk.Size, IsRoot: disk.IsRoot}

			if volume := volumes[disk.ID]; volume != nil {
				joined.Name = volume.Name
				joined.Type = volume.Type
				joined.Size = volume.Size
			} else if !disk.IsDescribed() {
				return false
			}

			facts.Volumes = append(facts.Volumes, joined)
		}

		return true
	}
}

func joinType(fleet *models.Fleet) joinFunc {
	type offer struct{ zone, name string }

	types := map[offer]*models.ServerType{}
	for i := range fleet.ServerTypes {
		listed := &fleet.ServerTypes[i]
		types[offer{zone: listed.Zone, name: listed.Name}] = listed

		for _, name := range listed.OtherNames {
			if other := (offer{zone: listed.Zone, name: name}); types[other] == nil {
				types[other] = listed
			}
		}
	}

	return func(host *models.Host, facts *models.Facts) bool {
		if host.Product == models.Instance {
			facts.Type = types[offer{zone: host.Zone, name: host.Detail("commercial_type")}]
		}

		return true
	}
}

// joinLifecycle has nothing to join: it is all in the server's own object.
func joinLifecycle(*models.Fleet) joinFunc {
	return func(host *models.Host, _ *models.Facts) bool { return host.Extras != nil }
}
