package pyvalue

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/value"
)

// ErrUnhashable is the error for a list or a map where Python needs a hash.
var ErrUnhashable = errors.New("lists and maps cannot be members of a set or keys of a map")

// NeedKey reads the key of a new entry, which must be a string.
func NeedKey(v value.Value) (string, error) {
	switch v := v.(type) {
	case value.String:
		return string(v), nil
	case *Marker:
		return "", v
	}
	return "", limit.Unsupported(KindOf(v)+" as the key of a map", "; make it a string")
}

// MapOf makes a map of keys and values in turn.
func MapOf(pairs []value.Value) (value.Map, error) {
	entries := make(value.Map, 0, len(pairs)/2)
	for i := 0; i+1 < len(pairs); i += 2 {
		key, err := NeedKey(pairs[i])
		if err != nil {
			return nil, err
		}
		entries.Set(key, pairs[i+1])
	}
	return entries, nil
}

// Get returns the value under key, or nil.
func Get(entries value.Map, key value.Value) (value.Value, error) {
	if name, ok := key.(value.String); ok {
		found, _ := entries.Get(string(name))
		return found, nil
	}
	if _, ok := Hash(key); !ok {
		return nil, ErrUnhashable
	}
	return nil, nil
}

// Keys lists the keys of a map.
func Keys(entries value.Map) value.List {
	keys := make(value.List, len(entries))
	for i, entry := range entries {
		keys[i] = value.String(entry.Key)
	}
	return keys
}

// A HashKey is the same for values that are equal, such as 1, 1.0 and true.
type HashKey struct {
	kind byte
	text string
}

// Hash returns the key of v, or false for what Python cannot hash.
func Hash(v value.Value) (HashKey, bool) {
	switch v := v.(type) {
	case value.String:
		return HashKey{kind: 's', text: string(v)}, true
	case value.Null:
		return HashKey{}, true
	case value.Float:
		whole, err := Truncate(float64(v))
		if err == nil && value.Float(whole) == v {
			return Hash(value.Int(whole))
		}
		return HashKey{kind: 'f', text: floatText(float64(v))}, true
	case Tuple:
		return hashTuple(v)
	}

	n, ok := AsInt(v)
	return HashKey{kind: 'i', text: strconv.FormatInt(n, 10)}, ok
}

func hashTuple(items Tuple) (HashKey, bool) {
	var parts strings.Builder
	for _, item := range items {
		part, ok := Hash(item)
		if !ok {
			return HashKey{}, false
		}
		fmt.Fprintf(&parts, "%c%d:%s", part.kind, len(part.text), part.text)
	}
	return HashKey{kind: 't', text: parts.String()}, true
}
