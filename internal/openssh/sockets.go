package openssh

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/models"
	"scw-inventory/internal/value"
)

// sockets names the control socket of each host that needs one of its own.
//
// ssh shares a connection between all hosts that have the same address, port and user, whatever their
// jumps. Private addresses repeat across VPCs, so a task for one machine would run on another, even
// from another inventory.
type sockets struct {
	addresses map[string]int // how many hosts have each ansible_host
	shortIDs  map[string]int
}

// A socket's whole path must fit in about 104 bytes.
const shortIDLength = 13

func socketsOf(inventory models.Inventory) sockets {
	s := sockets{addresses: make(map[string]int, len(inventory)), shortIDs: make(map[string]int, len(inventory))}
	for _, entry := range inventory {
		s.addresses[strings.ToLower(entry.Address)]++
		s.shortIDs[shorten(entry.ID)]++
	}
	return s
}

// name is "" for a host that can keep the default socket.
func (s sockets) name(entry models.Entry, variables value.Map, checks checks) string {
	sharesAddress := entry.Address != "" && s.addresses[strings.ToLower(entry.Address)] > 1

	switch {
	case checks.host.Method != "":
		// An open connection is used with no check at all, so only hosts with equal checks may find it.
		return shortHash(entry.Product, entry.ID, checks.host.Method, checks.host.Keys, checks.hop.Method, checks.hop.Keys)
	case !sharesAddress && !HasJump(variables):
		return ""
	case s.shortIDs[shorten(entry.ID)] > 1:
		return shortHash(entry.Product, entry.ID)
	}
	return shorten(Alias(entry.ID))
}

// socketGuard keeps ssh from every socket but the host's own.
//
// Ansible passes ansible_control_path on only if an argument holds "ControlPersist" and none holds "ControlPath".
// Otherwise ssh takes the socket that the user names, whose connection may never have been checked.
func socketGuard(variables value.Map) Option {
	for _, variable := range variables {
		setting, _ := variable.Value.(value.String)
		if strings.HasPrefix(variable.Key, "ansible_") && hostkey.MisleadsAnsible(string(setting)) {
			return Option{"ControlPath", "none"}
		}
	}
	// This is ssh's default. The ControlPersist of Ansible's ssh_args comes earlier, and wins.
	return Option{"ControlPersist", "no"}
}

func shortHash(parts ...any) string {
	line := strings.TrimSuffix(fmt.Sprintln(parts...), "\n")
	return shorten(fmt.Sprintf("%x", sha256.Sum256([]byte(line))))
}

func shorten(id string) string { return id[:min(len(id), shortIDLength)] }
