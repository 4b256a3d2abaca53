// Package constructed applies compose, groups and keyed_groups as ansible.builtin.constructed does.
package constructed

import (
	"fmt"
	"net/netip"
	"regexp"
	"strings"

	"scw-inventory/internal/groups"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Rules is the three keys.
type Rules struct {
	Compose          []Named // by variable
	Groups           []Named // by group
	Keyed            []Keyed
	LeadingSeparator bool
}

// Named is a rule that makes the thing of this name.
type Named struct {
	Name string
	Rule *rule.Rule
}

// Empty tells whether there is nothing to apply.
func (r Rules) Empty() bool { return len(r.Compose)+len(r.Groups)+len(r.Keyed) == 0 }

// Result is what the rules made of one host.
type Result struct {
	Variables value.Map
	Groups    []*groups.Group
	Parents   []Parent
	Outcomes  []rule.Outcome
}

// Parent puts one of the host's groups inside another.
type Parent struct{ Child, Parent *groups.Group }

// MagicNames returns the variables that Ansible adds to a host's own.
func MagicNames() []string {
	return []string{"inventory_hostname", "inventory_hostname_short", "group_names"}
}

// Apply evaluates the rules on a host, whose variables it takes over. A compose entry does not see
// the others; groups and keyed_groups see them all.
func Apply(rules Rules, name string, groupNames []string, variables value.Map, namer *groups.Namer) Result {
	short := name
	if _, err := netip.ParseAddr(name); err != nil {
		short, _, _ = strings.Cut(name, ".")
	}
	for i, magic := range []value.Value{value.String(name), value.String(short), value.Strings(groupNames)} {
		variables.Set(MagicNames()[i], magic)
	}
	result := Result{Outcomes: make([]rule.Outcome, 0, len(rules.Compose)+len(rules.Groups)+len(rules.Keyed))}
	for _, entry := range rules.Compose {
		result.compose(entry.Name, entry.Rule.Apply(variables))
	}
	variables.Overlay(result.Variables)
	for _, entry := range rules.Groups {
		outcome := entry.Rule.Apply(variables)
		if result.Outcomes = append(result.Outcomes, outcome); outcome.Holds() {
			result.Groups = append(result.Groups, namer.Group(entry.Rule.Name, "", entry.Name))
		}
	}
	for _, keyed := range rules.Keyed {
		result.key(keyed, rules.LeadingSeparator, variables, namer)
	}
	return result
}

func (r *Result) compose(name string, outcome rule.Outcome) {
	set := outcome.Err == nil
	if set && name == models.AnsibleHost {
		set, outcome.Err = isDestination(outcome.Value)
	}
	if r.Outcomes = append(r.Outcomes, outcome); set {
		r.Variables = append(r.Variables, value.Entry{Key: name, Value: outcome.Value})
	}
}

// Dialable matches a host name or an address: nothing that ssh takes for an option or a shell for a command.
var Dialable = regexp.MustCompile(`^[\pL\pN_:][\pL\pM\pN_.:-]*$`)

// isDestination tells whether a composed ansible_host replaces the chosen one. None and "" do not.
func isDestination(v value.Value) (bool, error) {
	if isBlank(v) {
		return false, nil
	}
	destination, isText := v.(value.String)
	switch {
	case !isText:
		return false, fmt.Errorf("ansible_host must be one string, not a %s; from a list, take `| first`", v.Kind())
	case !Dialable.MatchString(string(destination)):
		return false, fmt.Errorf("%s is neither a host name nor an address", text.Quote(string(destination)))
	}
	return true, nil
}
