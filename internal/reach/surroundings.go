package reach

import "scw-inventory/internal/models"

// Surroundings is what was read around the hosts. The lists that grow with the hosts are indexed.
type Surroundings struct {
	*models.Fleet
	machineByID       map[string]*models.Machine
	groupByAttachment map[string]string // "" for an interface that has no group
}

// NewSurroundings indexes what was read, once for any number of routes.
func NewSurroundings(fleet *models.Fleet) Surroundings {
	s := Surroundings{Fleet: fleet, machineByID: map[string]*models.Machine{}, groupByAttachment: map[string]string{}}
	for _, machine := range fleet.Machines {
		s.machineByID[machine.ID] = machine
	}
	for _, nic := range fleet.InterfaceGroups {
		s.groupByAttachment[nic.AttachmentID] = nic.GroupID
	}

	return s
}
