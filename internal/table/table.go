// Package table selects hosts, and prints rows as text, Markdown, CSV or JSON.
package table

import (
	"cmp"
	"slices"

	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Table is rows under named columns.
type Table struct {
	Columns  []Column
	Rows     []value.List // Null for what a row lacks
	Warnings []string
}

// New returns a table with no rows, for rows that are not an inventory's. None of its cells is ever cut.
func New(columns ...string) Table {
	var table Table
	for _, name := range columns {
		table.Columns = append(table.Columns, Column{Name: name, whole: true})
	}
	return table
}

// Add appends a row of texts. An empty text is null.
func (t *Table) Add(cells ...string) {
	row := value.Strings(cells)
	for i, cell := range cells {
		if cell == "" {
			row[i] = value.Null{}
		}
	}
	t.Rows = append(t.Rows, row)
}

// Variables returns the variables that the columns cannot do without.
func Variables(columns []Column) []string {
	var names []string
	for _, column := range columns {
		if column.path != nil {
			names = append(names, column.path[0])
		}
	}
	return names
}

// Build gives a row for each host.
func Build(hosts models.Inventory, columns []Column) Table {
	table := Table{Columns: columns}
	misses := make([]miss, len(columns))

	for _, entry := range hosts {
		variables := variablesOf(entry)
		row := make(value.List, len(columns))
		for i, column := range columns {
			row[i] = column.of(entry, variables, &misses[i])
		}
		table.Rows = append(table.Rows, row)
	}

	for i, column := range columns {
		if hint := match.Hint(misses[i].key, misses[i].siblings); hint != "" && !misses[i].found {
			table.Warnings = append(table.Warnings, "no host has "+text.Quote(column.Name)+hint)
		}
	}
	return table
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
