package pyvalue

import (
	"cmp"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"scw-inventory/internal/value"
)

// Relates applies one of ==, !=, <, <=, >, >=, "in" and "not in".
func Relates(a value.Value, operator string, b value.Value) (bool, error) {
	switch operator {
	case "==":
		return Equal(a, b), nil
	case "!=":
		return !Equal(a, b), nil
	case "in":
		return Contains(b, a)
	case "not in":
		found, err := Contains(b, a)
		return !found, err
	}

	order, err := compare(a, b)
	switch operator {
	case "<":
		return order < 0, err
	case "<=":
		return order <= 0, err
	case ">":
		return order > 0, err
	}
	return order >= 0, err
}

// Equal is ==.
func Equal(a, b value.Value) bool {
	switch a := a.(type) {
	case value.String:
		b, ok := b.(value.String)
		return ok && a == b
	case value.Null:
		return Is[value.Null](b)
	case value.List:
		b, ok := b.(value.List)
		return ok && slices.EqualFunc(a, b, Equal)
	case Tuple:
		b, ok := b.(Tuple)
		return ok && slices.EqualFunc(a, b, Equal)
	case value.Map:
		b, ok := b.(value.Map)
		return ok && equalMaps(a, b)
	}

	order, ok := compareNumbers(a, b)
	return ok && order == 0
}

func equalMaps(a, b value.Map) bool {
	if len(a) != len(b) {
		return false
	}
	for _, entry := range a {
		other, found := b.Get(entry.Key)
		if !found || !Equal(entry.Value, other) {
			return false
		}
	}
	return true
}

func compare(a, b value.Value) (int, error) {
	s, aIsString := a.(value.String)
	t, bIsString := b.(value.String)
	if aIsString && bIsString {
		return cmp.Compare(s, t), nil
	}
	if order, ok := compareNumbers(a, b); ok {
		return order, nil
	}
	if left, ok := AsSequence(a); ok && a.Kind() == b.Kind() {
		right, _ := AsSequence(b)
		return CompareItems(left, right)
	}

	advice := ""
	if aIsString || bIsString {
		advice = "; convert with | int or | string"
	}
	return 0, fmt.Errorf("cannot order %s and %s%s", KindOf(a), KindOf(b), advice)
}

// CompareItems orders two lists. The first difference decides, so items that are equal need have no order.
func CompareItems(left, right []value.Value) (int, error) {
	for i := range min(len(left), len(right)) {
		if !Equal(left[i], right[i]) {
			return compare(left[i], right[i])
		}
	}
	return cmp.Compare(len(left), len(right)), nil
}

func compareNumbers(a, b value.Value) (order int, ok bool) {
	f, aIsNumber := AsFloat(a)
	g, bIsNumber := AsFloat(b)
	if !aIsNumber || !bIsNumber {
		return 0, false
	}

	// A large integer may only have been rounded to the float that it seems to equal.
	x, aIsInt := AsInt(a)
	y, bIsInt := AsInt(b)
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

// Contains is `wanted in container`.
func Contains(container, wanted value.Value) (bool, error) {
	switch container := container.(type) {
	case value.String:
		part, ok := wanted.(value.String)
		if !ok {
			return false, WrongKind("a string to look for in a string", wanted)
		}
		return strings.Contains(string(container), string(part)), nil
	case value.Map:
		found, err := Get(container, wanted)
		return found != nil, err
	}

	items, ok := AsSequence(container)
	if !ok {
		return false, WrongKind("a list, a map or a string to look in", container)
	}
	return Index(items, wanted) >= 0, nil
}

// Index is the position of the first item that equals wanted, or -1.
func Index(items []value.Value, wanted value.Value) int {
	return slices.IndexFunc(items, func(item value.Value) bool { return Equal(item, wanted) })
}
