package migrate

import (
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

// pair is one `key: value` of a map.
type pair struct{ key, value *yaml.Node }

// pairs returns none for anything but a map.
func pairs(node *yaml.Node) []pair {
	if node == nil || node.Kind != yaml.MappingNode {
		return nil
	}

	var all []pair
	for chunk := range slices.Chunk(node.Content, 2) {
		all = append(all, pair{key: chunk[0], value: chunk[1]})
	}
	return all
}

func hasKey(node *yaml.Node, name string) bool {
	return slices.ContainsFunc(pairs(node), func(p pair) bool { return p.key.Value == name })
}

func scalar(value string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: value}
	if strings.ContainsAny(value, `'"{`) {
		node.Style = yaml.DoubleQuotedStyle
	}
	return node
}

// replacing is a scalar on the line of the node that it replaces.
func replacing(old *yaml.Node, value string) *yaml.Node {
	node := scalar(value)
	node.Line = old.Line
	return node
}

func boolean(truth bool) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!bool", Value: strconv.FormatBool(truth)}
}

func mapping(keysAndValues ...*yaml.Node) *yaml.Node {
	return &yaml.Node{Kind: yaml.MappingNode, Content: keysAndValues}
}

func stringMap(keysAndValues ...string) *yaml.Node {
	return mapping(inlineList(keysAndValues...).Content...)
}

// sequence is nil when there are no items, so that set leaves the key out.
func sequence(items ...*yaml.Node) *yaml.Node {
	if len(items) == 0 {
		return nil
	}
	return &yaml.Node{Kind: yaml.SequenceNode, Content: items}
}

// inlineList is written as [a, b], and may be empty.
func inlineList(values ...string) *yaml.Node {
	node := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, value := range values {
		node.Content = append(node.Content, scalar(value))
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

// hasValue compares in any letter case, as the config does for fixed words.
func hasValue(nodes []*yaml.Node, value string) bool {
	return slices.ContainsFunc(nodes, func(node *yaml.Node) bool { return strings.EqualFold(node.Value, value) })
}

// mentions tells whether the text occurs anywhere under a node.
func mentions(node *yaml.Node, text string) bool {
	if node == nil {
		return false
	}

	childMentions := func(child *yaml.Node) bool { return mentions(child, text) }
	return strings.Contains(node.Value, text) || slices.ContainsFunc(node.Content, childMentions)
}

// listLiteral writes strings as a list in an expression.
func listLiteral(all []string) string {
	quoted := make([]string, len(all))
	for i, value := range all {
		quoted[i] = "'" + strings.ReplaceAll(value, "'", `' ~ "'" ~ '`) + "'"
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
