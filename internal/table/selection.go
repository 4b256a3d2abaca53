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

// Variables returns what the conditions read of each host.
func (s Selection) Variables() []expr.Name {
	var needs []expr.Name
	for _, condition := range s.conditions {
		needs = append(needs, condition.Expr.Names()...)
	}
	return needs
}

// Hosts returns the hosts that the selection keeps, in the inventory's order. The declared groups exist even if empty.
func (s Selection) Hosts(inventory models.Inventory, declared ...string) (models.Inventory, []string, error) {
	limited, warnings, err := limit(inventory, declared, s.limit)
	if err != nil || len(s.conditions) == 0 {
		return limited, warnings, err
	}

	var kept models.Inventory
	var budget rule.Budget
	variablesOf := variablesIn(inventory)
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

// variablesIn returns a function that gives what a condition or a column can read of a host.
func variablesIn(inventory models.Inventory) func(models.Entry) value.Map {
	groupNames := inventory.GroupNames()
	return func(entry models.Entry) value.Map {
		variables := entry.Variables()
		constructed.AddMagic(&variables, entry.Name, groupNames(entry))
		return variables
	}
}
