// Package pyvalue gives values the meaning that they have in Python: truth, equality, order,
// arithmetic, indexing and printing. It adds two kinds that never leave an evaluation, Tuple and Marker.
package pyvalue

import (
	"fmt"
	"strings"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/value"
)

// A Tuple prints, compares and formats unlike a list, so it stays apart until the result is made.
type Tuple []value.Value

// Kind names the type in a message.
func (Tuple) Kind() string { return "tuple" }

// Is tells whether v has the type T.
func Is[T value.Value](v value.Value) bool {
	_, ok := v.(T)
	return ok
}

// Truthy is bool().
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
	case Tuple:
		return len(v) > 0
	case value.Map:
		return len(v) > 0
	}
	return false
}

// Absent is true of none, and of nil, which stands for an optional argument that was left out.
func Absent(v value.Value) bool { return v == nil || Is[value.Null](v) }

// AsSequence returns the items of a list or a tuple.
func AsSequence(v value.Value) ([]value.Value, bool) {
	switch v := v.(type) {
	case value.List:
		return v, true
	case Tuple:
		return v, true
	}
	return nil, false
}

// sequenceLike makes items a tuple if model is one, and else a list.
func sequenceLike(model value.Value, items []value.Value) value.Value {
	if Is[Tuple](model) {
		return Tuple(items)
	}
	return value.List(items)
}

// AsInt reads an integer. It counts a boolean as 0 or 1, as Python does.
func AsInt(v value.Value) (int64, bool) {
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

// AsFloat reads any number.
func AsFloat(v value.Value) (float64, bool) {
	if f, ok := v.(value.Float); ok {
		return float64(f), true
	}
	n, ok := AsInt(v)
	return float64(n), ok
}

// IsNumber is true of integers, floats and booleans.
func IsNumber(v value.Value) bool {
	_, ok := AsFloat(v)
	return ok
}

// NeedString reads a value that must be a string.
func NeedString(v value.Value) (string, error) {
	s, ok := v.(value.String)
	if !ok {
		return "", WrongKind("a string", v)
	}
	return string(s), nil
}

// NeedCount reads a count or a position, or gives fallback for nil. The result is clamped far beyond
// any length, so that it fits an int and sums of it cannot overflow.
func NeedCount(v value.Value, fallback int) (int, error) {
	const far = 1 << 29
	if v == nil {
		return fallback, nil
	}

	n, ok := AsInt(v)
	if !ok {
		return 0, WrongKind("an integer", v)
	}
	return int(min(max(n, -far), far)), nil
}

// WrongKind is the error for a value of another type than the one wanted.
func WrongKind(wanted string, got value.Value) error {
	return fmt.Errorf("expected %s, got %s", wanted, KindOf(got))
}

// KindOf is "a string", "an integer" or "none".
func KindOf(v value.Value) string {
	kind := v.Kind()
	switch {
	case Is[value.Null](v):
		return kind
	case strings.ContainsAny(kind[:1], "aeiou"):
		return "an " + kind
	}
	return "a " + kind
}

// Items is what a loop over v sees. The caller must not change the slice.
func Items(meter *limit.Meter, v value.Value) ([]value.Value, error) {
	switch v := v.(type) {
	case value.List:
		return v, nil
	case Tuple:
		return v, nil
	case value.Map:
		return Keys(v), meter.SpendOnItems(len(v))
	case value.String:
		if err := meter.SpendOnItems(len(v)); err != nil {
			return nil, err
		}
		return value.Strings(strings.Split(string(v), "")), nil
	}
	return nil, WrongKind("a list, a map or a string", v)
}

// Weigh charges the printed size of v. It fails with the first marker that it finds, at any depth.
func Weigh(meter *limit.Meter, v value.Value) error {
	switch v := v.(type) {
	case *Marker:
		return v
	case value.String:
		return meter.Spend(len(v), 1)
	case value.List:
		return WeighAll(meter, v)
	case Tuple:
		return WeighAll(meter, v)
	case value.Map:
		return weighMap(meter, v)
	}
	return nil
}

// WeighAll weighs the items of a list.
func WeighAll(meter *limit.Meter, items []value.Value) error {
	if err := meter.SpendOnItems(len(items)); err != nil {
		return err
	}
	for _, item := range items {
		if err := Weigh(meter, item); err != nil {
			return err
		}
	}
	return nil
}

func weighMap(meter *limit.Meter, entries value.Map) error {
	if err := meter.SpendOnMap(len(entries)); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := meter.Spend(len(entry.Key), 1); err != nil {
			return err
		}
		if err := Weigh(meter, entry.Value); err != nil {
			return err
		}
	}
	return nil
}
