package builtin

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

func length(r *Run, input value.Value, _ arguments) (value.Value, error) {
	switch input := input.(type) {
	case value.String:
		return value.Int(utf8.RuneCountInString(string(input))), r.Meter.Spend(len(input), 1)
	case value.Map:
		return value.Int(len(input)), nil
	}

	items, err := r.items(input)
	return value.Int(len(items)), err
}

func first(r *Run, input value.Value, args arguments) (value.Value, error) {
	items, err := r.items(input)
	if err != nil || len(items) == 0 {
		return args.call.missing, err
	}
	return items[0], nil
}

func last(r *Run, input value.Value, args arguments) (value.Value, error) {
	items, err := r.items(input)
	if err != nil || len(items) == 0 {
		return args.call.missing, err
	}
	return items[len(items)-1], nil
}

func toList(r *Run, input value.Value, _ arguments) (value.Value, error) {
	items, err := r.items(input)
	return value.List(items), err
}

func reverse(r *Run, input value.Value, _ arguments) (value.Value, error) {
	if s, ok := input.(value.String); ok {
		return value.String(pystr.Reverse(string(s))), nil
	}

	items, err := r.items(input)
	if err != nil {
		return nil, err
	}
	reversed := slices.Clone(items)
	slices.Reverse(reversed)
	return value.List(reversed), nil
}

func flatten(r *Run, input value.Value, args arguments) (value.Value, error) {
	items, err := r.items(input)
	if err != nil {
		return nil, err
	}

	levels := math.MaxInt
	if !pyvalue.Absent(args.at(0)) {
		levels, err = pyvalue.NeedCount(args.at(0), 0)
		if err != nil {
			return nil, err
		}
	}
	skipNulls := pyvalue.Truthy(args.or(1, value.Bool(true)))
	return appendFlat(nil, items, levels, skipNulls), nil
}

func appendFlat(flat value.List, items []value.Value, levels int, skipNulls bool) value.List {
	for _, item := range items {
		if skipNulls && isNullWord(item) {
			continue
		}

		inner, nested := pyvalue.AsSequence(item)
		if nested && levels > 0 {
			flat = appendFlat(flat, inner, levels-1, skipNulls)
		} else {
			flat = append(flat, item)
		}
	}
	return flat
}

// isNullWord is true of none, and of the two words that Ansible's flatten takes for it.
func isNullWord(v value.Value) bool {
	return v == value.Null{} || v == value.String("None") || v == value.String("null")
}

func zip(r *Run, input value.Value, args arguments) (value.Value, error) {
	var columns [][]value.Value
	rows := math.MaxInt
	for _, source := range append([]value.Value{input}, args.further()...) {
		column, err := r.items(source)
		if err != nil {
			return nil, err
		}
		columns = append(columns, column)
		rows = min(rows, len(column))
	}

	zipped := make(value.List, rows)
	for i := range zipped {
		row := make(pyvalue.Tuple, len(columns))
		for j, column := range columns {
			row[j] = column[i]
		}
		zipped[i] = row
	}
	return zipped, nil
}

func countOf(_ *Run, input value.Value, args arguments) (value.Value, error) {
	s, ok := input.(value.String)
	if !ok {
		// Ansible 2.20 counts 0 in a list that comes from a variable, whatever the list holds.
		return nil, limit.Unsupported("counting in "+pyvalue.KindOf(input), "; write | select('eq', x) | length")
	}

	part, err := pyvalue.NeedString(args.at(0))
	return value.Int(strings.Count(string(s), part)), err
}

func indexOf(_ *Run, input value.Value, args arguments) (value.Value, error) {
	wanted := args.at(0)

	var position int
	if s, ok := input.(value.String); ok {
		part, err := pyvalue.NeedString(wanted)
		if err != nil {
			return nil, err
		}
		position = pystr.Find(string(s), part)
	} else {
		items, _ := pyvalue.AsSequence(input)
		position = pyvalue.Index(items, wanted)
	}

	if position < 0 {
		return nil, fmt.Errorf("%s is not in the %s", text.Quote(pyvalue.Text(wanted)), input.Kind())
	}
	return value.Int(position), nil
}
