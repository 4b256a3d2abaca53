package groups

import (
	"maps"
	"slices"

	"scw-inventory/internal/models"
)

// Cycle returns groups that are each inside the next, the last being the first again, or nil.
func Cycle(inventory models.Inventory) []string {
	parents := map[string]map[string]bool{}
	for _, entry := range inventory {
		for _, nesting := range entry.Nesting {
			if parents[nesting.Child] == nil {
				parents[nesting.Child] = map[string]bool{}
			}
			parents[nesting.Child][nesting.Parent] = true
		}
	}
	var path []string
	onPath, cleared := map[string]int{}, map[string]bool{}
	var climb func(children []string) []string
	climb = func(children []string) []string {
		for _, group := range children {
			if cleared[group] {
				continue
			}
			if start, again := onPath[group]; again {
				return append(path[start:], group)
			}
			onPath[group], path = len(path), append(path, group)
			if cycle := climb(slices.Sorted(maps.Keys(parents[group]))); cycle != nil {
				return cycle
			}
			cleared[group], path = true, path[:len(path)-1]
		}
		return nil
	}
	return climb(slices.Sorted(maps.Keys(parents)))
}
