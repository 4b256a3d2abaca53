package pyvalue

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// The attributes of Python's own types. Jinja finds them where a key or undefined is expected.
var (
	mapAttributes    = strings.Fields("clear copy fromkeys get items keys pop popitem setdefault update values")
	listAttributes   = strings.Fields("append clear copy count extend index insert pop remove reverse sort")
	tupleAttributes  = strings.Fields("count index")
	floatAttributes  = strings.Fields("as_integer_ratio conjugate from_number fromhex hex imag is_integer real")
	markerAttributes = strings.Fields("trip")

	intAttributes = strings.Fields(`as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag
		is_integer numerator real to_bytes`)

	stringAttributes = strings.Fields(`capitalize casefold center count encode endswith expandtabs find format
		format_map index isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace
		istitle isupper join ljust lower lstrip maketrans partition removeprefix removesuffix replace rfind rindex
		rjust rpartition rsplit rstrip split splitlines startswith strip swapcase title translate upper zfill`)
)

// HasOwnAttribute tells whether the Python type of v has a method or an attribute of that name.
func HasOwnAttribute(v value.Value, name string) bool {
	var names []string
	switch v.(type) {
	case value.Map:
		names = mapAttributes
	case value.List:
		names = listAttributes
	case Tuple:
		names = tupleAttributes
	case value.String:
		names = stringAttributes
	case value.Int, value.Bool:
		names = intAttributes
	case value.Float:
		names = floatAttributes
	case *Marker:
		names = markerAttributes
	}
	return slices.Contains(names, name)
}

// Attribute is subject.name, or missing.
func Attribute(subject value.Value, name string, missing *Marker) value.Value {
	advice := ""
	if entries, ok := subject.(value.Map); ok {
		if found, ok := entries.Get(name); ok {
			return found
		}
		advice = "; use .get() for a key of that name"
	}

	if strings.HasPrefix(name, "__") || HasOwnAttribute(subject, name) {
		return Failed(fmt.Errorf("%s is python's own attribute of %s, not data%s",
			text.Quote(name), KindOf(subject), advice))
	}
	if Is[*Marker](subject) {
		return subject
	}
	return missing
}

// Item is subject[key], or missing.
func Item(meter *limit.Meter, subject, key value.Value, missing *Marker) (value.Value, error) {
	if Is[*Marker](subject) {
		return subject, nil
	}
	if err := Weigh(meter, key); err != nil {
		return nil, err
	}

	if name, ok := key.(value.String); ok {
		entries, _ := subject.(value.Map)
		return Attribute(subject, string(name), missing), meter.Spend(len(entries), 1)
	}

	position, ok := AsInt(key)
	if !ok {
		return missing, nil
	}

	if s, ok := subject.(value.String); ok {
		if err := meter.Spend(len(s), 1); err != nil {
			return nil, err
		}
		if char, ok := at([]rune(s), position); ok {
			return value.String(char), nil
		}
	}

	items, _ := AsSequence(subject)
	if found, ok := at(items, position); ok {
		return found, nil
	}
	return missing, nil
}

// at counts a negative position from the end.
func at[T any](items []T, position int64) (found T, ok bool) {
	if position < 0 {
		position += int64(len(items))
	}
	if position < 0 || position >= int64(len(items)) {
		return found, false
	}
	return items[position], true
}

// Slice is subject[start:stop:step]. A bound that was left out is nil.
func Slice(meter *limit.Meter, subject, start, stop, step value.Value) (value.Value, error) {
	if err := WeighAll(meter, []value.Value{start, stop, step}); err != nil {
		return nil, err
	}

	if s, ok := subject.(value.String); ok {
		if err := meter.Spend(len(s), 1); err != nil {
			return nil, err
		}
		chars, err := slice([]rune(s), start, stop, step)
		return value.String(chars), err
	}

	items, ok := AsSequence(subject)
	if !ok {
		return nil, WrongKind("a list or a string to slice", subject)
	}
	if err := meter.SpendOnItems(len(items)); err != nil {
		return nil, err
	}
	items, err := slice(items, start, stop, step)
	return sequenceLike(subject, items), err
}

func slice[T any](items []T, start, stop, step value.Value) ([]T, error) {
	for _, bound := range []value.Value{start, stop, step} {
		if _, isInt := AsInt(bound); !isInt && !Absent(bound) {
			return nil, fmt.Errorf("slice: %w", WrongKind("an integer", bound))
		}
	}

	stride := 1
	if !Absent(step) {
		stride, _ = NeedCount(step, 0)
	}
	if stride == 0 {
		return nil, errors.New("the step of a slice cannot be zero")
	}

	// With no bounds, a slice runs from first up to, but not including, end.
	first, end := 0, len(items)
	if stride < 0 {
		first, end = len(items)-1, -1
	}
	position := func(bound value.Value, fallback int) int {
		if Absent(bound) {
			return fallback
		}
		n, _ := NeedCount(bound, 0)
		if n < 0 {
			n += len(items)
		}
		return min(max(n, min(first, end)), max(first, end))
	}
	from, to := position(start, first), position(stop, end)

	if stride == 1 {
		return items[from:max(from, to)], nil
	}
	var picked []T
	for i := from; (stride > 0 && i < to) || (stride < 0 && i > to); i += stride {
		picked = append(picked, items[i])
	}
	return picked, nil
}
