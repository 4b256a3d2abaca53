package render

import (
	"slices"
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/value"
)

// markUnsafe returns v such that Ansible evaluates none of it. Every string that a script prints is a
// template to Ansible, but marking them all costs it a third more time, so only those that look like one are.
func markUnsafe(v value.Value) value.Value {
	if !looksLikeTemplate(v) {
		return v
	}

	switch v := v.(type) {
	case value.List:
		marked := make(value.List, len(v))
		for i, item := range v {
			marked[i] = markUnsafe(item)
		}
		return marked

	case value.Map:
		var marked value.Map
		for _, entry := range v {
			if !models.IsUnsafeKey(entry.Key) { // a key cannot be marked, so it is left out
				marked = append(marked, value.Entry{Key: entry.Key, Value: markUnsafe(entry.Value)})
			}
		}
		return marked
	}
	return value.Map{{Key: "__ansible_unsafe", Value: v}}
}

// looksLikeTemplate tells whether Ansible could act on any string or key in v.
func looksLikeTemplate(v value.Value) bool {
	switch v := v.(type) {
	case value.String:
		return strings.Contains(string(v), "{") || strings.HasPrefix(string(v), "#jinja2:")
	case value.List:
		return slices.ContainsFunc(v, looksLikeTemplate)
	case value.Map:
		return slices.ContainsFunc(v, func(entry value.Entry) bool {
			return models.IsUnsafeKey(entry.Key) || looksLikeTemplate(entry.Value)
		})
	}
	return false
}
