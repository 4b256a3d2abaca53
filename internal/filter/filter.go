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

// Exclude is what a machine must not be. Tags and Names are globs.
type Exclude struct{ States, Tags, Names []string }

// Exclusion is why a machine was left out.
type Exclusion struct {
	Key    string // the config key that did it
	Origin string // its line, when the key has several
	Reason string
}

// ByFacts applies the rules that need nothing but the machine.
func ByFacts(machine *models.Machine, rules Rules) *Exclusion {
	if reason := missingTags(machine, rules); reason != "" {
		return &Exclusion{Key: "tags", Reason: reason}
	}
	if len(rules.States) > 0 && !inState(machine, rules.States) {
		return &Exclusion{Key: "states", Reason: fmt.Sprintf("it is %s, not %s", text.Safe(machine.State), text.Or(rules.States))}
	}
	if inState(machine, rules.Exclude.States) {
		return &Exclusion{Key: "exclude.states", Reason: "it is " + text.Safe(machine.State)}
	}
	for _, tag := range machine.Tags {
		if pattern, matches := text.FirstGlob(rules.Exclude.Tags, tag); matches {
			return &Exclusion{Key: "exclude.tags", Reason: fmt.Sprintf("its tag %s matches %s", text.Quote(tag), text.Quote(pattern))}
		}
	}
	return ByName(machine.Name, rules)
}

// ByName applies exclude.names, which holds for a machine's own name and for its inventory name.
func ByName(name string, rules Rules) *Exclusion {
	if pattern, matches := text.FirstGlob(rules.Exclude.Names, name); matches {
		return &Exclusion{Key: "exclude.names", Reason: fmt.Sprintf("its name %s matches %s", text.Quote(name), text.Quote(pattern))}
	}
	return nil
}

// ByExpressions stops at the first expression that does not hold, so an earlier one can guard a later one.
func ByExpressions(variables value.Map, rules Rules, budget *rule.Budget) ([]rule.Outcome, *Exclusion) {
	var outcomes []rule.Outcome
	for _, expression := range rules.Expressions {
		outcome := budget.Apply(expression, variables)
		outcomes = append(outcomes, outcome)
		if !outcome.Holds() {
			reason := text.Safe(expression.Expr.String()) + " does not hold"
			if outcome.Err != nil {
				reason += ": " + text.Safe(outcome.Err.Error())
			}
			return outcomes, &Exclusion{Key: "filters", Origin: expression.Origin, Reason: reason}
		}
	}
	return outcomes, nil
}

func missingTags(machine *models.Machine, rules Rules) string {
	var missing []string
	for _, tag := range rules.Tags {
		if !slices.Contains(machine.Tags, tag) {
			missing = append(missing, text.Quote(tag))
		}
	}
	if len(missing) == 0 || (!rules.AllTags && len(missing) < len(rules.Tags)) {
		return ""
	}
	if rules.AllTags {
		return "tags_match is all, and it lacks " + strings.Join(missing, ", ")
	}
	return "it is not tagged " + text.Or(missing)
}

func inState(machine *models.Machine, states []string) bool {
	return slices.Contains(states, machine.State) || slices.Contains(states, machine.CommonState())
}
