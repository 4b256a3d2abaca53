package builtin

import (
	"fmt"
	"slices"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

var listMerges = []string{"replace", "keep", "append", "prepend", "append_rp", "prepend_rp"}

// A merger lays a value of high priority over one of low priority.
type merger struct {
	meter     *limit.Meter
	recursive bool
	listMerge string
}

func combine(r *Run, input value.Value, args arguments) (value.Value, error) {
	m := merger{
		meter:     &r.Meter,
		recursive: pyvalue.Truthy(args.at(0)),
		listMerge: pyvalue.Text(args.or(1, value.String("replace"))),
	}
	if !slices.Contains(listMerges, m.listMerge) {
		return nil, fmt.Errorf("list_merge is %s; use %s", text.Quote(m.listMerge), text.Or(listMerges))
	}
	terms := appendFlat(nil, append([]value.Value{input}, args.further()...), 1, true)

	// Ansible merges from the last, which shows when the values under one key differ in kind.
	result := value.Map{}
	for _, term := range slices.Backward(terms) {
		entries, ok := term.(value.Map)
		if !ok {
			return nil, pyvalue.WrongKind("a map", term)
		}
		merged, err := m.mergeMaps(entries, result)
		if err != nil {
			return nil, err
		}
		result = merged
	}
	return result, nil
}

func (m merger) mergeMaps(low, high value.Map) (value.Map, error) {
	if err := m.meter.SpendOnMap(len(low) + len(high)); err != nil {
		return nil, err
	}
	// Equal maps are not merged at all, so their lists do not double.
	if pyvalue.Equal(low, high) {
		return high, nil
	}

	merged := slices.Clone(low)
	for _, entry := range high {
		old, _ := low.Get(entry.Key)
		v, err := m.mergeValues(old, entry.Value)
		if err != nil {
			return nil, err
		}
		merged.Set(entry.Key, v)
	}
	return merged, nil
}

func (m merger) mergeValues(low, high value.Value) (value.Value, error) {
	switch low := low.(type) {
	case value.Map:
		if high, ok := high.(value.Map); ok && m.recursive {
			return m.mergeMaps(low, high)
		}
	case value.List:
		if high, ok := high.(value.List); ok {
			return m.mergeLists(low, high)
		}
	}
	return high, nil
}

func (m merger) mergeLists(low, high value.List) (value.Value, error) {
	switch m.listMerge {
	case "replace":
		return high, nil
	case "keep":
		return low, nil
	case "append_rp", "prepend_rp":
		kept, err := m.removePresent(low, high)
		if err != nil {
			return nil, err
		}
		low = kept
	}

	if err := m.meter.SpendOnItems(len(low) + len(high)); err != nil {
		return nil, err
	}
	if m.listMerge == "append" || m.listMerge == "append_rp" {
		return slices.Concat(low, high), nil
	}
	return slices.Concat(high, low), nil
}

// removePresent returns the items of low that high lacks.
func (m merger) removePresent(low, high value.List) (value.List, error) {
	var kept value.List
	for _, item := range low {
		if err := pyvalue.WeighAll(m.meter, high); err != nil {
			return nil, err
		}
		if pyvalue.Index(high, item) < 0 {
			kept = append(kept, item)
		}
	}
	return kept, nil
}
