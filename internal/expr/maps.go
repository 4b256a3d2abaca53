package expr

import (
	"errors"
	"fmt"
	"slices"

	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

func needKey(v value.Value) (string, error) {
	switch v := v.(type) {
	case value.String:
		return string(v), nil
	case *marker:
		return "", v
	}
	return "", unsupported(kindOf(v)+" as the key of a map", "; make it a string")
}

// mapOf makes a map of keys and values in turn.
func mapOf(pairs []value.Value) (value.Map, error) {
	entries := make(value.Map, 0, len(pairs)/2)
	for i := 0; i+1 < len(pairs); i += 2 {
		key, err := needKey(pairs[i])
		if err != nil {
			return nil, err
		}
		entries.Set(key, pairs[i+1])
	}
	return entries, nil
}

// entryOf returns the value under key, or nil.
func entryOf(entries value.Map, key value.Value) (value.Value, error) {
	if name, ok := key.(value.String); ok {
		found, _ := entries.Get(string(name))
		return found, nil
	}
	if _, ok := hash(key); !ok {
		return nil, errUnhashable
	}
	return nil, nil
}

func onMap(list func(value.Map) value.List) applyFunc {
	return func(_ *run, in value.Value, _ arguments) (value.Value, error) {
		entries, _ := in.(value.Map)
		return list(entries), nil
	}
}

func get(r *run, in value.Value, args arguments) (value.Value, error) {
	entries, _ := in.(value.Map)
	r.left -= len(entries)
	if err := r.weigh(args.at[0]); err != nil {
		return nil, beyondRescue(err)
	}
	found, err := entryOf(entries, args.at[0])
	return given(found, given(args.at[1], value.Null{})), err
}

func eachEntry(entries value.Map, pick func(value.Entry) value.Value) value.List {
	list := make(value.List, len(entries))
	for i, entry := range entries {
		list[i] = pick(entry)
	}
	return list
}

func keysOf(entries value.Map) value.List {
	return eachEntry(entries, func(e value.Entry) value.Value { return value.String(e.Key) })
}

func valuesOf(entries value.Map) value.List {
	return eachEntry(entries, func(e value.Entry) value.Value { return e.Value })
}

func pairsOf(entries value.Map) value.List {
	return eachEntry(entries, func(e value.Entry) value.Value { return tuple{value.String(e.Key), e.Value} })
}

func dictFunction() builtin { return builtin{params: "source? / **", apply: dict} }

func dict(r *run, _ value.Value, args arguments) (value.Value, error) {
	if _, shadowed := r.scope.Lookup("dict"); shadowed {
		return nil, errors.New("a variable of that name hides the function; rename it")
	}
	source := given(args.at[0], value.Map{})
	entries, ok := source.(value.Map)
	if !ok {
		var err error
		if entries, err = r.mapOfRows(source, r.pairOf); err != nil {
			return nil, err
		}
	}
	entries = slices.Clone(entries)
	for _, entry := range args.keywords() {
		entries.Set(entry.Key, entry.Value)
	}
	return entries, nil
}

func (r *run) pairOf(row value.Value) ([]value.Value, error) {
	pair, err := r.items(row)
	if err == nil && len(pair) != 2 {
		err = fmt.Errorf("expected a key and a value, got %s", text.Count(len(pair), "item"))
	}
	return pair, err
}

func (r *run) mapOfRows(source value.Value, pairOf func(row value.Value) ([]value.Value, error)) (value.Map, error) {
	rows, ok := asSequence(source)
	if !ok {
		return nil, wrongKind("a list", source)
	}
	if err := r.spendOnMap(len(rows)); err != nil {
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
	return mapOf(pairs)
}

func fieldNames(args arguments) (keyName, valueName string, err error) {
	if keyName, err = needKey(given(args.at[0], value.String("key"))); err != nil {
		return "", "", err
	}
	valueName, err = needKey(given(args.at[1], value.String("value")))
	return keyName, valueName, err
}

func dictToItems(_ *run, in value.Value, args arguments) (value.Value, error) {
	entries, ok := in.(value.Map)
	if !ok {
		return nil, wrongKind("a map", in)
	}
	keyName, valueName, err := fieldNames(args)
	return eachEntry(entries, func(e value.Entry) value.Value {
		row := append(make(value.Map, 0, 2), value.Entry{Key: keyName, Value: value.String(e.Key)})
		row.Set(valueName, e.Value)
		return row
	}), err
}

func itemsToDict(r *run, in value.Value, args arguments) (value.Value, error) {
	fields := []value.Value{given(args.at[0], value.String("key")), given(args.at[1], value.String("value"))}
	return r.mapOfRows(in, func(row value.Value) ([]value.Value, error) {
		pair := make([]value.Value, len(fields))
		for i, field := range fields {
			found, err := r.item(row, field, args.call.missing)
			if err != nil {
				return nil, err
			}
			if is[*marker](found) {
				return nil, fmt.Errorf("an item has no %s; key_name and value_name choose the fields", text.Quote(Text(field)))
			}
			pair[i] = found
		}
		return pair, nil
	})
}
