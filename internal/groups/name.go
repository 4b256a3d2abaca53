// Package groups names groups, and puts a host in those that its facts give it.
package groups

import (
	"golang.org/x/text/unicode/norm"

	"scw-inventory/internal/models"
)

// Rules is which groups to make, and how to spell them.
type Rules struct {
	Axes     []string
	Sanitize bool
	Style    Style
}

// Group is a group, as one source spelled it.
type Group struct {
	Name     string
	Spelling string // before it was made safe; two spellings of one name collide
	Source   string // the axis or the rule
}

// Namer makes groups, each only once however many hosts it has.
type Namer struct {
	rules Rules
	made  map[groupKey]*Group
}

type groupKey struct{ source, prefix, value string }

// NewNamer makes a Namer that follows sanitize_group_names and group_spelling.
func NewNamer(rules Rules) *Namer {
	return &Namer{rules: rules, made: map[groupKey]*Group{}}
}

// Group returns the group that a rule of the config calls prefix and then value.
func (n *Namer) Group(source, prefix, value string) *Group {
	return n.group(groupKey{source: source, prefix: prefix, value: value}, false)
}

func (n *Namer) group(key groupKey, isAxis bool) *Group {
	if group, known := n.made[key]; known {
		return group
	}

	group := &Group{Source: key.source, Spelling: spelling(key.prefix, key.value)}
	switch {
	case n.rules.Style == Stephrobert && isAxis:
		group.Name = key.prefix + collapseSigns(key.value)
	case n.rules.Style == Verbatim:
		group.Name = verbatim(key.prefix + key.value)
	default:
		group.Name = Sanitize(key.prefix+key.value, n.rules.Sanitize)
	}

	n.made[key] = group
	return group
}

func spelling(prefix, value string) string {
	// env=prod and env:prod are one label, so one spelling.
	if label, ok := models.ParseLabel(value); ok {
		value = label.Key + "=" + label.Value
	}
	return norm.NFC.String(prefix + value)
}
