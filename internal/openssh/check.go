package openssh

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// checks is how the keys on the way to a host are checked.
type checks struct{ host, hop hostkey.Check }

func checksOf(variables value.Map) checks {
	return checks{host: hostkey.OfHost.Read(variables), hop: hostkey.OfJumpHost.Read(bastionOf(variables))}
}

func (c checks) verify() bool { return c.host.Verifies() || c.hop.Verifies() }

var plainID = text.Pattern(`^[0-9A-Za-z][0-9A-Za-z-]*$`)

// Alias is a machine's id as a word that is safe among ssh's arguments and in a file name.
// Scaleway's ids already are; any other is replaced by its hash.
func Alias(id string) string {
	if plainID().MatchString(id) && !hostkey.MisleadsAnsible(id) {
		return id
	}
	return fmt.Sprintf("%x", sha256.Sum256([]byte(id)))
}

// checkOptions has ssh check a machine's key.
//
// ssh runs a KnownHostsCommand with the key that it met, and the script vouches for that key or exits 1. Only that
// exit is fatal under StrictHostKeyChecking=no: silence is not, and nor is a program that cannot be found.
// The scripts have no ' \ ! or {, so that Ansible, ssh and the user's shell all leave them alone.
func checkOptions(id string, check hostkey.Check) []Option {
	if check.Method == "" {
		return nil
	}

	alias := Alias(id)
	options := []Option{{"HostKeyAlias", alias}}
	if check.Method == hostkey.KnownByID {
		return options
	}

	command := fmt.Sprintf(`/bin/sh -c "%s"`, refusal("ssh to "+alias+" is "+check.String()+". "+check.Remedy()))
	if check.Method == hostkey.Published {
		command = fmt.Sprintf(`/bin/sh -c "%s" %%f %%H %%t %%K`, comparison(check.Keys))
		options = append(options, Option{"HostKeyAlgorithms", algorithms(check.Keys)}, Option{"FingerprintHash", "sha256"})
	}
	// A key that DNS vouches for would never come before the command.
	return append(options, Option{"VerifyHostKeyDNS", "no"}, Option{"KnownHostsCommand", command})
}

// comparison is given the fingerprint, the alias, the key's type and the key. ssh may first ask with NONE.
func comparison(keys []models.HostKey) string {
	fingerprints := make([]string, len(keys))
	for i, key := range keys {
		fingerprints[i] = key.Fingerprint
	}

	mismatch := refusal("$1 showed the host key $0, which is not a published one. " + MismatchRemedy)
	return "case $0 in NONE) ;; " + strings.Join(fingerprints, "|") + ") echo $1 $2 $3;; *) " + mismatch + ";; esac"
}

// MismatchRemedy says what to do about a key that is not a published one.
const MismatchRemedy = "If the keys changed, reboot the Instance and refresh the inventory. " +
	"If not, another machine is answering"

func refusal(message string) string { return "echo scw-inventory: " + message + " >&2; exit 1" }

// algorithms puts the published types first, so that the server shows neither another type nor a certificate.
// The other types stay behind them: a machine that has none of these is then refused with the script's message.
func algorithms(keys []models.HostKey) string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.Type
		if key.Type == hostkey.RSA {
			names[i] = "rsa-sha2-512,rsa-sha2-256"
		}
	}
	return "^" + strings.Join(slices.Compact(names), ",")
}
