package builtin

import (
	"errors"
	"slices"

	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/value"
)

// Python's sets have no order that one could rely on. These keep the order of first appearance.

// A set holds what can be hashed in a map, and the rest in a list.
type set struct {
	hashed map[pyvalue.HashKey]value.Value
	others []value.Value
}

func setOf(items []value.Value) *set {
	s := &set{}
	// Of equal items, the first is the one that stays.
	for _, item := range slices.Backward(items) {
		s.add(item)
	}
	return s
}

func (s *set) add(v value.Value) {
	key, ok := pyvalue.Hash(v)
	if !ok {
		s.others = append(s.others, v)
		return
	}

	if s.hashed == nil {
		s.hashed = map[pyvalue.HashKey]value.Value{}
	}
	s.hashed[key] = v
}

// find returns the member that equals v, or nil.
func (s *set) find(r *Run, v value.Value) (value.Value, error) {
	if key, ok := pyvalue.Hash(v); ok {
		return s.hashed[key], nil
	}

	for _, other := range s.others {
		if err := pyvalue.Weigh(&r.Meter, v); err != nil {
			return nil, err
		}
		if err := r.Meter.Spend(1, 1); err != nil {
			return nil, err
		}
		if pyvalue.Equal(v, other) {
			return other, nil
		}
	}
	return nil, nil
}

func isHashable(v value.Value) bool {
	_, ok := pyvalue.Hash(v)
	return ok
}

func allHashable(items []value.Value) bool {
	return !slices.ContainsFunc(items, func(item value.Value) bool { return !isHashable(item) })
}

// distinct keeps the first item for each key.
func distinct(r *Run, items, keys []value.Value) (value.Value, error) {
	var seen set
	kept := make(value.List, 0, len(items))
	for i, key := range keys {
		found, err := seen.find(r, key)
		if err != nil {
			return nil, err
		}
		if found == nil {
			seen.add(key)
			kept = append(kept, items[i])
		}
	}
	return kept, nil
}

func unique(r *Run, input value.Value, args arguments) (value.Value, error) {
	caseSensitive, attribute := args.at(0), args.at(1)
	items, err := r.items(input)
	if err != nil {
		return nil, err
	}
	keys, err := comparisonKeys(r, items, caseSensitive, attribute)
	if err != nil {
		return nil, withoutRescue(err)
	}

	if !allHashable(keys) {
		if caseSensitive == value.Bool(false) || !pyvalue.Absent(attribute) {
			return nil, pyvalue.ErrUnhashable
		}
		// Ansible then falls back to plain equality, in which case matters.
		keys = items
	}
	return distinct(r, items, keys)
}

// setOperands lists both sides of a set operation. If either holds a list or a map, Ansible works
// on the operands themselves, and only for two lists does that mean the same.
func setOperands(r *Run, a, b value.Value) (left, right []value.Value, err error) {
	left, err = r.items(a)
	if err != nil {
		return nil, nil, err
	}
	right, err = r.items(b)
	if err != nil {
		return nil, nil, err
	}

	bothLists := pyvalue.Is[value.List](a) && pyvalue.Is[value.List](b)
	if bothLists || (allHashable(left) && allHashable(right)) {
		return left, right, nil
	}
	return nil, nil, pyvalue.ErrUnhashable
}

func union(r *Run, input value.Value, args arguments) (value.Value, error) {
	left, right, err := setOperands(r, input, args.at(0))
	if err != nil {
		return nil, err
	}

	both := slices.Concat(left, right)
	return distinct(r, both, both)
}

func intersect(r *Run, input value.Value, args arguments) (value.Value, error) {
	left, right, err := setOperands(r, input, args.at(0))
	if err != nil {
		return nil, err
	}

	others := setOf(right)
	var kept []value.Value
	for _, item := range left {
		found, err := others.find(r, item)
		if err != nil {
			return nil, err
		}
		if found == nil {
			continue
		}
		if isHashable(item) && pyvalue.Text(found) != pyvalue.Text(item) {
			return nil, errors.New("equal items differ in type, and ansible may keep either; convert them to one type")
		}
		kept = append(kept, item)
	}
	return distinct(r, kept, kept)
}

func difference(r *Run, input value.Value, args arguments) (value.Value, error) {
	left, right, err := setOperands(r, input, args.at(0))
	if err != nil {
		return nil, err
	}

	others := setOf(right)
	var kept []value.Value
	for _, item := range left {
		found, err := others.find(r, item)
		if err != nil {
			return nil, err
		}
		if found == nil {
			kept = append(kept, item)
		}
	}
	return distinct(r, kept, kept)
}

func subset(r *Run, input value.Value, args arguments) (value.Value, error) {
	return isWithin(r, input, args.at(0))
}

func superset(r *Run, input value.Value, args arguments) (value.Value, error) {
	return isWithin(r, args.at(0), input)
}

func isWithin(r *Run, part, whole value.Value) (value.Value, error) {
	left, right, err := setOperands(r, part, whole)
	if err != nil {
		return nil, err
	}
	if !allHashable(left) || !allHashable(right) {
		return nil, pyvalue.ErrUnhashable
	}

	members := setOf(right)
	for _, item := range left {
		found, err := members.find(r, item)
		if found == nil {
			return value.Bool(false), err
		}
	}
	return value.Bool(true), nil
}
