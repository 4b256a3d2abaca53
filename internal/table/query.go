package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/expr"
	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Options is the flags that shape the rows, as they were typed.
type Options struct {
	Columns, By, Sum []string
	Sort             string
}

// Query is which columns to show of each host, or to count the hosts by, and in what order.
type Query struct {
	columns    []Column // with --by, the columns to count by and then those to add up
	by         int      // how many of the columns are counted by
	isDefault  bool
	sort       *Column
	descending bool
}

// ParseQuery reads the options. own is the names of the hosts' variables, which beat the short names that give way.
func ParseQuery(options Options, own []string) (Query, error) {
	parse := parseListing
	if options.By != nil || options.Sum != nil {
		parse = parseTotals
	}
	query, err := parse(options, own)
	if err != nil || options.Sort == "" {
		return query, err
	}

	name, descending := strings.CutPrefix(strings.TrimSpace(options.Sort), "-")
	columns, err := parseColumns("--sort", []string{name}, own)
	if err != nil {
		return Query{}, err
	}
	if len(columns) > 1 {
		return Query{}, errors.New("--sort takes one column")
	}

	query.sort = &columns[0]
	query.descending = descending
	if query.by > 0 && query.sortedTotal() < 0 {
		return Query{}, fmt.Errorf("with --by, --sort takes %s", text.Or(namesOf(query.totalColumns())))
	}
	return query, nil
}

func parseListing(options Options, own []string) (Query, error) {
	names := strings.Join(options.Columns, ",")
	columns, err := parseColumns("--columns", []string{cmp.Or(names, defaultColumns)}, own)
	return Query{columns: columns, isDefault: names == ""}, err
}

// Needs returns what the query reads of each host. The default columns need nothing: they may stay blank.
func (q Query) Needs() []expr.Name {
	var asked []Column
	if !q.isDefault {
		asked = slices.Clone(q.columns)
	}
	if q.sort != nil && q.by == 0 {
		asked = append(asked, *q.sort)
	}

	var needs []expr.Name
	for _, column := range asked {
		needs = append(needs, column.needs()...)
	}
	return needs
}

// Run answers the query for some hosts of an inventory.
func (q Query) Run(inventory, hosts models.Inventory) (Table, error) {
	if q.by > 0 {
		return q.total(rowsOf(inventory, hosts, q.columns))
	}

	table := rowsOf(inventory, hosts, q.withSortColumn())
	if q.sort != nil {
		sortRows(table.Rows, len(q.columns), q.descending)
		table.dropColumn(len(q.columns))
	}
	if q.isDefault {
		table.allowDrops()
	}
	return table, nil
}

func (q Query) withSortColumn() []Column {
	if q.sort == nil {
		return slices.Clone(q.columns)
	}
	return append(slices.Clone(q.columns), *q.sort)
}

func (t *Table) dropColumn(index int) {
	t.Columns = slices.Delete(t.Columns, index, index+1)
	for i, row := range t.Rows {
		t.Rows[i] = slices.Delete(row, index, index+1)
	}
}

func rowsOf(inventory, hosts models.Inventory, columns []Column) Table {
	table := Table{Columns: columns}
	misses := make([]miss, len(columns))
	variablesOf := variablesIn(inventory)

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
	table.Warnings = slices.Compact(table.Warnings)
	return table
}
