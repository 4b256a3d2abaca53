package config

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/text"
)

// A binding decodes the value of the key called name into a field of the config, and describes that value.
type binding struct {
	decode func(d *decoder, name string, node *yaml.Node)

	schema       *schema
	subkeys      []setting // of a map, or of each map in a list
	defaultValue string    // as it would be typed, or ""
}

// one binds a single value. An empty one keeps the default.
func one[T any](target *T, t scalarType[T]) binding {
	decode := func(d *decoder, name string, node *yaml.Node) {
		word, ok := d.plainValue(name, node)
		if !ok || word == "" {
			return
		}

		parsed, err := t.parse(word)
		if err != nil {
			d.fail(node, "%s: %v", name, err)
			return
		}
		*target = parsed
	}
	return binding{decode: decode, schema: t.schema.orLookup(), defaultValue: t.show(*target)}
}

// optional binds a single value for which unset differs from every value.
func optional[T any](target **T, t scalarType[T]) binding {
	parse := func(word string) (*T, error) {
		parsed, err := t.parse(word)
		return &parsed, err
	}
	return one(target, scalarType[*T]{schema: t.schema, parse: parse})
}

// list binds a list, or a single value as a list of one. An empty list keeps the default.
func list[T comparable](target *[]T, t scalarType[T]) binding {
	decode := func(d *decoder, name string, node *yaml.Node) {
		values := decodeList(d, name, node, t)
		if len(values) > 0 {
			*target = values
		}
	}
	return binding{decode: decode, schema: t.schema.orLookup().orList(), defaultValue: showList(*target)}
}

// listOrNone binds a list for which [] means none.
func listOrNone[T comparable](target *[]T, t scalarType[T]) binding {
	bound := list(target, t)
	bound.decode = func(d *decoder, name string, node *yaml.Node) {
		values := decodeList(d, name, node, t)
		if len(values) > 0 || node.Kind == yaml.SequenceNode {
			*target = values
		}
	}
	return bound
}

func showList[T any](values []T) string {
	if len(values) == 0 {
		return ""
	}

	words := make([]string, len(values))
	for i, value := range values {
		words[i] = fmt.Sprint(value)
	}
	return "[" + strings.Join(words, ", ") + "]"
}

// decodeList returns a list's values, each once.
func decodeList[T comparable](d *decoder, name string, node *yaml.Node, t scalarType[T]) []T {
	var values []T
	seen := map[T]bool{}

	for _, item := range items(node) {
		for _, word := range d.wordsOf(name, item, item == node, t.hasNoCommas) {
			parsed, err := t.parse(word)
			if err != nil {
				d.fail(item, "%s: %v", name, err)
			} else if !seen[parsed] {
				seen[parsed] = true
				values = append(values, parsed)
			}
		}
	}
	return values
}

// wordsOf returns the values that one item of a list stands for. An item is alone when it stands for the whole list.
func (d *decoder) wordsOf(name string, item *yaml.Node, alone, splitAtCommas bool) []string {
	word, ok := d.plainValue(name, item)

	switch {
	case !ok, alone && word == "":
		return nil
	case splitAtCommas:
		return strings.Split(word, ",")
	case alone && strings.Contains(word, ","):
		d.fail(item, `%s: %s may be one value or several; write [a, b] for several, or ["a, b"] for one`,
			name, text.Quote(word))
		return nil
	case item.Style == 0 && d.hasStrayDash(item.Value):
		d.fail(item, `%s: %s looks like a badly indented list; start each entry with "- " at the same indentation, `+
			"or put it in quotes", name, text.Quote(word))
		return nil
	}
	return []string{word}
}

// hasStrayDash finds `-web`, or an entry indented too far, which YAML folds into one value with no error.
func (d *decoder) hasStrayDash(word string) bool {
	isFolded := strings.Contains(word, " - ") && !bytes.Contains(d.source, []byte(word))
	return isFolded || strings.HasPrefix(word, "-")
}

// items reads a single value as a list of one.
func items(node *yaml.Node) []*yaml.Node {
	if node.Kind == yaml.SequenceNode {
		return node.Content
	}
	return []*yaml.Node{node}
}

// path binds a path, which is relative to the config's directory.
func path(target *string) binding {
	decode := func(d *decoder, name string, node *yaml.Node) {
		word, ok := d.plainValue(name, node)
		if ok && word != "" {
			*target = d.expandPath(name, node.Line, word)
		}
	}
	return binding{decode: decode, schema: textSchema()}
}

func (d *decoder) expandPath(name string, line int, typed string) string {
	underHome, startsAtHome := strings.CutPrefix(typed+"/", "~/")
	home := d.getenv("HOME")

	switch {
	case strings.HasPrefix(typed, "$"):
		d.failAt(line, "%s: shell variables are not expanded here; write ~ for your home, or the whole path", name)
	case startsAtHome && home == "":
		d.failAt(line, "%s: ~ stands for HOME, which is not set; write the whole path", name)
	case startsAtHome:
		return filepath.Join(home, underHome)
	case !filepath.IsAbs(typed):
		return filepath.Join(filepath.Dir(d.config.Path), typed)
	}
	return typed
}
