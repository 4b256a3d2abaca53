// Package slice holds what the standard package slices lacks.
package slice

import "slices"

// Filter returns the items that keep accepts, in a new slice.
func Filter[S ~[]T, T any](items S, keep func(T) bool) S {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !keep(item) })
}

// FalseFirst compares two booleans for a sort.
func FalseFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case b:
		return -1
	}
	return 1
}
