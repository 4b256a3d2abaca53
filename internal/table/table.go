// Package table shows an inventory as rows, for --table.
package table

import (
	"cmp"
	"fmt"
	"slices"

	"scw-inventory/internal/constructed"
	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Query is which hosts and which columns to show.
type Query struct {
	Limit   string
	Where   []*rule.Rule
	Columns []Column
}

// Table is a query's answer.
type Table struct {
	Columns  []Column
	Rows     []value.List // Null for what a host lacks
	Warnings []string
}

// Variables returns the variables that the query cannot do without.
func (q Query) Variables() []string {
	var names []string
	for _, column := range q.Columns {
		if column.builtin == nil {
			names = append(names, column.path[0])
		}
	}
	for _, condition := range q.Where {
		for _, name := range condition.Expr.Names() {
			if !name.Guarded || isFact(name.Name) {
				names = append(names, name.Name)
			}
		}
	}
	return names
}

// Build gives a row for each host that the query keeps, by name.
func Build(inventory models.Inventory, query Query) (Table, error) {
	entries, warnings, err := limit(inventory, query.Limit)
	if err != nil {
		return Table{}, err
	}

	table := Table{Columns: query.Columns, Warnings: warnings}
	misses := make([]miss, len(query.Columns))
	var budget rule.Budget

	for _, entry := range entries {
		variables := entry.Variables()
		constructed.AddMagic(&variables, entry.Name, groupsOf(entry))

		budget.NextHost()
		kept, err := satisfies(variables, query.Where, &budget)
		if err != nil {
			return Table{}, fmt.Errorf("on host %s, %w", entry.Name, err)
		}
		if !kept {
			continue
		}

		row := make(value.List, len(query.Columns))
		for i, column := range query.Columns {
			row[i] = column.of(entry, variables, &misses[i])
		}
		table.Rows = append(table.Rows, row)
	}

	for i, column := range query.Columns {
		if hint := match.Hint(misses[i].key, misses[i].siblings); hint != "" && !misses[i].found {
			table.Warnings = append(table.Warnings, "no host has "+text.Quote(column.Name)+hint)
		}
	}
	return table, nil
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

// groupsOf returns the host's groups and those that hold them, as Ansible's group_names does.
func groupsOf(entry models.Entry) []string {
	groups := slices.Clone(entry.Groups)
	for _, nesting := range entry.Nesting {
		groups = append(groups, nesting.Parent)
	}

	slices.SortFunc(groups, cmp.Compare)
	return slices.Compact(groups)
}
