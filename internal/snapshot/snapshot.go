// Package snapshot records a decided inventory, reads it back, and compares two of them.
package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/models"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Version is the format that is written. Every version ever released must stay readable.
const Version = 1

// Snapshot is an inventory in normal form.
type Snapshot struct {
	DeclaredGroups []string // sorted
	hosts          []host   // sorted by product and id: a name can change or be reused
}

type host struct {
	product models.Product
	id      string
	name    string
	address string // its ansible_host, which is among the variables too
	groups  []string
	nesting []models.Nesting
	// Canonical JSON is a fifth the size of the values, and compares as bytes.
	variables string
}

// Of records an inventory, less scaleway_raw, which moves on its own, and the variables that ignore matches.
// The checks of host keys always stay: without them, a play from the snapshot would trust any key.
func Of(inventory models.Inventory, ignore []string) Snapshot {
	hosts := make([]host, len(inventory))
	for i, entry := range inventory {
		hosts[i] = normalize(entry, entry.Variables(), ignore)
	}
	slices.SortFunc(hosts, byIdentity)
	return Snapshot{hosts: hosts}
}

// Declaring returns the snapshot with these groups, which exist even when they are empty.
func (s Snapshot) Declaring(groups []string) Snapshot {
	s.DeclaredGroups = slices.Compact(slices.Sorted(slices.Values(groups)))
	return s
}

// Len is how many hosts were recorded.
func (s Snapshot) Len() int { return len(s.hosts) }

// normalize gives equal hosts an equal form, whatever order their groups and variables came in.
func normalize(entry models.Entry, variables value.Map, ignore []string) host {
	variables = slices.DeleteFunc(variables, func(variable value.Entry) bool {
		_, ignored := text.FirstGlob(ignore, variable.Key)
		return (ignored && !openssh.HoldsCheck(variable)) || variable.Key == hostvars.Raw
	})
	nesting := slices.SortedFunc(slices.Values(entry.Nesting), func(a, b models.Nesting) int {
		return cmp.Or(cmp.Compare(a.Child, b.Child), cmp.Compare(a.Parent, b.Parent))
	})
	groups := slices.Sorted(slices.Values(entry.Groups))

	return host{
		product:   entry.Product,
		id:        entry.ID,
		name:      entry.Name,
		address:   variables.Text(models.AnsibleHost),
		groups:    slices.Compact(groups),
		nesting:   slices.Compact(nesting),
		variables: value.JSON(variables),
	}
}

// Inventory is what was recorded.
func (s Snapshot) Inventory() models.Inventory {
	inventory := make(models.Inventory, s.Len())
	for i := range s.hosts {
		h := &s.hosts[i]
		inventory[i] = models.Entry{
			Product:   h.product,
			ID:        h.id,
			Name:      h.name,
			Address:   h.address,
			Groups:    h.groups,
			Nesting:   h.nesting,
			Variables: h.decodeVariables,
		}
	}

	slices.SortFunc(inventory, func(a, b models.Entry) int { return cmp.Compare(a.Name, b.Name) })
	return inventory
}

// Equal tells whether two snapshots record the same thing.
func (s Snapshot) Equal(other Snapshot) bool {
	return slices.Equal(s.DeclaredGroups, other.DeclaredGroups) && slices.EqualFunc(s.hosts, other.hosts, sameHost)
}

func sameHost(a, b host) bool {
	return byIdentity(a, b) == 0 && a.name == b.name && a.variables == b.variables &&
		slices.Equal(a.groups, b.groups) && slices.Equal(a.nesting, b.nesting)
}

func byIdentity(a, b host) int {
	return cmp.Or(cmp.Compare(a.product, b.product), strings.Compare(a.id, b.id))
}

func (h *host) decodeVariables() value.Map {
	decoded, _ := value.Decode([]byte(h.variables)) // normalize wrote it with value.JSON
	return decoded.(value.Map)
}

// parents maps each nested group of the host to the groups that hold it.
func (h *host) parents() (parents value.Map) {
	for _, nesting := range h.nesting {
		known, _ := parents.Get(nesting.Child)
		list, _ := known.(value.List)
		parents.Set(nesting.Child, append(list, value.String(nesting.Parent)))
	}
	return parents
}
