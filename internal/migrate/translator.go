package migrate

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// translator takes keys from the old config and sets them in the new one.
type translator struct {
	Translation
	plugin string
	line   int // of the plugin key, for what no line of the old file asked for
	old    map[string]pair
	isSet  func(variable string) bool
}

type pair struct{ key, content *yaml.Node }

func pairs(node *yaml.Node) (all []pair) {
	for i := 0; node != nil && node.Kind == yaml.MappingNode && i < len(node.Content); i += 2 {
		all = append(all, pair{node.Content[i], node.Content[i+1]})
	}
	return all
}

// take removes a key from the old config and returns its value, or nil if it has none.
func (t *translator) take(name string) *yaml.Node {
	p, present := t.old[name]
	delete(t.old, name)
	if !present || p.content.Tag == "!!null" {
		return nil
	}
	return p.content
}

// takeList reads a list as Ansible's options do: one string is split at its commas.
func (t *translator) takeList(name string) []*yaml.Node {
	node := t.take(name)
	switch {
	case node == nil:
		return nil
	case node.Kind == yaml.SequenceNode:
		return node.Content
	case node.Kind != yaml.ScalarNode || strings.Contains(node.Value, "{{"):
		return []*yaml.Node{node}
	}
	var items []*yaml.Node
	for word := range strings.SplitSeq(node.Value, ",") {
		items = append(items, at(node, strings.TrimSpace(word)))
	}
	return items
}

// set adds a key to the new config, unless content is nil.
func (t *translator) set(name string, content *yaml.Node, comment string) {
	if content == nil {
		return
	}
	key := scalar(name)
	key.HeadComment, key.Line = comment, t.locate(content)
	t.Root.Content = append(t.Root.Content, key, content)
}

// locate gives a line to the nodes that the old file does not hold.
func (t *translator) locate(node *yaml.Node) int {
	for _, child := range node.Content {
		node.Line = cmp.Or(node.Line, t.locate(child))
	}
	node.Line = cmp.Or(node.Line, t.line)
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
	t.Warnings = append(t.Warnings, Warning{node.Line, warning})
}

// fromEnvironment is a lookup of the first of these variables that is set, or nil.
func (t *translator) fromEnvironment(variables ...string) *yaml.Node {
	if index := slices.IndexFunc(variables, t.isSet); index >= 0 {
		return scalar("{{ lookup('env', '" + variables[index] + "') }}")
	}
	return nil
}

// carryCache translates Ansible's inventory cache.
func (t *translator) carryCache() {
	t.set("cache", t.take("cache"), "This cache is a file of its own: cache_plugin is not used, and --flush-cache is SCW_INVENTORY_REFRESH=1.")
	if timeout := t.take("cache_timeout"); timeout != nil && timeout.Value == "0" {
		t.set("cache_timeout", at(timeout, "8760h"), "0 meant for ever.")
	} else {
		t.set("cache_timeout", timeout, "")
	}
	t.drop("cache_plugin", "cache_connection", "cache_prefix")
}

func scalar(word string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: word}
	if strings.ContainsAny(word, `'"{`) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

// at is a scalar on the line of the node that it replaces.
func at(old *yaml.Node, word string) *yaml.Node {
	node := scalar(word)
	node.Line = old.Line
	return node
}

func truth(word string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!bool", Value: word}
}

func mapping(content ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: content}
}

// sequence is nil when there are no items, so that set leaves the key out.
func sequence(items ...*yaml.Node) *yaml.Node {
	if len(items) == 0 {
		return nil
	}
	return &yaml.Node{Kind: yaml.SequenceNode, Content: items}
}

func words(all ...string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, word := range all {
		node.Content = append(node.Content, scalar(word))
	}
	return node
}

func values(nodes []*yaml.Node) []string {
	all := make([]string, len(nodes))
	for i, node := range nodes {
		all[i] = node.Value
	}
	return all
}

func mentions(node *yaml.Node, word string) bool {
	return node != nil && (strings.Contains(node.Value, word) || slices.ContainsFunc(node.Content, func(child *yaml.Node) bool { return mentions(child, word) }))
}

// listLiteral writes words as a list in an expression.
func listLiteral(all []string) string {
	quoted := make([]string, len(all))
	for i, word := range all {
		quote := "'"
		if strings.Contains(word, quote) {
			quote = `"`
		}
		quoted[i] = quote + word + quote
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// bareGroups is an entry of keyed_groups whose groups have no prefix.
func bareGroups(key string) *yaml.Node {
	return mapping(scalar("key"), scalar(key), scalar("separator"), scalar(""))
}

// setOldDefaults turns off what the two older plugins did not do.
func (t *translator) setOldDefaults() {
	t.set("address_priority", words(), "The old plugin chose no address. Remove this line to have ansible_host set where compose does not.")
	t.set("group_by", words(), "Remove this line to get the scw_ groups too.")
	t.set("on_collision", mapping(scalar("groups"), scalar("merge"), scalar("addresses"), scalar("allow")),
		"Two machines with one name used to become one host, and one was lost. That is now refused;\nhostnames: suffix here keeps both.")
	t.set("strict", truth("false"), "")
}
