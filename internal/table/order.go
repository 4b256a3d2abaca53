package table

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"scw-inventory/internal/slice"
	"scw-inventory/internal/value"
)

// sortRows orders rows by one column. Rows that tie keep their order, and rows with no value come last either way.
func sortRows(rows []value.List, column int, descending bool) {
	slices.SortStableFunc(rows, func(rowA, rowB value.List) int {
		a, b := rowA[column], rowB[column]
		switch {
		case isEmpty(a) || isEmpty(b):
			return slice.FalseFirst(isEmpty(a), isEmpty(b))
		case descending:
			return compareValues(b, a)
		}
		return compareValues(a, b)
	})
}

func isEmpty(v value.Value) bool {
	switch v := v.(type) {
	case value.Null:
		return true
	case value.String:
		return v == ""
	case value.List:
		return !slices.ContainsFunc(v, func(item value.Value) bool { return !isEmpty(item) })
	case value.Map:
		return len(v) == 0
	}
	return false
}

func asNumber(v value.Value) (number float64, isNumber bool) {
	switch v := v.(type) {
	case value.Int:
		return float64(v), true
	case value.Float:
		return float64(v), true
	}
	return 0, false
}

func isNumber(v value.Value) bool {
	_, isNumber := asNumber(v)
	return isNumber
}

// compareValues puts numbers first, then addresses, then text. Lists are compared item by item.
func compareValues(a, b value.Value) int {
	_, aIsList := a.(value.List)
	_, bIsList := b.(value.List)
	if aIsList || bIsList {
		return slices.CompareFunc(itemsOf(a), itemsOf(b), compareValues)
	}

	numberA, aIsNumber := asNumber(a)
	numberB, bIsNumber := asNumber(b)
	if aIsNumber || bIsNumber {
		return cmp.Or(slice.FalseFirst(!aIsNumber, !bIsNumber), cmp.Compare(numberA, numberB))
	}

	textA, textB := cell(a), cell(b)
	addressA, _ := netip.ParseAddr(textA)
	addressB, _ := netip.ParseAddr(textB)
	if addressA.IsValid() || addressB.IsValid() {
		return cmp.Or(slice.FalseFirst(!addressA.IsValid(), !addressB.IsValid()), addressA.Compare(addressB))
	}
	return cmp.Or(compareNaturally(textA, textB), cmp.Compare(textA, textB))
}

// compareNaturally reads each run of digits as a number, so that web-2 comes before web-10.
func compareNaturally(a, b string) int {
	for a != "" && b != "" {
		numberA, restA := cutNumber(a)
		numberB, restB := cutNumber(b)

		order := cmp.Or(cmp.Compare(len(numberA), len(numberB)), cmp.Compare(numberA, numberB))
		if restA == a || restB == b {
			order = cmp.Compare(a[0], b[0])
			restA, restB = a[1:], b[1:]
		}
		if order != 0 {
			return order
		}
		a, b = restA, restB
	}
	return cmp.Compare(len(a), len(b))
}

// cutNumber returns the digits that s starts with, less their leading zeros, and the rest of s.
func cutNumber(s string) (number, rest string) {
	rest = strings.TrimLeft(s, "0123456789")
	return strings.TrimLeft(s[:len(s)-len(rest)], "0"), rest
}
