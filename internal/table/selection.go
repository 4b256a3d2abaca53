package table

import (
	"fmt"

	"scw-inventory/internal/constructed"
	"scw-inventory/internal/expr"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Selection is the hosts that --limit and --where keep.
type Selection struct {
	limit      string
	conditions []*rule.Rule
}

// ParseSelection reads a pattern of hosts, which may be empty, and conditions that must all hold.
func ParseSelection(limit string, where []string) (Selection, error) {
	selection := Selection{limit: limit}
	for _, source := range where {
		name := "--where " + text.Quote(source)
		parsed, err := expr.Parse(source)
		if err != nil {
			return Selection{}, fmt.Errorf("%s: %w", name, err)
		}
		selection.conditions = append(selection.conditions, &rule.Rule{Name: name, Expr: parsed})
	}
	return selection, nil
}

// Variables returns the variables that the conditions cannot do without.
func (s Selection) Variables() []string {
	var names []string
	for _, condition := range s.conditions {
		for _, name := range condition.Expr.Names() {
			if !name.Guarded || isFact(name.Name) {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

// Hosts returns the hosts that the selection keeps, in the inventory's order.
func (s Selection) Hosts(inventory models.Inventory) (kept models.Inventory, warnings []string, err error) {
	limited, warnings, err := limit(inventory, s.limit)
	if err != nil || len(s.conditions) == 0 {
		return limited, warnings, err
	}

	var budget rule.Budget
	for _, entry := range limited {
		budget.NextHost()
		holds, err := satisfies(variablesOf(entry), s.conditions, &budget)
		if err != nil {
			return nil, nil, fmt.Errorf("on host %s, %w", entry.Name, err)
		}
		if holds {
			kept = append(kept, entry)
		}
	}
	return kept, warnings, nil
}

// satisfies takes a condition that reads what the host lacks for false.
func satisfies(variables value.Map, conditions []*rule.Rule, budget *rule.Budget) (bool, error) {
	for _, condition := range conditions {
		outcome := budget.Apply(condition, variables)
		if outcome.Failed() {
			return false, fmt.Errorf("%s failed: %w", condition, outcome.Err)
		}
		if !outcome.Holds() {
			return false, nil
		}
	}
	return true, nil
}

// variablesOf is what a condition or a column can read of a host.
func variablesOf(entry models.Entry) value.Map {
	variables := entry.Variables()
	constructed.AddMagic(&variables, entry.Name, groupsOf(entry))
	return variables
}
