package models

import "scw-inventory/internal/value"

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
	Variables func() value.Map
}

// Nesting puts one group inside another.
type Nesting struct{ Child, Parent string }

// IsReserved tells whether Ansible gives a name a meaning of its own.
func IsReserved(name string) bool {
	switch name {
	case "all", "ungrouped", "_meta", "localhost", "127.0.0.1", "::1":
		return true
	}
	return false
}
