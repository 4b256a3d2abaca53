package expr

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"scw-inventory/internal/value"
)

// Python's sets have no order that one could rely on. These keep the order of first appearance.

var errUnhashable = errors.New("lists and maps cannot be members of a set or keys of a map")

// A hashKey is the same for values that are equal, such as 1, 1.0 and true.
type hashKey struct {
	kind byte
	text string
}

func hash(v value.Value) (key hashKey, ok bool) {
	switch v := v.(type) {
	case value.String:
		return hashKey{'s', string(v)}, true
	case value.Null:
		return hashKey{}, true
	case value.Float:
		if whole, err := truncate(float64(v)); err == nil && value.Float(whole) == v {
			return hash(value.Int(whole))
		}
		return hashKey{'f', floatText(float64(v))}, true
	case tuple:
		var parts strings.Builder
		for _, item := range v {
			part, ok := hash(item)
			if !ok {
				return key, false
			}
			fmt.Fprintf(&parts, "%c%d:%s", part.kind, len(part.text), part.text)
		}
		return hashKey{'t', parts.String()}, true
	}
	n, ok := asInt(v)
	return hashKey{'i', strconv.FormatInt(n, 10)}, ok
}

func hashable(items []value.Value) bool {
	return !slices.ContainsFunc(items, func(item value.Value) bool {
		_, ok := hash(item)
		return !ok
	})
}

// A set holds what can be hashed in a map, and the rest in a list.
type set struct {
	hashed map[hashKey]value.Value
	others []value.Value
}

// find returns the member that equals v, or nil.
func (s *set) find(r *run, v value.Value) (value.Value, error) {
	if key, ok := hash(v); ok {
		return s.hashed[key], nil
	}
	for _, other := range s.others {
		if err := r.weigh(v); err != nil {
			return nil, err
		}
		if err := r.spend(1, 1); err != nil || equal(v, other) {
			return other, err
		}
	}
	return nil, nil
}

func (s *set) add(v value.Value) {
	key, ok := hash(v)
	if !ok {
		s.others = append(s.others, v)
		return
	}
	if s.hashed == nil {
		s.hashed = map[hashKey]value.Value{}
	}
	s.hashed[key] = v
}

func setOf(items []value.Value) *set {
	s := &set{}
	// Of equal items, the first is the one that stays.
	for _, item := range slices.Backward(items) {
		s.add(item)
	}
	return s
}

// distinct keeps the first item for each key.
func (r *run) distinct(items, keys []value.Value) (value.Value, error) {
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

func unique(r *run, in value.Value, args arguments) (value.Value, error) {
	items, err := r.items(in)
	if err != nil {
		return nil, err
	}
	caseSensitive, attribute := args.at[0], args.at[1]
	keys, err := r.keysFor(items, caseSensitive, attribute)
	if err != nil {
		return nil, beyondRescue(err)
	}
	if !hashable(keys) {
		if caseSensitive == value.Bool(false) || !absent(attribute) {
			return nil, errUnhashable
		}
		// Ansible then falls back to plain equality, in which case matters.
		keys = items
	}
	return r.distinct(items, keys)
}

// operands lists both sides of a set operation. If either holds a list or a map, Ansible works
// on the operands themselves, and only for two lists does that mean the same.
func (r *run) operands(a, b value.Value) (left, right []value.Value, err error) {
	if left, err = r.items(a); err != nil {
		return nil, nil, err
	}
	if right, err = r.items(b); err != nil {
		return nil, nil, err
	}
	if is[value.List](a) && is[value.List](b) || hashable(left) && hashable(right) {
		return left, right, nil
	}
	return nil, nil, errUnhashable
}

func union(r *run, in value.Value, args arguments) (value.Value, error) {
	left, right, err := r.operands(in, args.at[0])
	if err != nil {
		return nil, err
	}
	both := slices.Concat(left, right)
	return r.distinct(both, both)
}

// common makes intersect, which wants the items that the argument also has, or difference.
func common(wanted bool) applyFunc {
	return func(r *run, in value.Value, args arguments) (value.Value, error) {
		left, right, err := r.operands(in, args.at[0])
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
			if (found != nil) == wanted {
				kept = append(kept, item)
			}
			if _, hashed := hash(item); wanted && found != nil && hashed && Text(found) != Text(item) {
				return nil, errors.New("equal items differ in type, and ansible may keep either; convert them to one type")
			}
		}
		return r.distinct(kept, kept)
	}
}

func subset(r *run, in value.Value, args arguments) (value.Value, error) {
	return r.within(in, args.at[0])
}

func superset(r *run, in value.Value, args arguments) (value.Value, error) {
	return r.within(args.at[0], in)
}

func (r *run) within(part, whole value.Value) (value.Value, error) {
	left, right, err := r.operands(part, whole)
	if err != nil {
		return nil, err
	}
	if !hashable(left) || !hashable(right) {
		return nil, errUnhashable
	}
	members := setOf(right)
	for _, item := range left {
		if found, err := members.find(r, item); found == nil {
			return value.Bool(false), err
		}
	}
	return value.Bool(true), nil
}
