package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/lookup"
	"scw-inventory/internal/text"
)

// A term reads one value.
type term[T any] struct {
	schema *schema
	parse  func(word string) (T, error)
	// closed is set when no value holds a comma, so that `a, b` can only be a list.
	closed bool
}

// one reads a single value. An empty one keeps the default.
func one[T any](target *T, t term[T]) shape {
	return shape{t.schema, func(r *reader, name string, node *yaml.Node) {
		if word, ok := r.literal(name, node); ok && word != "" {
			if parsed, ok := parseTerm(r, name, node, word, t); ok {
				*target = parsed
			}
		}
	}}
}

// list reads a list, or a single value as a list of one. An empty list keeps the default.
func list[T comparable](target *[]T, t term[T]) shape {
	return shape{t.schema.orList(), func(r *reader, name string, node *yaml.Node) {
		if values := readList(r, name, node, t); len(values) > 0 {
			*target = values
		}
	}}
}

// listOrNone is a list for which [] means none.
func listOrNone[T comparable](target *[]T, t term[T]) shape {
	return shape{t.schema.orList(), func(r *reader, name string, node *yaml.Node) {
		if values := readList(r, name, node, t); len(values) > 0 || node.Kind == yaml.SequenceNode {
			*target = values
		}
	}}
}

// hasStrayDash finds `-web`, or an entry indented too far, which YAML folds into one value with no error.
func (r *reader) hasStrayDash(word string) bool {
	return strings.HasPrefix(word, "-") || (strings.Contains(word, " - ") && !bytes.Contains(r.source, []byte(word)))
}

func readList[T comparable](r *reader, name string, node *yaml.Node, t term[T]) (values []T) {
	seen := map[T]bool{}
	for _, item := range items(node) {
		word, ok := r.literal(name, item)
		words := []string{word}
		switch {
		case !ok, word == "" && item == node:
			continue
		case t.closed:
			words = strings.Split(word, ",")
		case item == node && strings.Contains(word, ","):
			r.fail(item, "%s: %s may be one value or several; write [a, b] for several, or [\"a, b\"] for one", name, text.Quote(word))
			continue
		case item.Style == 0 && r.hasStrayDash(word):
			r.fail(item, "%s: %s looks like a list gone wrong; start each entry with \"- \" at the same indentation, or put it in quotes", name, text.Quote(word))
			continue
		}
		for _, word := range words {
			if parsed, ok := parseTerm(r, name, item, word, t); ok && !seen[parsed] {
				seen[parsed], values = true, append(values, parsed)
			}
		}
	}
	return values
}

func items(node *yaml.Node) []*yaml.Node {
	if node.Kind == yaml.SequenceNode {
		return node.Content
	}
	return []*yaml.Node{node}
}

func parseTerm[T any](r *reader, name string, node *yaml.Node, word string, t term[T]) (T, bool) {
	parsed, err := t.parse(word)
	if err != nil {
		r.fail(node, "%s: %v", name, err)
	}
	return parsed, err == nil
}

var anyText = term[string]{schema: textSchema(), parse: func(word string) (string, error) {
	if word == "" {
		return "", errors.New("an entry is empty")
	}
	return word, nil
}}

var glob = term[string]{schema: textSchema(), parse: func(word string) (string, error) {
	if !text.ValidGlob(word) {
		return "", fmt.Errorf("%s is not a valid glob; close each [ with ], or write \\[", text.Quote(word))
	}
	return word, nil
}}

var boolean = term[bool]{schema: booleanSchema(), parse: func(word string) (bool, error) {
	truth, ok := text.Bool(word)
	if !ok {
		return false, fmt.Errorf("%s is neither true nor false", text.Quote(word))
	}
	return truth, nil
}}

// oneOf takes its words in any letter case, and with a space, - or _ for one another.
func oneOf[T ~string](words ...T) term[T] {
	names, loose := asStrings(words), strings.NewReplacer(" ", "_", "-", "_")
	return term[T]{schema: &schema{Enum: names}, closed: true, parse: func(word string) (T, error) {
		index := slices.IndexFunc(names, func(name string) bool { return loose.Replace(name) == loose.Replace(normalize(word)) })
		if index < 0 {
			return "", unknownValue(word, names)
		}
		return words[index], nil
	}}
}

func unknownValue(word string, names []string) error {
	return fmt.Errorf("unknown value %s%s", text.Quote(word), cmp.Or(lookup.Hint(word, names), "; it takes "+text.Or(names)))
}

// either is a boolean spelled with two words.
func either(no, yes string) term[bool] {
	words := oneOf(no, yes)
	return term[bool]{schema: words.schema, parse: func(word string) (bool, error) {
		chosen, err := words.parse(word)
		return chosen == yes, err
	}}
}

func number(least, most int) term[int] {
	return term[int]{schema: &schema{Type: []string{"integer"}, Minimum: &least, Maximum: &most}, parse: func(word string) (int, error) {
		n, err := strconv.Atoi(strings.TrimSpace(word))
		if err != nil || n < least || n > most {
			return 0, fmt.Errorf("%s is not a whole number from %d to %d", text.Quote(word), least, most)
		}
		return n, nil
	}}
}

var duration = term[time.Duration]{schema: &schema{Type: []string{"number", "string"}}, parse: func(word string) (time.Duration, error) {
	span, err := text.Duration(word)
	if err != nil || span <= 0 {
		return 0, fmt.Errorf("%s is not a time above zero; write seconds (90) or a duration (1m30s)", text.Quote(word))
	}
	return span, nil
}}

// path reads a path, which is relative to the config's directory.
func path(target *string) shape {
	return shape{textSchema(), func(r *reader, name string, node *yaml.Node) {
		if word, ok := r.literal(name, node); ok && word != "" {
			*target = r.expandPath(name, node, word)
		}
	}}
}

func (r *reader) expandPath(name string, node *yaml.Node, word string) string {
	rest, atHome := strings.CutPrefix(word+"/", "~/")
	switch {
	case strings.HasPrefix(word, "$"):
		r.fail(node, "%s: variables are not expanded here; write ~ for your home, or the whole path", name)
	case atHome && r.getenv("HOME") == "":
		r.fail(node, "%s: ~ stands for HOME, which is not set; write the whole path", name)
	case atHome:
		return filepath.Join(r.getenv("HOME"), rest)
	case !filepath.IsAbs(word):
		return filepath.Join(filepath.Dir(r.config.Path), word)
	}
	return word
}
