package groups

import (
	"maps"
	"slices"

	"scw-inventory/internal/models"
)

// Cycle returns groups that are each inside the next, the last being the first again, or nil.
func Cycle(inventory models.Inventory) []string {
	search := cycleSearch{parents: map[string]map[string]bool{}, indexInPath: map[string]int{}, done: map[string]bool{}}

	for _, entry := range inventory {
		for _, nesting := range entry.Nesting {
			if search.parents[nesting.Child] == nil {
				search.parents[nesting.Child] = map[string]bool{}
			}
			search.parents[nesting.Child][nesting.Parent] = true
		}
	}
	return search.from(slices.Sorted(maps.Keys(search.parents)))
}

// cycleSearch is a depth-first search from groups to their parents.
type cycleSearch struct {
	parents     map[string]map[string]bool
	path        []string
	indexInPath map[string]int
	done        map[string]bool // no cycle can be reached from these
}

func (s *cycleSearch) from(groups []string) []string {
	for _, group := range groups {
		if s.done[group] {
			continue
		}
		if start, onPath := s.indexInPath[group]; onPath {
			return append(s.path[start:], group)
		}

		s.indexInPath[group] = len(s.path)
		s.path = append(s.path, group)

		cycle := s.from(slices.Sorted(maps.Keys(s.parents[group])))
		if cycle != nil {
			return cycle
		}

		s.path = s.path[:len(s.path)-1]
		s.done[group] = true
	}
	return nil
}
