package builtin

import (
	"errors"
	"fmt"
	"slices"

	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

func onMap(list func(value.Map) value.List) applyFunc {
	return func(_ *Run, input value.Value, _ arguments) (value.Value, error) {
		entries, _ := input.(value.Map)
		return list(entries), nil
	}
}

func valuesOf(entries value.Map) value.List {
	values := make(value.List, len(entries))
	for i, entry := range entries {
		values[i] = entry.Value
	}
	return values
}

func pairsOf(entries value.Map) value.List {
	pairs := make(value.List, len(entries))
	for i, entry := range entries {
		pairs[i] = pyvalue.Tuple{value.String(entry.Key), entry.Value}
	}
	return pairs
}

func get(r *Run, input value.Value, args arguments) (value.Value, error) {
	entries, _ := input.(value.Map)
	key := args.at(0)
	if err := r.Meter.Spend(len(entries), 1); err != nil {
		return nil, err
	}
	if err := pyvalue.Weigh(&r.Meter, key); err != nil {
		return nil, withoutRescue(err)
	}

	found, err := pyvalue.Get(entries, key)
	if found == nil {
		return args.or(1, value.Null{}), err
	}
	return found, nil
}

func dict(r *Run, _ value.Value, args arguments) (value.Value, error) {
	if _, shadowed := r.Scope.Lookup("dict"); shadowed {
		return nil, errors.New("a variable of that name hides the function; rename it")
	}

	source := args.or(0, value.Map{})
	entries, isMap := source.(value.Map)
	if !isMap {
		var err error
		entries, err = mapOfRows(r, source, func(row value.Value) ([]value.Value, error) { return asPair(r, row) })
		if err != nil {
			return nil, err
		}
	}

	entries = slices.Clone(entries)
	for _, entry := range args.keywords() {
		entries.Set(entry.Key, entry.Value)
	}
	return entries, nil
}

func asPair(r *Run, row value.Value) ([]value.Value, error) {
	pair, err := r.items(row)
	if err != nil {
		return nil, err
	}
	if len(pair) != 2 {
		return nil, fmt.Errorf("expected a key and a value, got %s", text.Count(len(pair), "item"))
	}
	return pair, nil
}

// mapOfRows makes a map of a list, given how to take a key and a value from one of its rows.
func mapOfRows(r *Run, source value.Value, pairOf func(value.Value) ([]value.Value, error)) (value.Map, error) {
	rows, ok := pyvalue.AsSequence(source)
	if !ok {
		return nil, pyvalue.WrongKind("a list", source)
	}
	if err := r.Meter.SpendOnMap(len(rows)); err != nil {
		return nil, err
	}

	pairs := make([]value.Value, 0, 2*len(rows))
	for _, row := range rows {
		pair, err := pairOf(row)
		if err != nil {
			return nil, err
		}
		pairs = append(pairs, pair...)
	}
	return pyvalue.MapOf(pairs)
}

func dictToItems(_ *Run, input value.Value, args arguments) (value.Value, error) {
	entries, ok := input.(value.Map)
	if !ok {
		return nil, pyvalue.WrongKind("a map", input)
	}
	keyName, err := pyvalue.NeedKey(args.or(0, value.String("key")))
	if err != nil {
		return nil, err
	}
	valueName, err := pyvalue.NeedKey(args.or(1, value.String("value")))
	if err != nil {
		return nil, err
	}

	rows := make(value.List, len(entries))
	for i, entry := range entries {
		// The two names may be the same.
		row := make(value.Map, 0, 2)
		row.Set(keyName, value.String(entry.Key))
		row.Set(valueName, entry.Value)
		rows[i] = row
	}
	return rows, nil
}

func itemsToDict(r *Run, input value.Value, args arguments) (value.Value, error) {
	fields := []value.Value{args.or(0, value.String("key")), args.or(1, value.String("value"))}

	return mapOfRows(r, input, func(row value.Value) ([]value.Value, error) {
		pair := make([]value.Value, len(fields))
		for i, field := range fields {
			found, err := pyvalue.Item(&r.Meter, row, field, args.call.missing)
			if err != nil {
				return nil, err
			}
			if pyvalue.Is[*pyvalue.Marker](found) {
				return nil, fmt.Errorf("an item has no %s; key_name and value_name choose the fields",
					text.Quote(pyvalue.Text(field)))
			}
			pair[i] = found
		}
		return pair, nil
	})
}
