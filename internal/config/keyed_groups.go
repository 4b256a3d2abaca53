package config

import (
	"gopkg.in/yaml.v3"

	"scw-inventory/internal/constructed"
)

// keyedEntry is an entry of keyed_groups while it is decoded.
type keyedEntry struct {
	constructed.Keyed
	trailingSeparator *bool // nil when the entry does not say
}

func keyedGroups(target *[]constructed.Keyed) binding {
	decode := func(d *decoder, name string, node *yaml.Node) {
		for _, item := range items(node) {
			*target = append(*target, d.keyedGroup(name, item))
		}
	}

	entry := section(new(keyedEntry).keys()...)
	return binding{decode: decode, schema: entry.schema.orList(), subkeys: entry.subkeys}
}

func (d *decoder) keyedGroup(name string, node *yaml.Node) constructed.Keyed {
	entry := keyedEntry{Keyed: constructed.Keyed{Separator: "_"}}

	mistakesBefore := len(d.mistakes)
	d.decodeSection(name, node, entry.keys())

	switch {
	case len(d.mistakes) > mistakesBefore:
		// What is missing may be what was misspelt.
	case entry.Key == nil:
		d.fail(node, "%s: an entry needs a key, the expression whose value names the group", name)
	case entry.Default != nil && entry.trailingSeparator != nil:
		d.fail(node, "%s: default_value and trailing_separator exclude each other; keep one", name)
	}

	entry.TrailingSeparator = entry.trailingSeparator == nil || *entry.trailingSeparator
	return entry.Keyed
}

func (e *keyedEntry) keys() []setting {
	decodeKey := func(d *decoder, name string, node *yaml.Node) {
		e.Key = d.expressionRule(name, node, grouping)
	}
	decodeParent := func(d *decoder, name string, node *yaml.Node) {
		e.Parent = d.templateRule(name, node, grouping)
	}

	return []setting{
		key("key", "The expression: a string, a list or a map",
			binding{decode: decodeKey, schema: textSchema()}),
		key("prefix", "What each group's name starts with",
			stringOrEmpty(func(value string) { e.Prefix = value })),
		key("separator", "What joins the prefix, a map's key and the value",
			stringOrEmpty(func(value string) { e.Separator = value })),
		key("default_value", "Stands in for an empty value",
			stringOrEmpty(func(value string) { e.Default = &value })),
		key("trailing_separator", "Keep the separator after a map's key whose value is empty",
			optional(&e.trailingSeparator, boolean)),
		key("parent_group", "The group that holds these groups; may be a template",
			binding{decode: decodeParent, schema: textSchema()}),
	}
}

// stringOrEmpty binds a string for which "" is a value, and not a way to keep the default.
func stringOrEmpty(set func(string)) binding {
	decode := func(d *decoder, name string, node *yaml.Node) {
		value, _ := d.plainValue(name, node)
		set(value)
	}
	return binding{decode: decode, schema: textSchema()}
}
