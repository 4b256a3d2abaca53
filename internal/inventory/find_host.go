package inventory

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// FindHost returns the one host that has this inventory name, Scaleway name, id or address. Unlike Result.Find, it
// needs nothing that a snapshot lacks.
func FindHost(hosts models.Inventory, query string) (models.Entry, error) {
	var matches models.Inventory
	var names []string
	for _, entry := range hosts {
		variables := entry.Variables()
		ownName := variables.Text("scaleway_name")
		hasName := slices.Contains([]string{entry.Name, unsuffixed(entry), ownName, entry.Address}, query)
		if hasName || strings.EqualFold(entry.ID, query) || hasAddress(variables, query) {
			matches = append(matches, entry)
		}
		names = append(names, entry.Name, ownName, entry.ID)
	}

	switch len(matches) {
	case 0:
		return models.Entry{}, fmt.Errorf("no host of the inventory has the name, id or address %s%s",
			text.Quote(query), match.Hint(query, names))
	case 1:
		return matches[0], nil
	}

	described := make([]string, len(matches))
	for i, entry := range matches {
		described[i] = entry.Name + " (" + text.Safe(entry.ID) + ")"
	}
	return models.Entry{}, fmt.Errorf("%s stands for %d hosts: %s; give the id of one",
		text.Quote(query), len(matches), text.Some(described))
}

// unsuffixed is a host's name before on_collision added its id, or the start of its id.
func unsuffixed(entry models.Entry) string {
	const shortID = 8
	name := strings.TrimSuffix(entry.Name, "_"+entry.ID)
	return strings.TrimSuffix(name, "_"+entry.ID[:min(len(entry.ID), shortID)])
}

func hasAddress(variables value.Map, query string) bool {
	queried, err := netip.ParseAddr(query)
	if err != nil {
		return false
	}

	return slices.ContainsFunc(models.Families(), func(family models.Family) bool {
		stored, _ := variables.Get("scaleway_" + string(family))
		addresses, _ := stored.(value.List)
		return slices.ContainsFunc(addresses, func(v value.Value) bool { return v == value.String(queried.String()) })
	})
}
