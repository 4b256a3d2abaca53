package config

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/lookup"
	"scw-inventory/internal/text"
)

// reader fills a config from YAML nodes. It carries on after a mistake, to report them all.
type reader struct {
	config   *Config
	source   []byte
	getenv   func(string) string
	lines    map[string]int // of the keys that are set
	uses     []use
	mistakes []mistake
}

func (r *reader) fail(node *yaml.Node, format string, args ...any) {
	r.failAt(node.Line, format, args...)
}

func (r *reader) failAt(line int, format string, args ...any) {
	r.mistakes = append(r.mistakes, mistake{line, fmt.Sprintf(format, args...)})
}

func (r *reader) warn(line int, warning string) {
	r.config.Warnings = append(r.config.Warnings, origin(r.config.Path, line)+": "+warning)
}

// A key is one definition for the reader, the JSON Schema and the reference page.
type key struct {
	name  string
	about string
	shape shape
}

// A shape reads the value of the key called name.
type shape struct {
	schema *schema
	read   func(r *reader, name string, node *yaml.Node)
}

// section is a map with known keys. A key with no value keeps its default.
func section(keys []key) shape {
	described := &schema{Type: []string{"object"}, Properties: map[string]*schema{}, AllowOthers: new(false)}
	names := make([]string, len(keys))
	for i, k := range keys {
		names[i], described.Properties[k.name] = k.name, k.shape.schema.optional(k.about)
	}
	return shape{described, func(r *reader, name string, node *yaml.Node) {
		if node.Kind != yaml.MappingNode {
			r.fail(node, "%s takes `key: value` lines, indented under it, with the keys %s", name, strings.Join(names, ", "))
			return
		}
		r.eachPair(name, node, normalize, func(word string, keyNode, content *yaml.Node) {
			index := slices.Index(names, word)
			switch path := strings.TrimPrefix(name+"."+word, "."); {
			case index < 0:
				r.failUnknown(name, keyNode, names)
			case !isEmpty(content):
				r.lines[path], r.config.Rules.Origins[path] = keyNode.Line, origin(r.config.Path, keyNode.Line)
				keys[index].shape.read(r, path, content)
			}
		})
	}}
}

// A secret key lands in a key's place when the space after its colon is forgotten.
var uuid = regexp.MustCompile(`[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`)

func (r *reader) failUnknown(section string, keyNode *yaml.Node, names []string) {
	word, _, _ := strings.Cut(uuid.ReplaceAllString(keyNode.Value, "..."), ":")
	if section == "" {
		for _, k := range Default().keys() {
			if inner := strings.TrimPrefix(word, k.name+"."); k.shape.schema.Properties[inner] != nil {
				r.fail(keyNode, "unknown key %s; indent %s under %s, or write %[3]s: {%[2]s: ...}", text.Quote(word), inner, k.name)
				return
			}
		}
		r.fail(keyNode, "unknown key %s%s", text.Quote(word), cmp.Or(lookup.Hint(word, names), "; scw-inventory --schema lists the keys"))
		return
	}
	r.fail(keyNode, "%s: unknown key %s%s", section, text.Quote(word), cmp.Or(lookup.Hint(word, names), "; it takes "+text.Or(names)))
}

// eachPair visits a map's entries, whose keys must differ once spelled by spell.
func (r *reader) eachPair(name string, node *yaml.Node, spell func(string) string, visit func(word string, key, content *yaml.Node)) {
	if node.Kind != yaml.MappingNode {
		r.fail(node, "%s takes `key: value` lines, indented under it", name)
		return
	}
	seen := map[string]int{}
	for i := 0; i < len(node.Content); i += 2 {
		keyNode := node.Content[i]
		word := spell(keyNode.Value)
		if line, twice := seen[word]; twice {
			r.fail(keyNode, "%s is set twice, here and on line %d; keep one", text.Quote(word), line)
			continue
		}
		seen[word] = keyNode.Line
		visit(word, keyNode, node.Content[i+1])
	}
}

// scalar returns one value as it was typed: `tags: 2024` and `tags: no` are text.
func (r *reader) scalar(name string, node *yaml.Node) (string, bool) {
	switch {
	case node.Kind == yaml.MappingNode && node.Style == yaml.FlowStyle && len(node.Content) > 0 && node.Content[0].Kind == yaml.MappingNode:
		r.fail(node, "%s: YAML reads a bare {{ as a map; put the value in quotes", name)
	case node.Kind == yaml.MappingNode && strings.HasSuffix(name, "tags"):
		r.fail(node, "%s takes whole tags, not a map; write them as Scaleway has them, such as env=prod", name)
	case node.Kind == yaml.MappingNode:
		r.fail(node, "%s takes text here, not a map; put quotes around a value that holds \": \" or starts with {", name)
	case node.Kind != yaml.ScalarNode:
		r.fail(node, "%s takes one value here, not a list; put quotes around a value that starts with [", name)
	case isEmpty(node):
		r.fail(node, "%s has an entry with no value", name)
	case strings.ContainsAny(firstRune(node.Value), "“”‘’„«"):
		r.fail(node, "%s: the value starts with a typographic quote, which YAML takes as part of it; use plain quotes", name)
	default:
		return node.Value, true
	}
	return "", false
}

var templated = regexp.MustCompile(`^\{\{.*\}\}$|\{\{\s*lookup\b`)

// literal is a scalar that must not be a template, which nothing would evaluate.
func (r *reader) literal(name string, node *yaml.Node) (string, bool) {
	word, ok := r.scalar(name, node)
	if ok && templated.MatchString(word) {
		r.fail(node, "%s is not a template; write the value itself (only credentials may be a lookup of the environment)", name)
		return "", false
	}
	return word, ok
}

func firstRune(word string) string {
	for _, r := range word {
		return string(r)
	}
	return ""
}

func normalize(word string) string { return strings.ToLower(strings.TrimSpace(word)) }
