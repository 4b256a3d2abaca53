package table

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"

	"scw-inventory/internal/expr"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

const countColumn = "count"

func parseTotals(options Options, own []string) (Query, error) {
	switch {
	case options.By == nil:
		return Query{}, errors.New("--sum goes with --by, such as --by product")
	case options.Columns != nil:
		return Query{}, errors.New("--by takes the place of --columns; give one")
	}

	by, err := parseColumns("--by", options.By, own)
	if err != nil {
		return Query{}, err
	}
	var sums []Column
	if options.Sum != nil {
		sums, err = parseColumns("--sum", options.Sum, own)
		if err != nil {
			return Query{}, err
		}
	}

	for _, sum := range sums {
		if sum.path == nil {
			return Query{}, fmt.Errorf("--sum: %s is not a number; give a path, such as scaleway_type.cpus", sum.Name)
		}
	}

	query := Query{columns: slices.Concat(by, sums), by: len(by)}
	names := namesOf(query.totalColumns())
	for i, name := range names {
		if slices.Index(names, name) < i {
			return Query{}, fmt.Errorf("--by and --sum would give two columns named %s", text.Quote(name))
		}
	}
	return query, nil
}

// totalColumns is the columns of the answer: those counted by, the count, and the sums.
func (q Query) totalColumns() []Column {
	columns := slices.Insert(slices.Clone(q.columns), q.by, Column{Name: countColumn})
	for i := range columns {
		columns[i].whole = true // two values that were cut would look like one
	}
	return columns
}

// sortedTotal is the index in totalColumns of the column that --sort names, or -1.
func (q Query) sortedTotal() int {
	return slices.IndexFunc(q.totalColumns(), func(column Column) bool {
		return column.Name == q.sort.Name || (column.path == nil && strings.EqualFold(column.Name, q.sort.Name))
	})
}

// bucket is the hosts that have the same values in the columns counted by.
type bucket struct {
	values value.List
	count  int
	sums   []*big.Rat // nil until a host has a number. Exact, so that prices add up to the cent
}

// total turns a row for each host into a row for each value.
func (q Query) total(hosts Table) (Table, error) {
	summed := q.columns[q.by:]
	buckets := map[string]*bucket{}
	valueless := make([]int, len(summed))

	for _, row := range hosts.Rows {
		amounts := make([]*big.Rat, len(summed))
		for i, column := range summed {
			var err error
			amounts[i], err = amountOf(row[q.by+i])
			if err != nil {
				return Table{}, fmt.Errorf("--sum %s: %w", text.Safe(column.Name), err)
			}
			if amounts[i] == nil {
				valueless[i]++
			}
		}

		for _, values := range combinations(row[:q.by]) {
			key := value.JSON(values)
			if buckets[key] == nil {
				buckets[key] = &bucket{values: values, sums: make([]*big.Rat, len(summed))}
			}
			buckets[key].add(amounts)
		}
	}

	table := Table{Columns: q.totalColumns(), Rows: q.rowsOfBuckets(buckets), Warnings: hosts.Warnings}
	for i, column := range summed {
		if valueless[i] > 0 {
			share := fmt.Sprintf("%d of %s", valueless[i], text.Count(len(hosts.Rows), "host"))
			table.Warnings = append(table.Warnings, column.Name+" has no value on "+share)
		}
	}
	return table, nil
}

func (q Query) rowsOfBuckets(buckets map[string]*bucket) []value.List {
	var rows []value.List
	for _, key := range slices.Sorted(maps.Keys(buckets)) {
		rows = append(rows, buckets[key].row())
	}

	for column := q.by - 1; column >= 0; column-- {
		sortRows(rows, column, false)
	}
	if q.sort != nil {
		sortRows(rows, q.sortedTotal(), q.descending)
	}
	return rows
}

func (b *bucket) add(amounts []*big.Rat) {
	b.count++
	for i, amount := range amounts {
		b.sums[i] = plus(b.sums[i], amount)
	}
}

func (b *bucket) row() value.List {
	row := append(slices.Clone(b.values), value.Int(b.count))
	for _, sum := range b.sums {
		switch {
		case sum == nil:
			row = append(row, value.Null{})
		case sum.IsInt() && sum.Num().IsInt64():
			row = append(row, value.Int(sum.Num().Int64()))
		default:
			nearest, _ := sum.Float64()
			row = append(row, value.Float(nearest))
		}
	}
	return row
}

// plus takes nil for no number, and changes neither of its operands.
func plus(a, b *big.Rat) *big.Rat {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	return new(big.Rat).Add(a, b)
}

// A label's value is always text, as in the tag cost=12.50.
var numberAsText = text.Pattern(`^-?\d{1,18}(\.\d{1,18})?$`)

// amountOf adds up the numbers of a cell. It is nil for a cell that has none.
func amountOf(cell value.Value) (*big.Rat, error) {
	var sum *big.Rat
	for _, item := range itemsOf(cell) {
		digits := expr.Text(item)
		if !isNumber(item) && !numberAsText().MatchString(digits) {
			return nil, fmt.Errorf("a host has %s, which is not a number", text.Quote(digits))
		}

		amount, _ := new(big.Rat).SetString(digits)
		sum = plus(sum, amount)
	}
	return sum, nil
}

// combinations returns each way to take one item from each cell. An empty cell gives null.
func combinations(cells value.List) []value.List {
	all := []value.List{nil}
	for _, cell := range cells {
		items := slices.SortedFunc(slices.Values(itemsOf(cell)), compareValues)
		items = slices.CompactFunc(items, func(a, b value.Value) bool { return compareValues(a, b) == 0 })
		if len(items) == 0 {
			items = value.List{value.Null{}}
		}

		var longer []value.List
		for _, start := range all {
			for _, item := range items {
				longer = append(longer, append(slices.Clone(start), item))
			}
		}
		all = longer
	}
	return all
}

// itemsOf flattens lists, and leaves out what is empty.
func itemsOf(v value.Value) value.List {
	list, isList := v.(value.List)
	switch {
	case isEmpty(v):
		return nil
	case !isList:
		return value.List{v}
	}

	var items value.List
	for _, item := range list {
		items = append(items, itemsOf(item)...)
	}
	return items
}
