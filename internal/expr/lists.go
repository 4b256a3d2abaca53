package expr

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

func length(r *run, in value.Value, _ arguments) (value.Value, error) {
	switch in := in.(type) {
	case value.String:
		return value.Int(utf8.RuneCountInString(string(in))), r.spend(len(in), 1)
	case value.Map:
		return value.Int(len(in)), nil
	}
	items, err := r.items(in)
	return value.Int(len(items)), err
}

func itemAt(position int64) applyFunc {
	return func(r *run, in value.Value, args arguments) (value.Value, error) {
		items, err := r.items(in)
		if found, ok := at(items, position); ok {
			return found, err
		}
		return args.call.missing, err
	}
}

func toList(r *run, in value.Value, _ arguments) (value.Value, error) {
	items, err := r.items(in)
	return value.List(items), err
}

func reverse(r *run, in value.Value, _ arguments) (value.Value, error) {
	if s, ok := in.(value.String); ok {
		return value.String(mirror(string(s))), nil
	}
	items, err := r.items(in)
	items = slices.Clone(items)
	slices.Reverse(items)
	return value.List(items), err
}

func flatten(r *run, in value.Value, args arguments) (value.Value, error) {
	items, err := r.items(in)
	if err != nil {
		return nil, err
	}
	levels := workLimit
	if !absent(args.at[0]) {
		if levels, err = needCount(args.at[0], 0); err != nil {
			return nil, err
		}
	}
	return appendFlat(nil, items, levels, Truthy(given(args.at[1], value.Bool(true)))), nil
}

func appendFlat(flat value.List, items []value.Value, levels int, skipNulls bool) value.List {
	for _, item := range items {
		inner, nested := asSequence(item)
		switch {
		case nested && levels > 0:
			flat = appendFlat(flat, inner, levels-1, skipNulls)
		case skipNulls && (is[value.Null](item) || item == value.String("None") || item == value.String("null")):
			// Ansible takes these two words for nulls as well.
		default:
			flat = append(flat, item)
		}
	}
	return flat
}

func zip(r *run, in value.Value, args arguments) (value.Value, error) {
	var columns [][]value.Value
	rows := workLimit
	for _, source := range append([]value.Value{in}, args.at...) {
		column, err := r.items(source)
		if err != nil {
			return nil, err
		}
		columns, rows = append(columns, column), min(rows, len(column))
	}
	zipped := make(value.List, rows)
	for i := range zipped {
		row := make(tuple, len(columns))
		for j, column := range columns {
			row[j] = column[i]
		}
		zipped[i] = row
	}
	return zipped, nil
}

func countOf(_ *run, in value.Value, args arguments) (value.Value, error) {
	s, ok := in.(value.String)
	if !ok {
		// Ansible 2.20 counts 0 in a list that comes from a variable, whatever the list holds.
		return nil, unsupported("counting in "+kindOf(in), "; write | select('eq', x) | length")
	}
	part, err := needString(args.at[0])
	return value.Int(strings.Count(string(s), part)), err
}

func indexOf(r *run, in value.Value, args arguments) (value.Value, error) {
	items, _ := asSequence(in)
	var found value.Value = value.Int(position(items, args.at[0]))
	if s, ok := in.(value.String); ok {
		var err error
		if found, err = locate(strings.Index)(r, string(s), args); err != nil {
			return nil, err
		}
	}
	if found == value.Int(-1) {
		return nil, fmt.Errorf("%s is not in the %s", text.Quote(Text(args.at[0])), in.Kind())
	}
	return found, nil
}
