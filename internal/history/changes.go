package history

import (
	"cmp"
	"slices"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
)

// changesOf names each event's machine, and puts the newest first. An event that two profiles saw is one change.
func changesOf(decisions []*inventory.Decision, events []models.Event) []Change {
	events = slices.SortedFunc(slices.Values(events), func(a, b models.Event) int {
		return cmp.Or(b.Time.Compare(a.Time), cmp.Compare(a.ID, b.ID), cmp.Compare(a.MachineID, b.MachineID))
	})
	events = slices.CompactFunc(events, func(a, b models.Event) bool {
		return a.ID == b.ID && a.MachineID == b.MachineID
	})

	// An event may lack its machine's name or project.
	lastNames := map[string]string{}
	for _, event := range events {
		lastNames[event.MachineID] = cmp.Or(lastNames[event.MachineID], event.MachineName)
	}

	living := byID(decisions)
	changes := make([]Change, len(events))
	for i, event := range events {
		name := cmp.Or(event.MachineName, lastNames[event.MachineID])
		if d := living[event.MachineID]; d != nil {
			name = cmp.Or(inventoryName(d), name, d.Host.Name)
			event.ProjectID = d.Host.ProjectID
		}
		changes[i] = Change{Event: event, Machine: name}
	}

	markNamesakes(changes, decisions)
	return changes
}

// inventoryName is "" for a machine that the config leaves out.
func inventoryName(d *inventory.Decision) string {
	if !d.Kept() {
		return ""
	}
	return d.Name
}

// markNamesakes finds the names that two living machines have, or that were met in two projects.
func markNamesakes(changes []Change, decisions []*inventory.Decision) {
	isShared := map[string]bool{}
	projects := map[string]string{} // by name
	for _, d := range decisions {
		for _, name := range slices.Compact([]string{inventoryName(d), d.Host.Name}) {
			_, isShared[name] = projects[name]
			projects[name] = d.Host.ProjectID
		}
	}

	for _, change := range changes {
		project := cmp.Or(projects[change.Machine], change.ProjectID)
		projects[change.Machine] = project
		if change.ProjectID != "" && change.ProjectID != project {
			isShared[change.Machine] = true
		}
	}

	for i := range changes {
		changes[i].HasNamesake = changes[i].Machine != "" && isShared[changes[i].Machine]
	}
}
