// Package table selects hosts, and prints rows as text, Markdown, CSV or JSON.
package table

import "scw-inventory/internal/value"

// Table is rows under named columns.
type Table struct {
	Columns  []Column
	Rows     []value.List // Null for what a row lacks
	Warnings []string
	NoHeader bool
}

// New returns a table with no rows, for rows that are not an inventory's. No cell of that table is ever cut, and a
// terminal wraps its last column.
func New(columns ...string) Table {
	var table Table
	for _, name := range columns {
		table.Columns = append(table.Columns, Column{Name: name, whole: true})
	}
	table.Columns[len(columns)-1].wraps = true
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
