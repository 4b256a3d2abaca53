package hostkey

import (
	"cmp"
	"slices"
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// RSA is the type of an RSA key, whose algorithms have other names.
const RSA = "ssh-rsa"

// A machine has about three keys. Thousands would make ssh's command line too long to start.
const maxKeys = 16

var (
	// A line of ssh-keygen -l: bits, fingerprint, comment, kind.
	listedKey = text.Pattern(`^(\d+) (\S+) (?:.* )?\((ED25519|ECDSA|RSA)\)$`)

	knownType       = text.Pattern(`^(ssh-ed25519|ecdsa-sha2-nistp(256|384|521)|ssh-rsa)$`)
	wellFormedPrint = text.Pattern(`^SHA256:[A-Za-z0-9+/]{43}$`)
)

// Parse reads what a machine has published. Whoever is root there wrote it, so any other line is ignored.
func Parse(published string) []models.HostKey {
	var keys []models.HostKey
	for line := range strings.Lines(strings.TrimPrefix(published, "\ufeff")) {
		fields := listedKey().FindStringSubmatch(strings.TrimSpace(line))
		if fields != nil {
			// The clone lets go of the rest of the reply.
			keys = append(keys, models.HostKey{Type: typeOf(fields[3], fields[1]), Fingerprint: strings.Clone(fields[2])})
		}
	}
	return usable(keys)
}

func typeOf(kind, bits string) string {
	switch kind {
	case "ECDSA":
		return "ecdsa-sha2-nistp" + bits
	case "RSA":
		return RSA
	}
	return "ssh-ed25519"
}

// usable returns, sorted, the keys that are safe in a command.
func usable(keys []models.HostKey) []models.HostKey {
	keys = slice.Filter(keys, func(key models.HostKey) bool {
		wellFormed := knownType().MatchString(key.Type) && wellFormedPrint().MatchString(key.Fingerprint)
		return wellFormed && !MisleadsAnsible(key.Fingerprint)
	})

	slices.SortFunc(keys, func(a, b models.HostKey) int {
		return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Fingerprint, b.Fingerprint))
	})
	keys = slices.Compact(keys)
	return keys[:min(len(keys), maxKeys)]
}

// MisleadsAnsible tells whether a word among ssh's arguments would cost a host its own socket. Ansible drops
// ansible_control_path when any argument holds "controlpath", and the user's ssh config then shares connections.
func MisleadsAnsible(word string) bool { return strings.Contains(strings.ToLower(word), "controlpath") }
