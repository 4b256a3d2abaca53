package render

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"scw-inventory/internal/address"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/models"
	"scw-inventory/internal/value"
)

// sockets names the control socket of each host that needs one of its own.
//
// ssh shares a connection between all hosts that have the same address, port and user, whatever their
// jumps. Private addresses repeat across VPCs, so a task for one machine would run on another, even
// from another inventory. The name is added on output and never stored: an old snapshot gets it too.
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
func (s sockets) name(entry models.Entry, variables value.Map) string {
	sharesAddress := entry.Address != "" && s.addresses[strings.ToLower(entry.Address)] > 1
	if !sharesAddress && !address.HasJump(variables) {
		return ""
	}

	if s.shortIDs[shorten(entry.ID)] > 1 {
		hash := sha256.Sum256([]byte(string(entry.Product) + " " + entry.ID))
		return shorten(fmt.Sprintf("%x", hash))
	}
	return shorten(hostvars.SSHName(entry.ID))
}

func shorten(id string) string { return id[:min(len(id), shortIDLength)] }

// variables returns a host's variables, with an ansible_control_path if it needs one and has none.
func (s sockets) variables(entry models.Entry) value.Map {
	variables := entry.Variables()

	name := s.name(entry, variables)
	if name != "" && variables.Text(models.AnsibleControlPath) == "" {
		// Ansible fills in the directory, and then ssh the port and the user.
		variables.Set(models.AnsibleControlPath, value.String("%(directory)s/"+name+"-%%p-%%r"))
	}
	return variables
}
