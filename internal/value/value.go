// Package value holds data whose shape only the user or the API knows: host
// variables, the results of expressions and raw API objects.
package value

import "slices"

// Value is one of Null, Bool, Int, Float, String, List and Map.
type Value interface {
	// Kind names the type in a message.
	Kind() string
}

type (
	// Null is JSON's null and Jinja's none.
	Null struct{}
	// Bool is true or false.
	Bool bool
	// Int is a whole number.
	Int int64
	// Float is a finite number.
	Float float64
	// String is text.
	String string
	// List is a sequence. A nil List is an empty one, never null.
	List []Value
	// Map keeps its entries in order, because expressions can see the order. Its keys are distinct.
	Map []Entry
)

// Entry is one key of a Map.
type Entry struct {
	Key   string
	Value Value
}

func (Null) Kind() string   { return "none" }
func (Bool) Kind() string   { return "boolean" }
func (Int) Kind() string    { return "integer" }
func (Float) Kind() string  { return "float" }
func (String) Kind() string { return "string" }
func (List) Kind() string   { return "list" }
func (Map) Kind() string    { return "map" }

// Get returns the value under key.
func (m Map) Get(key string) (Value, bool) {
	for _, entry := range m {
		if entry.Key == key {
			return entry.Value, true
		}
	}
	return nil, false
}

// Text returns the string under key, or "" when there is none.
func (m Map) Text(key string) string {
	found, _ := m.Get(key)
	text, _ := found.(String)
	return string(text)
}

// Set replaces the value under key in place, or appends it.
func (m *Map) Set(key string, v Value) {
	for i := range *m {
		if (*m)[i].Key == key {
			(*m)[i].Value = v
			return
		}
	}
	*m = append(*m, Entry{key, v})
}

// Overlay sets each entry of other, in time that is linear in other's size.
func (m *Map) Overlay(other Map) {
	own := len(*m)
	for _, entry := range other {
		index := slices.IndexFunc((*m)[:own], func(e Entry) bool { return e.Key == entry.Key })
		if index >= 0 {
			(*m)[index] = entry
		} else {
			*m = append(*m, entry)
		}
	}
}

// Strings makes a List of texts.
func Strings(texts []string) List {
	list := make(List, len(texts))
	for i, text := range texts {
		list[i] = String(text)
	}
	return list
}

// Without returns v less the map keys that unwanted selects, at any depth.
func Without(v Value, unwanted func(key string) bool) Value {
	switch v := v.(type) {
	case List:
		kept := make(List, len(v))
		for i, item := range v {
			kept[i] = Without(item, unwanted)
		}
		return kept
	case Map:
		kept := make(Map, 0, len(v))
		for _, entry := range v {
			if !unwanted(entry.Key) {
				kept = append(kept, Entry{entry.Key, Without(entry.Value, unwanted)})
			}
		}
		return kept
	}
	return v
}
