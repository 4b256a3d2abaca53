package expr

import (
	"fmt"
	"strings"

	"scw-inventory/internal/value"
)

// A tuple prints, compares and formats unlike a list, so it stays apart until the result is made.
type tuple []value.Value

func (tuple) Kind() string { return "tuple" }

// Truthy is Python's bool().
func Truthy(v value.Value) bool {
	switch v := v.(type) {
	case value.Bool:
		return bool(v)
	case value.Int:
		return v != 0
	case value.Float:
		return v != 0
	case value.String:
		return v != ""
	case value.List:
		return len(v) > 0
	case tuple:
		return len(v) > 0
	case value.Map:
		return len(v) > 0
	}
	return false
}

// plain copies v with lists in place of tuples.
func plain(v value.Value) value.Value {
	if items, ok := asSequence(v); ok {
		list := make(value.List, len(items))
		for i, item := range items {
			list[i] = plain(item)
		}
		return list
	}
	if entries, ok := v.(value.Map); ok {
		copied := make(value.Map, len(entries))
		for i, entry := range entries {
			copied[i] = value.Entry{Key: entry.Key, Value: plain(entry.Value)}
		}
		return copied
	}
	return v
}

func is[T value.Value](v value.Value) bool {
	_, ok := v.(T)
	return ok
}

// absent is true of none and of an optional argument that was left out.
func absent(v value.Value) bool { return v == nil || is[value.Null](v) }

// given is v, or fallback for an optional argument that was left out.
func given(v, fallback value.Value) value.Value {
	if v == nil {
		return fallback
	}
	return v
}

func asSequence(v value.Value) ([]value.Value, bool) {
	switch v := v.(type) {
	case value.List:
		return v, true
	case tuple:
		return v, true
	}
	return nil, false
}

// sequenceLike makes items a tuple if model is one, and else a list.
func sequenceLike(model value.Value, items []value.Value) value.Value {
	if is[tuple](model) {
		return tuple(items)
	}
	return value.List(items)
}

// asInt counts a boolean as 0 or 1, as Python does.
func asInt(v value.Value) (int64, bool) {
	switch v := v.(type) {
	case value.Int:
		return int64(v), true
	case value.Bool:
		if v {
			return 1, true
		}
		return 0, true
	}
	return 0, false
}

func asFloat(v value.Value) (float64, bool) {
	if f, ok := v.(value.Float); ok {
		return float64(f), true
	}
	n, ok := asInt(v)
	return float64(n), ok
}

func needString(v value.Value) (string, error) {
	s, ok := v.(value.String)
	if !ok {
		return "", wrongKind("a string", v)
	}
	return string(s), nil
}

// needCount reads an optional count or position. It is clamped far beyond any length, so that
// it fits an int and sums of it cannot overflow.
func needCount(v value.Value, fallback int) (int, error) {
	const far = 1 << 29
	if v == nil {
		return fallback, nil
	}
	n, ok := asInt(v)
	if !ok {
		return 0, wrongKind("an integer", v)
	}
	return int(min(max(n, -far), far)), nil
}

func wrongKind(wanted string, got value.Value) error {
	return fmt.Errorf("expected %s, got %s", wanted, kindOf(got))
}

func kindOf(v value.Value) string {
	switch kind := v.Kind(); {
	case is[value.Null](v):
		return kind
	case strings.ContainsAny(kind[:1], "aeiou"):
		return "an " + kind
	default:
		return "a " + kind
	}
}

// items is what a loop over v sees. The caller must not change the slice.
func (r *run) items(v value.Value) ([]value.Value, error) {
	switch v := v.(type) {
	case value.List:
		return v, nil
	case tuple:
		return v, nil
	case value.Map:
		return keysOf(v), r.spend(len(v), itemCost)
	case value.String:
		if err := r.spend(len(v), itemCost); err != nil {
			return nil, err
		}
		return value.Strings(strings.Split(string(v), "")), nil
	}
	return nil, wrongKind("a list, a map or a string", v)
}
