package groups

import (
	"strings"

	"scw-inventory/internal/models"
)

// HarmlessNamesakes returns the hosts that share their name with a group that holds nothing else.
// Ansible sets such a host's variables on the group, which matters only if another host inherits them.
// The scw_ names stay reserved for groups.
func HarmlessNamesakes(inventory models.Inventory) map[string]bool {
	namesakes := map[string]bool{}
	for _, entry := range inventory {
		for _, group := range entry.Groups {
			if group == entry.Name && !strings.HasPrefix(group, "scw_") {
				namesakes[group] = true
			}
		}
	}

	for _, entry := range inventory {
		for _, group := range entry.Groups {
			if group != entry.Name {
				delete(namesakes, group)
			}
		}
		for _, nesting := range entry.Nesting {
			delete(namesakes, nesting.Parent)
		}
	}
	return namesakes
}
