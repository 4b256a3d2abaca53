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

// Rules holds the config's compose, groups and keyed_groups.
type Rules struct {
	Compose          []Named // by variable
	Groups           []Named // by group
	Keyed            []Keyed
	LeadingSeparator bool
}

// Named is a rule that makes the variable or the group of this name.
type Named struct {
	Name string
	Rule *rule.Rule
}

// Empty tells whether there is nothing to apply.
func (r Rules) Empty() bool { return r.count() == 0 }

func (r Rules) count() int { return len(r.Compose) + len(r.Groups) + len(r.Keyed) }

// Result is what the rules made of one host.
type Result struct {
	Variables value.Map
	Groups    []*groups.Group
	Parents   []Parent
	Outcomes  []rule.Outcome
}

// Parent puts one of the host's groups inside another.
type Parent struct{ Child, Parent *groups.Group }

const (
	hostnameVariable      = "inventory_hostname"
	shortHostnameVariable = "inventory_hostname_short"
	groupNamesVariable    = "group_names"
)

// MagicNames returns the variables that Ansible adds to a host's own.
func MagicNames() []string {
	return []string{hostnameVariable, shortHostnameVariable, groupNamesVariable}
}

// AddMagic adds the variables of MagicNames to a host's own.
func AddMagic(variables *value.Map, name string, groupNames []string) {
	short := name
	if _, err := netip.ParseAddr(name); err != nil {
		short, _, _ = strings.Cut(name, ".")
	}

	variables.Set(hostnameVariable, value.String(name))
	variables.Set(shortHostnameVariable, value.String(short))
	variables.Set(groupNamesVariable, value.Strings(groupNames))
}

// A builder applies the rules to one host.
type builder struct {
	result    Result
	variables value.Map
	namer     *groups.Namer
	budget    *rule.Budget
}

// Apply evaluates the rules on a host, and may change the variables that it is given. A compose entry
// does not see the others; groups and keyed_groups see them all.
func Apply(
	rules Rules, name string, groupNames []string, variables value.Map, namer *groups.Namer, budget *rule.Budget,
) Result {
	if budget.Err() != nil {
		return Result{}
	}

	AddMagic(&variables, name, groupNames)
	b := builder{variables: variables, namer: namer, budget: budget}
	b.result.Outcomes = make([]rule.Outcome, 0, rules.count())

	for _, entry := range rules.Compose {
		b.compose(entry)
	}
	b.variables.Overlay(b.result.Variables)

	for _, entry := range rules.Groups {
		b.addConditionalGroup(entry)
	}
	for _, keyed := range rules.Keyed {
		b.addKeyedGroups(keyed, rules.LeadingSeparator)
	}
	return b.result
}

func (b *builder) record(outcome rule.Outcome) {
	b.result.Outcomes = append(b.result.Outcomes, outcome)
}

func (b *builder) compose(entry Named) {
	outcome := b.budget.Apply(entry.Rule, b.variables)
	sets := outcome.Err == nil
	if sets && entry.Name == models.AnsibleHost {
		sets, outcome.Err = replacesAddress(outcome.Value)
	}

	b.record(outcome)
	if sets {
		b.result.Variables = append(b.result.Variables, value.Entry{Key: entry.Name, Value: outcome.Value})
	}
}

func (b *builder) addConditionalGroup(entry Named) {
	outcome := b.budget.Apply(entry.Rule, b.variables)
	b.record(outcome)
	if outcome.Holds() {
		b.result.Groups = append(b.result.Groups, b.namer.Group(entry.Rule.Name, "", entry.Name))
	}
}

// Dialable matches a host name or an address: nothing that ssh takes for an option or a shell for a command.
var Dialable = regexp.MustCompile(`^[\pL\pN_:][\pL\pM\pN_.:-]*$`)

// replacesAddress tells whether a composed ansible_host replaces the chosen one. None and "" do not.
func replacesAddress(composed value.Value) (bool, error) {
	if isBlank(composed) {
		return false, nil
	}

	destination, isString := composed.(value.String)
	if !isString {
		return false, fmt.Errorf("ansible_host must be one string, not a %s; from a list, take `| first`", composed.Kind())
	}
	if !Dialable.MatchString(string(destination)) {
		return false, fmt.Errorf("%s is neither a host name nor an address", text.Quote(string(destination)))
	}
	return true, nil
}

func isBlank(v value.Value) bool {
	return v == value.Null{} || v == value.String("")
}
