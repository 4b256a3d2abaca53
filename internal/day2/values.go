package day2

import (
	"slices"
	"strings"

	"scw-inventory/internal/slice"
	"scw-inventory/internal/value"
)

// at follows a dotted path. It returns Null where the path ends early.
func at(m value.Map, path string) value.Value {
	key, rest, deeper := strings.Cut(path, ".")
	found, exists := m.Get(key)
	switch {
	case !exists:
		return value.Null{}
	case deeper:
		inner, _ := found.(value.Map)
		return at(inner, rest)
	}
	return found
}

func textAt(m value.Map, path string) string {
	found, _ := at(m, path).(value.String)
	return string(found)
}

func listAt(m value.Map, path string) value.List {
	found, _ := at(m, path).(value.List)
	return found
}

func mapAt(m value.Map, path string) value.Map {
	found, _ := at(m, path).(value.Map)
	return found
}

// setAt sets the value at a dotted path, and makes the maps on the way.
func setAt(m *value.Map, path string, v value.Value) {
	key, rest, deeper := strings.Cut(path, ".")
	if deeper {
		inner := mapAt(*m, key)
		setAt(&inner, rest, v)
		v = inner
	}
	m.Set(key, v)
}

func has(m value.Map, key string) bool {
	_, exists := m.Get(key)
	return exists
}

func without(m value.Map, key string) value.Map {
	return slice.Filter(m, func(entry value.Entry) bool { return entry.Key != key })
}

func isTrue(m value.Map, path string) bool { return at(m, path) == value.Bool(true) }

func isNull(v value.Value) bool { return v == value.Null{} }

func equal(a, b value.Value) bool { return value.JSON(a) == value.JSON(b) }

func containsValue(list value.List, v value.Value) bool {
	return slices.ContainsFunc(list, func(item value.Value) bool { return equal(item, v) })
}

func intAt(m value.Map, path string) int64 {
	found, _ := at(m, path).(value.Int)
	return int64(found)
}
