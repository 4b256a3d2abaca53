package address

import (
	"fmt"
	"net/netip"
	"regexp"
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Destination is the jump as ssh writes it.
func (j Jump) Destination() string {
	return "bastion@" + netip.AddrPortFrom(j.Gateway.Addr, j.Gateway.BastionPort).String()
}

// SSHOption is the jump as an option of ssh, quoted as Ansible splits it.
//
// ProxyJump cannot pass options to the hop, so with HopArgs the jump is a ProxyCommand. A shell runs
// that, and all that the account puts in it is a parsed address and a number.
func (j Jump) SSHOption() string {
	if j.HopArgs == "" {
		return "-o ProxyJump=" + j.Destination()
	}

	hopArgs := strings.ReplaceAll(j.HopArgs, "%", "%%") // or the outer ssh would expand them
	command := fmt.Sprintf("ssh %s -W %%h:%%p -p %d bastion@%s", hopArgs, j.Gateway.BastionPort, j.Gateway.Addr)
	return "-o 'ProxyCommand=" + strings.ReplaceAll(command, "'", escapedQuote) + "'"
}

const escapedQuote = `'\''`

var ownProxyCommand = regexp.MustCompile(
	`(?:^|\s)-o 'ProxyCommand=(ssh (?:[^']|'\\'')* -W %h:%p -p \d+ bastion@[\d.]+)'`)

// CutProxyCommand takes a ProxyCommand that SSHOption wrote out of ssh's arguments. It leaves any
// other in place, since a composed one may hold text from the account.
func CutProxyCommand(arguments string) (command, rest string) {
	found := ownProxyCommand.FindStringSubmatch(arguments)
	if found == nil || text.Safe(found[1]) != found[1] {
		return "", arguments
	}
	return strings.ReplaceAll(found[1], escapedQuote, "'"), strings.Replace(arguments, found[0], "", 1)
}

// OtherArgumentVariables are those that Ansible passes to ssh besides ansible_ssh_common_args.
var OtherArgumentVariables = []string{"ansible_ssh_extra_args", "ansible_ssh_args"}

var jumpOption = regexp.MustCompile(`(?:(?i:Proxy(?:Jump|Command))[\s=]+|(?:^|\s)-[46AaCqTtvXxY]*J\s*)['"]?([^\s'"]+)`)

// HasJump tells whether a host's variables send ssh through another machine.
func HasJump(variables value.Map) bool {
	for _, name := range OtherArgumentVariables {
		if NamesJump(variables.Text(name)) {
			return true
		}
	}
	return NamesJump(variables.Text(models.AnsibleSSHArgs))
}

// NamesJump tells whether ssh's arguments hold a ProxyJump, a ProxyCommand or a -J, other than "none".
func NamesJump(arguments string) bool {
	if arguments == "" {
		return false
	}
	found := jumpOption.FindStringSubmatch(arguments)
	return found != nil && !strings.EqualFold(found[1], "none")
}
