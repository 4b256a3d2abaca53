package providers

import (
	"context"
	"maps"
	"slices"
	"time"

	"scw-inventory/internal/models"
)

// attachment is a physical server's link to a network. IPAM knows it by its own id, not the server's.
type attachment struct {
	ID        string    `json:"id"`
	ServerID  string    `json:"server_id"`
	NetworkID string    `json:"private_network_id"`
	Status    string    `json:"status"`
	Created   time.Time `json:"created_at"`
	LeaseIDs  []string  `json:"ipam_ip_ids"`
}

func (a attachment) Key() string { return a.ID }

// attachNetworks gives the machines of one zone their attachments, if their product lists those apart.
func attachNetworks(ctx context.Context, s *session, p product, machines []*models.Machine) error {
	if p.attachments == nil || !s.plan.PrivateNetworks || len(machines) == 0 {
		return nil
	}

	byID := map[string]*models.Machine{}
	projects := map[string]bool{}
	for _, machine := range machines {
		byID[machine.ID] = machine
		projects[machine.ProjectID] = true
	}

	listings, err := mapParallel(maps.Keys(projects), func(project string) ([]attachment, error) {
		return listIfOffered[attachment](ctx, s, queryIn(p.attachments, machines[0].Zone).inProject(project))
	})

	attached := map[string]bool{}
	for _, listed := range slices.Concat(listings...) {
		machine := byID[listed.ServerID]
		if machine == nil || listed.Status == "detaching" || attached[listed.ID] {
			continue
		}

		attached[listed.ID] = true
		machine.Attachments = append(machine.Attachments, models.Attachment{
			ID: listed.ID, NetworkID: listed.NetworkID, Created: listed.Created, LeaseIDs: listed.LeaseIDs,
			Failed: listed.Status == "error",
		})
		s.locations.add(locationOf(machine))
	}

	return err
}
