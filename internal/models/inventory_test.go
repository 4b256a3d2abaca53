package models

import (
	"strings"
	"testing"
)

func TestGroupNamesAreAnsibles(t *testing.T) {
	inventory := Inventory{
		{Name: "nests", Groups: []string{"web"}, Nesting: []Nesting{{Child: "web", Parent: "front"}}},
		{Name: "nests again", Groups: []string{"front"}, Nesting: []Nesting{{Child: "front", Parent: "shop"}}},
		{Name: "is nested by others", Groups: []string{"eu", "web"}},
		{Name: "has no group"},
	}
	want := []string{"front shop web", "front shop", "eu front shop web", "ungrouped"}

	groupNames := inventory.GroupNames()
	for i, entry := range inventory {
		if got := strings.Join(groupNames(entry), " "); got != want[i] {
			t.Errorf("the host that %s is in %s", entry.Name, got)
		}
	}
}
