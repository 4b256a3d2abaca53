package builtin

import (
	"slices"
	"strings"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/value"
)

// comparisonKeys gives what items are compared by: an attribute, in lower case unless case matters.
func comparisonKeys(r *Run, items []value.Value, caseSensitive, attribute value.Value) ([]value.Value, error) {
	keys, err := attributeOfEach(r, items, attribute)
	if err != nil || pyvalue.Truthy(caseSensitive) {
		return keys, err
	}

	keys = slices.Clone(keys)
	for i, key := range keys {
		s, isString := key.(value.String)
		if !isString {
			continue
		}
		lowered, err := pystr.Lower(string(s))
		if err != nil {
			return nil, err
		}
		if lowered != string(s) {
			keys[i] = value.String(lowered)
		}
	}
	return keys, nil
}

type sortRow struct {
	item value.Value
	keys []value.Value
}

func sortItems(r *Run, input value.Value, args arguments) (value.Value, error) {
	reversed, caseSensitive, attribute := args.at(0), args.at(1), args.at(2)
	items, err := r.items(input)
	if err != nil {
		return nil, err
	}
	rows, err := sortRows(r, items, caseSensitive, attribute)
	if err != nil {
		return nil, err
	}

	direction := 1
	if pyvalue.Truthy(reversed) {
		direction = -1
	}
	var firstErr error
	slices.SortStableFunc(rows, func(a, b sortRow) int {
		order, err := pyvalue.CompareItems(a.keys, b.keys)
		if firstErr == nil {
			firstErr = err
		}
		return direction * order
	})
	if firstErr != nil {
		return nil, firstErr
	}

	sorted := make(value.List, len(rows))
	for i, row := range rows {
		sorted[i] = row.item
	}
	return sorted, nil
}

// sortRows gives each item one key for each of the attributes, which commas separate.
func sortRows(r *Run, items []value.Value, caseSensitive, attribute value.Value) ([]sortRow, error) {
	attributes := []value.Value{attribute}
	if names, ok := attribute.(value.String); ok {
		commas := strings.Count(string(names), ",")
		if err := r.Meter.Spend(commas, (len(items)+1)*limit.ItemCost); err != nil {
			return nil, err
		}
		attributes = value.Strings(strings.Split(string(names), ","))
	}

	rows := make([]sortRow, len(items))
	for column, attribute := range attributes {
		keys, err := comparisonKeys(r, items, caseSensitive, attribute)
		if err != nil {
			return nil, err
		}
		if err := pyvalue.WeighAll(&r.Meter, keys); err != nil {
			return nil, err
		}

		for i, item := range items {
			if column == 0 {
				// Most sorts have one attribute, and then a row needs no list of its own.
				rows[i] = sortRow{item: item, keys: keys[i : i+1 : i+1]}
			} else {
				rows[i].keys = append(rows[i].keys, keys[i])
			}
		}
	}
	return rows, nil
}

// extreme makes min or max, given the operator by which one item beats another. Among equals the first wins.
func extreme(beats string) applyFunc {
	return func(r *Run, input value.Value, args arguments) (value.Value, error) {
		items, err := r.items(input)
		if err != nil || len(items) == 0 {
			return args.call.missing, err
		}
		keys, err := comparisonKeys(r, items, args.at(0), args.at(1))
		if err != nil {
			return nil, withoutRescue(err)
		}

		best := 0
		for i := 1; i < len(keys); i++ {
			better, err := pyvalue.Relates(keys[i], beats, keys[best])
			if err != nil {
				return nil, err
			}
			if better {
				best = i
			}
		}
		return items[best], nil
	}
}
