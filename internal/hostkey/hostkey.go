// Package hostkey decides how ssh checks a machine's key, and keeps that decision in the machine's variables.
package hostkey

import "scw-inventory/internal/models"

// Policy is the config's host_keys.
type Policy string

// The policies. The zero value is ByAddress.
const (
	ByAddress    Policy = "by_address"
	ByID         Policy = "by_id"
	Verified     Policy = "verified"
	VerifiedOnly Policy = "verified_only"
)

// Verifies tells whether the policy needs the published fingerprints.
func (p Policy) Verifies() bool { return p == Verified || p == VerifiedOnly }

// UsesIDs tells whether ssh knows hosts by their ids.
func (p Policy) UsesIDs() bool { return p == ByID || p.Verifies() }

// Method is how one machine's key is checked.
type Method string

// The methods. The zero value leaves ssh to its own settings.
const (
	KnownByID Method = "by_id"     // against known_hosts, under the machine's id
	Published Method = "published" // against the machine's fingerprints
	Refused   Method = "refused"   // no key is accepted
)

// Check is the decision about one machine.
type Check struct {
	Method Method
	Keys   []models.HostKey
	Listed bool // Keys is all that the machine publishes: the fingerprints were asked for, and no call failed
}

// Decide applies the policy to a machine.
func Decide(host *models.Host, policy Policy) Check {
	switch {
	case policy == ByID:
		return Check{Method: KnownByID}
	case !policy.Verifies():
		return Check{}
	case host.Product == models.Instance && host.Published == nil:
		return Check{Method: Refused}
	case host.Published != nil && len(host.Published.Keys) > 0:
		return Check{Method: Published, Keys: host.Published.Keys, Listed: true}
	case policy == VerifiedOnly:
		return Check{Method: Refused, Listed: true}
	}
	return Check{Method: KnownByID, Listed: true}
}

// Verifies tells whether the check is more than a name in known_hosts.
func (c Check) Verifies() bool { return c.Method == Published || c.Method == Refused }

// String says how the key is checked, and why. It is part of a shell command too, so it keeps to plain words.
func (c Check) String() string {
	switch {
	case c.Method == Published:
		return "must be a key that the Instance has published"
	case c.Method == Refused && c.Listed:
		return "refused, because the machine has published no host key and host_keys is verified_only"
	case c.Method == Refused:
		return "refused, because the published host keys could not be read"
	case c.Method == KnownByID && c.Listed:
		return "checked against known_hosts, by id, because the machine has published no host key"
	case c.Method == KnownByID:
		return "checked against known_hosts, by id"
	}
	return "checked against known_hosts, by address"
}

// Remedy says what to do about a refused machine, in words as plain as those of String.
func (c Check) Remedy() string {
	if c.Listed {
		return "Wait for a new Instance to publish its keys, or set host_keys to verified"
	}
	return "Read the inventory again"
}
