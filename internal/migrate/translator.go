package migrate

import (
	"cmp"
	"strings"

	"gopkg.in/yaml.v3"
)

// translator takes keys from the old config and sets them in the new one.
type translator struct {
	Translation
	environment Environment
	old         map[string]pair // the keys that are not taken yet
}

// take removes a key from the old config and returns its value, or nil if it has none.
func (t *translator) take(name string) *yaml.Node {
	p, present := t.old[name]
	delete(t.old, name)

	if !present || p.value.Tag == "!!null" {
		return nil
	}
	return p.value
}

// takeList reads a list as Ansible's options do: one string is split at its commas.
func (t *translator) takeList(name string) []*yaml.Node {
	return listItems(t.take(name))
}

func listItems(node *yaml.Node) []*yaml.Node {
	switch {
	case node == nil:
		return nil
	case node.Kind == yaml.SequenceNode:
		return node.Content
	case node.Kind != yaml.ScalarNode || strings.Contains(node.Value, "{{"):
		return []*yaml.Node{node}
	}

	var items []*yaml.Node
	for item := range strings.SplitSeq(node.Value, ",") {
		items = append(items, replacing(node, strings.TrimSpace(item)))
	}
	return items
}

// takeFilledList is takeList for a key whose values decide the translation, so its lookups are filled in now.
func (t *translator) takeFilledList(name string) []*yaml.Node {
	node := t.take(name)
	if node == nil || node.Kind != yaml.SequenceNode {
		return listItems(t.filled(name, node))
	}

	var items []*yaml.Node
	for _, item := range node.Content {
		if filled := t.filled(name, item); filled != nil {
			items = append(items, filled)
		}
	}
	return items
}

// filled returns nil for a template that cannot be filled in, which is a mistake that has been reported.
func (t *translator) filled(name string, node *yaml.Node) *yaml.Node {
	if node == nil || !strings.Contains(node.Value, "{{") || node.Tag == "!unsafe" {
		return node
	}

	value, ok := t.environment.PlainValue(name, node)
	if !ok {
		return nil
	}
	t.Root.FootComment = "Lookups that shape this config were filled in from the environment of --migrate."
	return replacing(node, value)
}

// set adds a key to the new config, unless its value is nil.
func (t *translator) set(name string, value *yaml.Node, comment string) {
	if value == nil {
		return
	}

	key := scalar(name)
	key.HeadComment = comment
	key.Line = t.assignLines(value)
	t.Root.Content = append(t.Root.Content, key, value)
}

// assignLines gives a line to the nodes that the old file does not hold.
func (t *translator) assignLines(node *yaml.Node) int {
	for _, child := range node.Content {
		node.Line = cmp.Or(node.Line, t.assignLines(child))
	}
	node.Line = cmp.Or(node.Line, t.pluginLine)
	return node.Line
}

// carry copies keys that mean the same here.
func (t *translator) carry(names ...string) {
	for _, name := range names {
		t.set(name, t.take(name), "")
	}
}

// drop takes keys that need no translation.
func (t *translator) drop(names ...string) {
	for _, name := range names {
		t.take(name)
	}
}

func (t *translator) warn(node *yaml.Node, warning string) {
	t.Warnings = append(t.Warnings, Warning{Line: node.Line, Text: warning})
}

// warnOfEmptyLists is for keys with which the old plugin took [] to mean no machine, where we keep the default.
func (t *translator) warnOfEmptyLists(names ...string) {
	for _, name := range names {
		p, present := t.old[name]
		if present && p.value.Kind == yaml.SequenceNode && len(p.value.Content) == 0 {
			t.warn(p.key, name+": [] matched no machine in "+t.plugin+", but here it is as if the key were absent; "+
				"remove the key, or give it a value")
		}
	}
}

// fromEnvironment is a lookup of the first of these variables that is set, or nil.
func (t *translator) fromEnvironment(variables ...string) *yaml.Node {
	for _, variable := range variables {
		if t.environment.Getenv(variable) != "" {
			return scalar("{{ lookup('env', '" + variable + "') }}")
		}
	}
	return nil
}
