package providers

import (
	"context"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/slice"
)

// The user data in which an Instance's image writes the output of ssh-keygen -l.
const fingerprintsKey = "ssh-host-fingerprints"

// readHostKeys makes one call for each Instance: the API has no listing of user data across servers.
func readHostKeys(ctx context.Context, s *session) (models.Fleet, error) {
	servers := slice.Filter(s.machines(), func(m *models.Machine) bool { return m.Product == models.Instance })

	return gather(slices.Values(servers), func(server *models.Machine) (models.Fleet, error) {
		published, err := s.client().Text(ctx, scwapi.Request{
			Operation: "read the host keys of Instances",
			Place:     server.Zone,
			Path:      catalog.InstanceServer.Path("GetServerUserData", server.Zone, server.ID, fingerprintsKey),
		})
		if err != nil && !isNotFound(err) {
			return models.Fleet{}, blame(catalog.InstanceServer, err)
		}

		keys := models.PublishedKeys{MachineID: server.ID, Keys: hostkey.Parse(published)}

		return models.Fleet{HostKeys: []models.PublishedKeys{keys}}, nil
	})
}
