package models

import (
	"slices"

	"scw-inventory/internal/value"
)

// The variables that Ansible connects by.
const (
	AnsibleHost    = "ansible_host"
	AnsiblePort    = "ansible_port"
	AnsibleUser    = "ansible_user"
	AnsibleSSHArgs = "ansible_ssh_common_args"

	AnsibleControlPath = "ansible_control_path"
)

// Inventory is what was decided, whether just now or in a snapshot. It is sorted by name.
type Inventory []Entry

// Entry is one host of an inventory.
type Entry struct {
	Product Product
	ID      string
	Name    string
	Address string   // its ansible_host, or ""
	Groups  []string // sorted
	Nesting []Nesting
	// Variables are built when asked for, so that a large fleet's are never all in memory.
	// The variables of several hosts may be asked for at once.
	Variables func() value.Map
}

// Nesting puts one group inside another.
type Nesting struct{ Child, Parent string }

// GroupNames returns a function that gives Ansible's group_names for a host of this inventory. Those include the
// groups that hold the host's groups, at any depth, even where only another host's rules did the nesting.
func (inventory Inventory) GroupNames() func(Entry) []string {
	parents := map[string][]string{}
	seen := map[Nesting]bool{}
	for _, entry := range inventory {
		for _, nesting := range entry.Nesting {
			if !seen[nesting] {
				seen[nesting] = true
				parents[nesting.Child] = append(parents[nesting.Child], nesting.Parent)
			}
		}
	}

	return func(entry Entry) []string {
		if len(entry.Groups) == 0 {
			return []string{"ungrouped"}
		}

		names := slices.Clone(entry.Groups)
		for i := 0; i < len(names); i++ {
			for _, parent := range parents[names[i]] {
				if !slices.Contains(names, parent) {
					names = append(names, parent)
				}
			}
		}
		slices.Sort(names)
		return names
	}
}

// IsReserved tells whether Ansible gives a name a meaning of its own.
func IsReserved(name string) bool {
	switch name {
	case "all", "ungrouped", "_meta", "localhost", "127.0.0.1", "::1":
		return true
	}
	return false
}
