package doctor

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
)

// checkGroupVars warns of the group_vars beside the config that no host gets. It judges only the scw_ names, since
// another source may define any other group.
func checkGroupVars(r *Report, configPath string, inventory models.Inventory, declared []string) {
	dir := filepath.Join(filepath.Dir(configPath), "group_vars")
	entries, _ := os.ReadDir(dir) // a project need not have the directory
	groups := groupsOf(inventory, declared)

	for _, entry := range entries {
		group := entry.Name()
		if extension := filepath.Ext(group); slices.Contains([]string{".yml", ".yaml", ".json"}, extension) {
			group = strings.TrimSuffix(group, extension)
		}
		if !strings.HasPrefix(group, "scw_") || slices.Contains(groups, group) {
			continue
		}

		r.add(caution, "group_vars", filepath.Join(dir, entry.Name())+" is for no group"+match.Hint(group, groups)+
			"\nif the group is only empty for now, list it in declared_groups")
	}
}

func groupsOf(inventory models.Inventory, declared []string) []string {
	groups := map[string]bool{}
	groupNames := inventory.GroupNames()
	for _, entry := range inventory {
		for _, group := range groupNames(entry) {
			groups[group] = true
		}
	}
	return slices.Concat(slices.Sorted(maps.Keys(groups)), declared)
}
