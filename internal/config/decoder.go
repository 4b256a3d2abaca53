package config

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/text"
)

// decoder fills a config from YAML nodes. It carries on after a mistake, to report them all.
type decoder struct {
	config         *Config
	source         []byte
	getenv         func(string) string
	extraVariables []string // the names that Ansible was given with -e

	lines       map[string]int // of the keys that are set, by dotted name
	expressions []expression
	mistakes    []mistake
}

func (d *decoder) fail(node *yaml.Node, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	if strings.ContainsRune(node.Value, noBreakSpace) {
		message += noBreakSpaceHint
	}
	d.failAt(node.Line, "%s", message)
}

func (d *decoder) failAt(line int, format string, args ...any) {
	d.mistakes = append(d.mistakes, mistake{line: line, text: fmt.Sprintf(format, args...)})
}

func (d *decoder) warn(line int, warning string) {
	d.config.Warnings = append(d.config.Warnings, position(d.config.Path, line)+": "+warning)
}

// entry is one `key: value` of a map.
type entry struct {
	name       string // the key, as spelled for comparison
	key, value *yaml.Node
}

// entries returns a map's entries. Two keys that spell makes equal are a mistake.
func (d *decoder) entries(name string, node *yaml.Node, spell func(string) string) []entry {
	if node.Kind != yaml.MappingNode {
		d.fail(node, "%s takes `key: value` lines, indented under it", name)
		return nil
	}

	var found []entry
	firstLine := map[string]int{}
	for i := 0; i < len(node.Content); i += 2 {
		e := entry{name: spell(node.Content[i].Value), key: node.Content[i], value: node.Content[i+1]}
		if line, twice := firstLine[e.name]; twice {
			d.fail(e.key, "%s is set twice, here and on line %d; keep one", text.Quote(e.name), line)
			continue
		}
		firstLine[e.name] = e.key.Line
		found = append(found, e)
	}
	return found
}

// scalar returns one value as it was typed: `tags: 2024` and `tags: no` are text.
func (d *decoder) scalar(name string, node *yaml.Node) (string, bool) {
	firstRune, _ := utf8.DecodeRuneInString(node.Value)

	switch {
	case isUnquotedTemplate(node):
		d.fail(node, "%s: YAML reads a bare {{ as a map; put the value in quotes", name)
	case node.Kind == yaml.MappingNode && strings.HasSuffix(name, "tags"):
		d.fail(node, "%s takes whole tags, not a map; write them as Scaleway has them, such as env=prod", name)
	case node.Kind == yaml.MappingNode:
		d.fail(node, `%s takes text here, not a map; put quotes around a value that holds ": " or starts with {`, name)
	case node.Kind != yaml.ScalarNode:
		d.fail(node, "%s takes one value here, not a list; put quotes around a value that starts with [", name)
	case isEmpty(node):
		d.fail(node, "%s has an entry with no value", name)
	case strings.ContainsRune("“”‘’„«", firstRune):
		d.fail(node, "%s: the value starts with a typographic quote, which YAML takes as part of it; use plain quotes",
			name)
	default:
		return node.Value, true
	}
	return "", false
}

func isUnquotedTemplate(node *yaml.Node) bool {
	isFlowMap := node.Kind == yaml.MappingNode && node.Style == yaml.FlowStyle
	return isFlowMap && len(node.Content) > 0 && node.Content[0].Kind == yaml.MappingNode
}

// plainValue is a scalar that is no expression, with its lookups of the environment filled in.
func (d *decoder) plainValue(name string, node *yaml.Node) (string, bool) {
	value, ok := d.scalar(name, node)
	if !ok || node.Tag == unsafeTag {
		return value, ok
	}

	filled, err := fillLookups(value, d.getenv)
	if err != nil {
		d.fail(node, "%s %v", name, err)
		return "", false
	}
	return filled, true
}

// normalize is how keys and fixed words are compared.
func normalize(word string) string {
	return strings.ToLower(strings.TrimSpace(word))
}
