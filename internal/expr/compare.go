package expr

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"scw-inventory/internal/value"
)

// relates applies a comparison operator.
func relates(a value.Value, operator string, b value.Value) (bool, error) {
	switch operator {
	case "==":
		return equal(a, b), nil
	case "!=":
		return !equal(a, b), nil
	case "in":
		return contains(b, a)
	case "not in":
		found, err := contains(b, a)
		return !found, err
	}
	order, err := compare(a, b)
	if order == 0 {
		return strings.HasSuffix(operator, "="), err
	}
	return (order < 0) == (operator[0] == '<'), err
}

func equal(a, b value.Value) bool {
	switch a := a.(type) {
	case value.String:
		b, ok := b.(value.String)
		return ok && a == b
	case value.Null:
		return is[value.Null](b)
	case value.List:
		b, ok := b.(value.List)
		return ok && slices.EqualFunc(a, b, equal)
	case tuple:
		b, ok := b.(tuple)
		return ok && slices.EqualFunc(a, b, equal)
	case value.Map:
		b, ok := b.(value.Map)
		return ok && len(a) == len(b) && !slices.ContainsFunc(a, func(entry value.Entry) bool {
			other, found := b.Get(entry.Key)
			return !found || !equal(entry.Value, other)
		})
	}
	order, ok := compareNumbers(a, b)
	return ok && order == 0
}

func compare(a, b value.Value) (int, error) {
	if s, ok := a.(value.String); ok {
		if t, ok := b.(value.String); ok {
			return cmp.Compare(s, t), nil
		}
	}
	if order, ok := compareNumbers(a, b); ok {
		return order, nil
	}
	left, ok := asSequence(a)
	if !ok || a.Kind() != b.Kind() {
		advice := ""
		if is[value.String](a) || is[value.String](b) {
			advice = "; convert with | int or | string"
		}
		return 0, fmt.Errorf("cannot order %s and %s%s", kindOf(a), kindOf(b), advice)
	}
	right, _ := asSequence(b)
	return compareItems(left, right)
}

// compareItems lets the first difference decide, so items that are equal need have no order.
func compareItems(left, right []value.Value) (int, error) {
	for i := range min(len(left), len(right)) {
		if !equal(left[i], right[i]) {
			return compare(left[i], right[i])
		}
	}
	return cmp.Compare(len(left), len(right)), nil
}

func compareNumbers(a, b value.Value) (order int, ok bool) {
	f, aIsNumber := asFloat(a)
	g, bIsNumber := asFloat(b)
	if !aIsNumber || !bIsNumber {
		return 0, false
	}
	x, aIsInt := asInt(a)
	y, bIsInt := asInt(b)
	// A large integer may only have been rounded to the float that it seems to equal.
	switch {
	case aIsInt && bIsInt:
		return cmp.Compare(x, y), true
	case f == g && aIsInt:
		return new(big.Float).SetInt64(x).Cmp(big.NewFloat(g)), true
	case f == g && bIsInt:
		return big.NewFloat(f).Cmp(new(big.Float).SetInt64(y)), true
	}
	return cmp.Compare(f, g), true
}

func contains(container, wanted value.Value) (bool, error) {
	switch container := container.(type) {
	case value.String:
		part, ok := wanted.(value.String)
		if !ok {
			return false, wrongKind("a string to look for in a string", wanted)
		}
		return strings.Contains(string(container), string(part)), nil
	case value.Map:
		found, err := entryOf(container, wanted)
		return found != nil, err
	}
	items, ok := asSequence(container)
	if !ok {
		return false, wrongKind("a list, a map or a string to look in", container)
	}
	return position(items, wanted) >= 0, nil
}

func position(items []value.Value, wanted value.Value) int {
	return slices.IndexFunc(items, func(item value.Value) bool { return equal(item, wanted) })
}
