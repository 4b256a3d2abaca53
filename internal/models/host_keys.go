package models

// SourceHostKeys is the fingerprints that Instances publish.
const SourceHostKeys Source = "host keys"

// HostKey is the fingerprint of one of a machine's SSH keys.
type HostKey struct {
	Type        string // as in known_hosts
	Fingerprint string // as ssh-keygen prints it
}

// PublishedKeys is what one Instance has published, which may be no key. An Instance whose call failed has no
// PublishedKeys at all.
type PublishedKeys struct {
	MachineID string
	Keys      []HostKey // sorted
}
