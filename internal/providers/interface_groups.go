package providers

import (
	"context"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

type privateInterface struct {
	ID      string `json:"id"`
	GroupID string `json:"security_group_id"`
}

func (i privateInterface) Key() string { return i.ID }

// readInterfaceGroups reads the security group of each Instance's private interfaces. It makes a call for each
// interface, so it suits a few machines and not a fleet.
func readInterfaceGroups(ctx context.Context, s *session) (models.Fleet, error) {
	return gather(slices.Values(s.machines()), func(machine *models.Machine) (models.Fleet, error) {
		if machine.Product != models.Instance {
			return models.Fleet{}, nil
		}

		return gather(slices.Values(machine.Attachments), func(attachment models.Attachment) (models.Fleet, error) {
			return readInterfaceGroup(ctx, s, machine.Zone, attachment.ID)
		})
	})
}

func readInterfaceGroup(ctx context.Context, s *session, zone, id string) (models.Fleet, error) {
	nic, err := get[privateInterface](ctx, s, catalog.PrivateInterface, zone, id)
	if err != nil {
		return models.Fleet{}, err
	}

	fleet := models.Fleet{InterfaceGroups: []models.InterfaceGroup{{AttachmentID: id, GroupID: nic.GroupID}}}
	if nic.GroupID == "" {
		return fleet, nil
	}

	group, err := readSecurityGroup(ctx, s, zone, nic.GroupID, nil)
	if err == nil {
		fleet.SecurityGroups = []models.SecurityGroup{group}
	}

	return fleet, err
}
