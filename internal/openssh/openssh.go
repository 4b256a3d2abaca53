// Package openssh makes a host's ssh options from its variables: for Ansible, --ssh-config, --ssh and --probe alike.
// Options are made on output and never stored, so a snapshot gets them too, and a new key is drift in one variable.
package openssh

import (
	"strings"

	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// The inventory's own variables that options are made from, besides those of package hostkey.
const (
	BastionVariable = "scaleway_bastion"
	UserVariable    = "scaleway_ssh_user"
)

// Option is one setting of ssh, as a line of its config has it.
type Option struct{ Keyword, Value string }

// String is the option as -o takes it.
func (o Option) String() string { return o.Keyword + "=" + o.Value }

// Words is options as arguments of ssh.
func Words(options ...Option) []string {
	var words []string
	for _, option := range options {
		words = append(words, "-o", option.String())
	}
	return words
}

var needsNoQuotes = text.Pattern(`^[\w@=:,./-]+$`)

const escapedQuote = `'\''`

// Quote joins words into a line that Ansible and every shell split back into the same words.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if !needsNoQuotes().MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", escapedQuote) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// Hosts makes the options of one inventory's hosts.
type Hosts struct{ sockets sockets }

// HostsOf needs the whole inventory, to see which hosts share an address.
func HostsOf(inventory models.Inventory) Hosts { return Hosts{sockets: socketsOf(inventory)} }

// ForAnsible returns a host's variables, with the checks of its keys and its own socket.
func (h Hosts) ForAnsible(entry models.Entry) value.Map {
	variables := entry.Variables()
	checks := checksOf(variables)

	// A composed socket may hold a connection that was never checked against these keys.
	socket := h.sockets.name(entry, variables, checks)
	if socket != "" && (variables.Text(models.AnsibleControlPath) == "" || checks.verify()) {
		// Ansible fills in the directory, and then ssh the port and the user.
		variables.Set(models.AnsibleControlPath, value.String("%(directory)s/"+socket+"-%%p-%%r"))
	}

	if checks.host.Method != "" {
		// ssh keeps the first value of an option, so nothing that is composed can undo the check.
		options := checkOptions(entry.ID, checks.host)
		if checks.verify() {
			options = append(options, socketGuard(variables))
		}
		arguments := strings.TrimSpace(Quote(Words(options...)...) + " " + withCheckedHop(variables, checks.hop))
		variables.Set(models.AnsibleSSHArgs, value.String(arguments))
	}
	return variables
}

// HoldsCheck tells whether a key's check is made from this variable, so that a snapshot cannot do without it.
func HoldsCheck(variable value.Entry) bool {
	if variable.Key == BastionVariable {
		bastion, _ := variable.Value.(value.Map)
		return hostkey.OfJumpHost.Read(bastion).Method != ""
	}
	return variable.Key == hostkey.OfHost.Method || variable.Key == hostkey.OfHost.Keys
}

func bastionOf(variables value.Map) value.Map {
	stored, _ := variables.Get(BastionVariable)
	bastion, _ := stored.(value.Map)
	return bastion
}
