package expr

import (
	"slices"
	"strings"

	"scw-inventory/internal/value"
)

// keysFor gives what items are compared by: an attribute, in lower case unless case matters.
func (r *run) keysFor(items []value.Value, caseSensitive, attribute value.Value) ([]value.Value, error) {
	keys, err := r.pluck(items, attribute)
	if err != nil || Truthy(caseSensitive) {
		return keys, err
	}
	keys = slices.Clone(keys)
	for i, key := range keys {
		if s, ok := key.(value.String); ok {
			lowered, err := lower(string(s))
			if err != nil {
				return nil, err
			}
			if lowered != string(s) {
				keys[i] = value.String(lowered)
			}
		}
	}
	return keys, nil
}

type sortRow struct {
	item value.Value
	keys []value.Value
}

func sortItems(r *run, in value.Value, args arguments) (value.Value, error) {
	items, err := r.items(in)
	if err != nil {
		return nil, err
	}
	rows, err := r.sortRows(items, args.at[1], args.at[2])
	if err != nil {
		return nil, err
	}
	direction := 1
	if Truthy(args.at[0]) {
		direction = -1
	}
	slices.SortStableFunc(rows, func(a, b sortRow) int {
		order, failure := compareItems(a.keys, b.keys)
		if err == nil {
			err = failure
		}
		return direction * order
	})
	sorted := make(value.List, len(rows))
	for i, row := range rows {
		sorted[i] = row.item
	}
	return sorted, err
}

// sortRows gives each item one key for each of the attributes, which commas separate.
func (r *run) sortRows(items []value.Value, caseSensitive, attribute value.Value) ([]sortRow, error) {
	attributes := []value.Value{attribute}
	if names, ok := attribute.(value.String); ok {
		if err := r.spend(strings.Count(string(names), ","), (len(items)+1)*itemCost); err != nil {
			return nil, err
		}
		attributes = value.Strings(strings.Split(string(names), ","))
	}
	rows := make([]sortRow, len(items))
	for column, attribute := range attributes {
		keys, err := r.keysFor(items, caseSensitive, attribute)
		if err != nil {
			return nil, err
		}
		if err := r.weighAll(keys); err != nil {
			return nil, err
		}
		for i, item := range items {
			if column == 0 {
				rows[i] = sortRow{item, keys[i : i+1 : i+1]}
			} else {
				rows[i].keys = append(rows[i].keys, keys[i])
			}
		}
	}
	return rows, nil
}

// extreme makes min or max. Among equals the first wins.
func extreme(beats string) applyFunc {
	return func(r *run, in value.Value, args arguments) (value.Value, error) {
		items, err := r.items(in)
		if len(items) == 0 {
			return args.call.missing, err
		}
		keys, err := r.keysFor(items, args.at[0], args.at[1])
		if err != nil {
			return nil, beyondRescue(err)
		}
		best := 0
		for i := 1; i < len(keys); i++ {
			better, err := relates(keys[i], beats, keys[best])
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
