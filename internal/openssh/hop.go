package openssh

import (
	"fmt"
	"net"
	"net/netip"
	"strings"

	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Hop is the connection to a gateway's bastion or to a jump host.
type Hop struct {
	User      string // "" leaves the user to ssh's config
	Address   netip.AddrPort
	Arguments string // options of ssh, as a shell reads them
	IPv4Only  bool   // a gateway's bastion forwards nothing else
}

// Destination is the hop as ProxyJump has it.
func (h Hop) Destination() string { return h.login() + h.Address.String() }

func (h Hop) login() string {
	if h.User == "" {
		return ""
	}
	return h.User + "@"
}

// leadsTo tells whether the hop dials the machine that scaleway_bastion describes. A composed jump may not.
func (h Hop) leadsTo(bastion value.Map) bool {
	return h.Address.IsValid() && h.Address.Addr().String() == bastion.Text("address")
}

// Argument is the hop as it stands in ansible_ssh_common_args.
//
// ProxyJump cannot pass options to the hop, so with Arguments the jump is a ProxyCommand. A shell runs
// that command, and all that the account puts in it is an address, a number and a plain word.
func (h Hop) Argument() string {
	if h.Arguments == "" {
		return "-o ProxyJump=" + h.Destination()
	}
	return Quote(Words(Option{"ProxyCommand", h.Command()})...)
}

// Command is the hop as a ProxyCommand.
func (h Hop) Command() string {
	target := anyTarget
	if h.IPv4Only {
		target = "%h:%p"
	}
	return fmt.Sprintf("ssh %s -W %s -p %d %s%s",
		escapeTokens(h.Arguments), target, h.Address.Port(), h.login(), h.Address.Addr())
}

// JumpCommand is the ProxyCommand that does what a ProxyJump does, with these arguments for its last hop.
func JumpCommand(hops, arguments string) string {
	var words []string
	comma := strings.LastIndexByte(hops, ',')
	if comma >= 0 {
		words = append(words, "-J", hops[:comma])
	}

	user, server := cutUser(hops[comma+1:])
	if user != "" {
		words = append(words, "-l", user)
	}
	if host, port, err := net.SplitHostPort(server); err == nil {
		words = append(words, "-p", port)
		server = host
	}
	words = append(words, "--", strings.Trim(server, "[]"))
	return "ssh " + escapeTokens(arguments) + " -W " + anyTarget + " " + Quote(words...)
}

// anyTarget is what -W forwards to. An IPv6 address needs the brackets, and the brackets need the quotes.
const anyTarget = `"[%h]:%p"`

// escapeTokens keeps the outer ssh from expanding what is meant for the hop.
func escapeTokens(arguments string) string { return strings.ReplaceAll(arguments, "%", "%%") }

// The two forms that Argument writes. Any other ProxyCommand was composed, and may hold text from the account.
var (
	ownCommand = text.Pattern(
		`^ssh (.*) -W (?:%h:%p -p (\d+) (bastion@[\d.]+)|"\[%h\]:%p" -p (\d+) ([\w.@:-]+))$`)
	quotedCommand = text.Pattern(`(?:^|\s)-o 'ProxyCommand=((?:[^']|'\\'')*)'`)

	// ssh hands some of these words to a shell, and reads a line break as a new setting.
	plainOption = text.Pattern(`(?:^|\s)(?:-o ?(ProxyJump|HostKeyAlias)=|-J )([\w\[][\w.@:,\[\]-]*)`)
	plainUser   = text.Pattern(`^\w[\w.@-]*$`)
)

// IsPlainUser tells whether a user's name is safe in a hop.
func IsPlainUser(name string) bool {
	return plainUser().MatchString(name) && !hostkey.MisleadsAnsible(name)
}

// findOwnCommand returns a ProxyCommand that Argument wrote, and the piece of the arguments that holds it.
func findOwnCommand(arguments string) (command, piece string) {
	for _, found := range quotedCommand().FindAllStringSubmatch(arguments, -1) {
		command = strings.ReplaceAll(found[1], escapedQuote, "'")
		if ownCommand().MatchString(command) && text.Safe(command) == command {
			return command, found[0]
		}
	}
	return "", ""
}

// HopOfCommand reads a ProxyCommand that Argument wrote.
func HopOfCommand(command string) (hop Hop, isOwn bool) {
	found := ownCommand().FindStringSubmatch(command)
	if found == nil {
		return Hop{}, false
	}

	user, host := cutUser(found[3] + found[5])
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	address, err := netip.ParseAddrPort(host + ":" + found[2] + found[4])
	return Hop{User: user, Address: address, Arguments: strings.ReplaceAll(found[1], "%%", "%")}, err == nil
}

// hopOfJump reads a ProxyJump to one address.
func hopOfJump(destination string) (hop Hop, isAddress bool) {
	user, host := cutUser(destination)
	address, err := netip.ParseAddrPort(host)
	if err != nil {
		address, err = netip.ParseAddrPort(host + ":22")
	}
	return Hop{User: user, Address: address}, err == nil && (user == "" || IsPlainUser(user))
}

func cutUser(destination string) (user, host string) {
	at := strings.LastIndexByte(destination, '@')
	return destination[:max(at, 0)], destination[at+1:]
}

// FindHop returns the hop among ssh's arguments, and the piece of them that holds it. piece is "" when there is none.
func FindHop(arguments string) (hop Hop, piece string) {
	command, piece := findOwnCommand(arguments)
	if hop, isOwn := HopOfCommand(command); isOwn {
		return hop, piece
	}

	for _, found := range plainOption().FindAllStringSubmatch(arguments, -1) {
		hop, isAddress := hopOfJump(found[2])
		if isAddress && found[1] != "HostKeyAlias" {
			return hop, found[0]
		}
	}
	return Hop{}, ""
}

// withCheckedHop returns ansible_ssh_common_args, with the jump host's check in the hop that leads to it.
// A composed jump to anywhere else stays as it is.
func withCheckedHop(variables value.Map, check hostkey.Check) string {
	arguments := variables.Text(models.AnsibleSSHArgs)
	if check.Method == "" {
		return arguments
	}

	bastion := bastionOf(variables)
	hop, piece := FindHop(arguments)
	if !hop.leadsTo(bastion) {
		return arguments
	}

	// An open connection would be used unchecked. -S is ControlPath in a spelling that Ansible does not look for.
	// ssh keeps the first value of an -o, but the last -S.
	options := Quote(Words(checkOptions(bastion.Text("id"), check)...)...)
	hop.Arguments = strings.TrimSpace(options+" "+hop.Arguments) + " -S none"
	return strings.TrimSpace(strings.Replace(arguments, piece, " "+hop.Argument(), 1))
}

// otherArgumentVariables are those that Ansible passes to ssh besides ansible_ssh_common_args.
var otherArgumentVariables = []string{"ansible_ssh_extra_args", "ansible_ssh_args"}

var jumpOption = text.Pattern(`(?:(?i:Proxy(?:Jump|Command))[\s=]+|(?:^|\s)-[46AaCqTtvXxY]*J\s*)['"]?([^\s'"]+)`)

// HasJump tells whether a host's variables send ssh through another machine.
func HasJump(variables value.Map) bool {
	for _, name := range otherArgumentVariables {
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
	found := jumpOption().FindStringSubmatch(arguments)
	return found != nil && !strings.EqualFold(found[1], "none")
}
