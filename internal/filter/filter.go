// Package filter decides which machines are left out. Tags and states are compared here and never
// by the API, whose filters mean something different in each product.
package filter

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Rules is what a machine must be to stay.
type Rules struct {
	Tags        []string
	AllTags     bool
	States      []string
	Exclude     Exclude
	Expressions []*rule.Rule
}

// Exclude is what a machine must not be.
type Exclude struct {
	States []string
	Tags   []string // globs
	Names  []string // globs
}

// Exclusion is why a machine was left out.
type Exclusion struct {
	Key    string // the config key that did it
	Origin string // its line, when the key has several
	Reason string
}

func excludedBy(key, format string, args ...any) *Exclusion {
	return &Exclusion{Key: key, Reason: fmt.Sprintf(format, args...)}
}

// ByFacts applies the rules that need nothing but the machine. It returns nil for a machine that stays.
func ByFacts(machine *models.Machine, rules Rules) *Exclusion {
	if exclusion := byTags(machine, rules); exclusion != nil {
		return exclusion
	}

	if len(rules.States) > 0 && !inState(machine, rules.States) {
		return excludedBy("states", "it is %s, not %s", text.Safe(machine.State), text.Or(rules.States))
	}
	if inState(machine, rules.Exclude.States) {
		return excludedBy("exclude.states", "it is %s", text.Safe(machine.State))
	}

	for _, tag := range machine.Tags {
		if pattern, matches := text.FirstGlob(rules.Exclude.Tags, tag); matches {
			return excludedBy("exclude.tags", "its tag %s matches %s", text.Quote(tag), text.Quote(pattern))
		}
	}
	return ByName(machine.Name, rules)
}

// ByName applies exclude.names, which holds for a machine's own name and for its inventory name.
func ByName(name string, rules Rules) *Exclusion {
	pattern, matches := text.FirstGlob(rules.Exclude.Names, name)
	if !matches {
		return nil
	}
	return excludedBy("exclude.names", "its name %s matches %s", text.Quote(name), text.Quote(pattern))
}

// ByExpressions stops at the first expression that does not hold, so an earlier one can guard a later one.
func ByExpressions(variables value.Map, rules Rules, budget *rule.Budget) ([]rule.Outcome, *Exclusion) {
	var outcomes []rule.Outcome

	for _, expression := range rules.Expressions {
		outcome := budget.Apply(expression, variables)
		outcomes = append(outcomes, outcome)
		if outcome.Holds() {
			continue
		}

		reason := text.Safe(expression.Expr.String()) + " does not hold"
		if outcome.Err != nil {
			reason += ": " + text.Safe(outcome.Err.Error())
		}
		return outcomes, &Exclusion{Key: "filters", Origin: expression.Origin, Reason: reason}
	}
	return outcomes, nil
}

func byTags(machine *models.Machine, rules Rules) *Exclusion {
	var missing []string
	for _, tag := range rules.Tags {
		if !slices.Contains(machine.Tags, tag) {
			missing = append(missing, text.Quote(tag))
		}
	}

	switch {
	case len(missing) == 0:
		return nil
	case rules.AllTags:
		return excludedBy("tags", "tags_match is all, and it lacks %s", strings.Join(missing, ", "))
	case len(missing) == len(rules.Tags):
		return excludedBy("tags", "it is not tagged %s", text.Or(missing))
	}
	return nil
}

func inState(machine *models.Machine, states []string) bool {
	return slices.Contains(states, machine.State) || slices.Contains(states, machine.CommonState())
}
