package snapshot

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"scw-inventory/internal/constructed"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/hostname"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// check holds a file, which may have been edited by hand, to what a live run guarantees.
func (s Snapshot) check() error {
	named := make(map[string]bool, s.Len())
	for i, h := range s.hosts {
		switch {
		case i > 0 && byIdentity(s.hosts[i-1], h) == 0:
			return fmt.Errorf("it holds %s %s twice", text.Safe(string(h.product)), text.Quote(h.id))
		case h.name == "" || h.name != hostname.Sanitize(h.name) || models.IsReserved(h.name):
			return fmt.Errorf("%s cannot be a host's name; use letters, digits and ._-", text.Quote(h.name))
		case named[h.name]:
			return fmt.Errorf("two hosts are named %s", text.Quote(h.name))
		}
		named[h.name] = true
	}
	return s.checkGroups(named)
}

func (s Snapshot) checkGroups(named map[string]bool) error {
	groupNames := map[string]bool{}
	for _, group := range s.DeclaredGroups {
		groupNames[group] = true
	}
	for _, h := range s.hosts {
		for _, group := range h.groups {
			groupNames[group] = true
		}
		for _, nesting := range h.nesting {
			groupNames[nesting.Child] = true
			groupNames[nesting.Parent] = true
		}
	}

	harmless := groups.HarmlessNamesakes(s.Inventory())
	for _, group := range slices.Sorted(maps.Keys(groupNames)) {
		switch {
		case !groups.IsSafe(group) || models.IsReserved(group):
			return fmt.Errorf("%s cannot be a group's name; use letters, digits and _", text.Quote(group))
		case named[group] && !harmless[group]:
			return fmt.Errorf("a host and a group are both named %s", text.Quote(group))
		}
	}

	if cycle := groups.Cycle(s.Inventory()); cycle != nil {
		return fmt.Errorf("its parent_groups make a cycle: %s", strings.Join(cycle, " is in "))
	}
	return nil
}

func checkAddress(name string, variables value.Map) error {
	_, isSet := variables.Get(models.AnsibleHost)
	if isSet && !constructed.Dialable.MatchString(variables.Text(models.AnsibleHost)) {
		return fmt.Errorf("the %s of %s is neither a host name nor an address", models.AnsibleHost, text.Quote(name))
	}
	return nil
}
