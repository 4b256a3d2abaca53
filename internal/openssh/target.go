package openssh

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"scw-inventory/internal/constructed"
	"scw-inventory/internal/expr"
	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Target is how plain ssh reaches a host as Ansible does.
type Target struct {
	Name    string
	Address string // "" when there is nothing to dial
	Options []Option

	Key, HopKey hostkey.Check
	Hop         Hop      // its Address is not valid unless the host jumps through an address
	Lost        []string // the variables that Options cannot carry whole
}

// The variables that can give one setting, in the order in which Ansible prefers them.
var (
	hostVariables = []string{"ansible_ssh_host", models.AnsibleHost}
	portVariables = []string{"ansible_ssh_port", models.AnsiblePort}
	userVariables = []string{"ansible_ssh_user", models.AnsibleUser, UserVariable}
)

var plainPort = text.Pattern(`^\d{1,5}$`)

// Address is the address or name that Ansible would dial, as the variables have it, or "".
func Address(variables value.Map) string {
	_, address := firstSet(variables, hostVariables)
	return address
}

// Port is the port that Ansible would dial, as the variables have it.
func Port(variables value.Map) string {
	_, port := firstSet(variables, portVariables)
	return cmp.Or(port, DefaultPort)
}

// DefaultPort is the port of a host whose variables name none.
const DefaultPort = "22"

func firstSet(variables value.Map, names []string) (name, setting string) {
	for _, name := range names {
		v, isSet := variables.Get(name)
		if _, isNull := v.(value.Null); isSet && !isNull && expr.Text(v) != "" {
			return name, expr.Text(v)
		}
	}
	return "", ""
}

// Target returns a host's options for plain ssh.
func (h Hosts) Target(entry models.Entry) Target {
	variables := entry.Variables()
	checks := checksOf(variables)
	t := Target{Name: entry.Name, Key: checks.host}

	t.Address = t.plainWord(variables, hostVariables, constructed.Dialable)
	t.add("User", t.plainWord(variables, userVariables, plainUser()))
	t.add("Port", t.plainWord(variables, portVariables, plainPort()))
	t.Options = append(t.Options, checkOptions(entry.ID, checks.host)...)
	t.addJump(withCheckedHop(variables, checks.hop))
	if t.Hop.leadsTo(bastionOf(variables)) {
		t.HopKey = checks.hop
	}

	// Without its jump, ssh would dial a private address directly, so such a variable must not be lost in silence.
	for _, variable := range otherArgumentVariables {
		if NamesJump(variables.Text(variable)) {
			t.Lost = append(t.Lost, variable)
		}
	}

	if socket := h.sockets.name(entry, variables, checks); socket != "" {
		t.add("ControlPath", "~/.ssh/scw-"+socket+"-%p-%r")
	}
	return t
}

// plainWord returns the first of these variables that is set, or "" if its value is not safe to give to ssh.
func (t *Target) plainWord(variables value.Map, names []string, safe *regexp.Regexp) string {
	name, word := firstSet(variables, names)
	if word != "" && !safe.MatchString(word) {
		t.Lost = append(t.Lost, name)
		return ""
	}
	return word
}

// addJump takes the options that make up a jump from ansible_ssh_common_args.
func (t *Target) addJump(arguments string) {
	t.Hop, _ = FindHop(arguments)

	command, piece := findOwnCommand(arguments)
	t.add("ProxyCommand", command)
	arguments = strings.Replace(arguments, piece, "", 1)

	for _, option := range plainOption().FindAllStringSubmatch(arguments, -1) {
		t.add(cmp.Or(option[1], "ProxyJump"), option[2])
	}
	if strings.TrimSpace(plainOption().ReplaceAllString(arguments, "")) != "" {
		t.Lost = append(t.Lost, models.AnsibleSSHArgs)
	}
}

// add keeps the first value of an option, as ssh does.
func (t *Target) add(keyword, setting string) {
	isSet := slices.ContainsFunc(t.Options, func(option Option) bool { return option.Keyword == keyword })
	if setting != "" && !isSet {
		t.Options = append(t.Options, Option{keyword, setting})
	}
}

// Warnings names the hosts that plain ssh may not reach as Ansible does, once for each variable.
func Warnings(targets ...Target) []string {
	hosts := map[string][]string{}
	for _, target := range targets {
		for _, variable := range target.Lost {
			hosts[variable] = append(hosts[variable], target.Name)
		}
	}

	var warnings []string
	for _, variable := range slices.Sorted(maps.Keys(hosts)) {
		warnings = append(warnings, fmt.Sprintf(
			"the SSH config cannot carry all of the %s of these hosts, so ssh may not reach them as Ansible does: %s",
			variable, text.Some(hosts[variable])))
	}
	return warnings
}
