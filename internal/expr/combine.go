package expr

import (
	"fmt"
	"slices"

	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

type merger struct {
	run       *run
	recursive bool
	listMerge string
}

func combine(r *run, in value.Value, args arguments) (value.Value, error) {
	m := merger{r, Truthy(args.at[0]), Text(given(args.at[1], value.String("replace")))}
	if known := []string{"replace", "keep", "append", "prepend", "append_rp", "prepend_rp"}; !slices.Contains(known, m.listMerge) {
		return nil, fmt.Errorf("list_merge is %s; use %s", text.Quote(m.listMerge), text.Or(known))
	}
	result := value.Map{}
	// Ansible merges from the last, which shows when the values under one key differ in kind.
	for _, term := range slices.Backward(appendFlat(nil, append([]value.Value{in}, args.further()...), 1, true)) {
		entries, ok := term.(value.Map)
		if !ok {
			return nil, wrongKind("a map", term)
		}
		var err error
		if result, err = m.maps(entries, result); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func (m merger) maps(low, high value.Map) (value.Map, error) {
	if err := m.run.spendOnMap(len(low) + len(high)); err != nil {
		return nil, err
	}
	// Equal maps are not merged at all, so their lists do not double.
	if equal(low, high) {
		return high, nil
	}
	merged := slices.Clone(low)
	for _, entry := range high {
		old, _ := low.Get(entry.Key)
		v, err := m.values(old, entry.Value)
		if err != nil {
			return nil, err
		}
		merged.Set(entry.Key, v)
	}
	return merged, nil
}

func (m merger) values(low, high value.Value) (value.Value, error) {
	switch low := low.(type) {
	case value.Map:
		if high, ok := high.(value.Map); ok && m.recursive {
			return m.maps(low, high)
		}
	case value.List:
		if high, ok := high.(value.List); ok {
			return m.lists(low, high)
		}
	}
	return high, nil
}

func (m merger) lists(low, high value.List) (value.Value, error) {
	switch m.listMerge {
	case "replace":
		return high, nil
	case "keep":
		return low, nil
	case "append_rp", "prepend_rp":
		var kept value.List
		for _, item := range low {
			if err := m.run.weighAll(high); err != nil {
				return nil, err
			}
			if position(high, item) < 0 {
				kept = append(kept, item)
			}
		}
		low = kept
	}
	if err := m.run.spend(len(low)+len(high), itemCost); err != nil {
		return nil, err
	}
	if m.listMerge == "append" || m.listMerge == "append_rp" {
		return slices.Concat(low, high), nil
	}
	return slices.Concat(high, low), nil
}
