package migrate

import (
	"slices"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/constructed"
	"scw-inventory/internal/expr"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/text"
)

var keyedGroupKeys = []string{"key", "prefix", "separator", "default_value", "trailing_separator", "parent_group"}

// carryConstructed copies compose, groups and keyed_groups, less what Ansible passed over in silence.
// The entries of variables, which may be nil, are added to compose.
func (t *translator) carryConstructed(variables *yaml.Node) {
	known := slices.Concat(hostvars.Names(), constructed.MagicNames())

	compose := t.takeRules("compose", known)
	if compose == nil {
		compose = variables
	} else if compose.Kind == yaml.MappingNode {
		for _, p := range pairs(variables) {
			if !hasKey(compose, p.key.Value) {
				compose.Content = append(compose.Content, p.key, p.value)
			}
		}
	}
	t.set("compose", compose, instanceComment(compose))

	for _, p := range pairs(compose) {
		known = append(known, p.key.Value)
	}
	conditions := t.takeRules("groups", known)
	t.set("groups", conditions, instanceComment(conditions))

	var entries []*yaml.Node
	for _, entry := range t.takeList("keyed_groups") {
		if kept := t.keyedGroup(entry, known); kept != nil {
			entries = append(entries, kept)
		}
	}
	keyed := sequence(entries...)
	t.set("keyed_groups", keyed, instanceComment(keyed))
}

// takeRules takes a map of expressions, less those that never applied.
func (t *translator) takeRules(name string, known []string) *yaml.Node {
	rules := t.take(name)
	if rules == nil || rules.Kind != yaml.MappingNode {
		return rules
	}

	kept := mapping()
	for _, p := range pairs(rules) {
		if t.everApplies(name+"."+text.Safe(p.key.Value), p.value, known) {
			kept.Content = append(kept.Content, p.key, p.value)
		}
	}
	return kept
}

func instanceComment(rules *yaml.Node) string {
	if !mentions(rules, "scaleway_instance") {
		return ""
	}
	return "scaleway_instance holds six facts here. For the API's other fields, set include_raw and read scaleway_raw."
}

// keyedGroup returns an entry less its unknown keys, or nil if it never applied.
func (t *translator) keyedGroup(entry *yaml.Node, known []string) *yaml.Node {
	if entry.Kind != yaml.MappingNode {
		return entry
	}

	kept := mapping()
	for _, p := range pairs(entry) {
		if p.key.Value == "key" && !t.everApplies("keyed_groups.key", p.value, known) {
			return nil
		}

		if slices.Contains(keyedGroupKeys, p.key.Value) {
			kept.Content = append(kept.Content, p.key, p.value)
		} else {
			t.warn(p.key, "keyed_groups: "+text.Quote(p.key.Value)+" has no effect: Ansible ignored it too")
		}
	}
	return kept
}

// everApplies is false, with a warning, for an expression that reads what no host has. One that does not
// parse may have worked in Ansible, so it stays, and the config refuses it with the reason.
func (t *translator) everApplies(name string, node *yaml.Node, known []string) bool {
	if _, isBoolean := text.BareBool(node.Value); isBoolean && node.Style == 0 {
		return true
	}
	parsed, err := expr.Parse(node.Value)
	if err != nil {
		return true
	}

	for _, read := range parsed.Names() {
		if !read.Guarded && !slices.Contains(known, read.Name) {
			t.warn(node, name+" has no effect: no host has a variable "+text.Quote(read.Name)+
				`; for the text itself, write "'`+read.Name+`'"`)
			return false
		}
	}
	return true
}
