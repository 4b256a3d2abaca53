package expr

import (
	"strings"
	"testing"
)

// spell writes the names with a ? after each that is guarded.
func spell(names []Name) string {
	var words []string
	for _, name := range names {
		if name.Guarded {
			name.Name += "?"
		}
		words = append(words, name.Name)
	}
	return strings.Join(words, " ")
}

func TestNames(t *testing.T) {
	for source, want := range map[string]string{
		"'text' ~ true ~ none":                       "",
		"b + a.x * b[c] - -d[e:f]":                   "b a c d e f",
		"a if b else c":                              "a b c",
		"{a: [b, (c,)]} == dict(k=d)":                "a b c d",
		"a | sort(attribute=b, reverse=c)":           "a b c",
		"a | map('replace', b, c) | select('in', d)": "a b c d",
		"a | default(1)":                             "a?",
		"a.x[0][1:].lower() | trim | d(1)":           "a?",
		"a | ansible.builtin.default(b)":             "a? b",
		"a | default(b) | default(1)":                "a? b?",
		"a[b] | default(1)":                          "a? b",
		"(a ~ 'x') | default(1)":                     "a",
		"(a or b) | default(1)":                      "a b?",
		"a | default(1) ~ a":                         "a",
		"a is defined":                               "a?",
		"a.x is not undefined":                       "a?",
		"a is none":                                  "a",
		"a is defined and a == 1":                    "a?",
		"a.x is defined and b and a.y":               "a? b",
		"a == 1 and a is defined":                    "a",
		"a is defined or a == 1":                     "a",
		"a is not defined or a == 1":                 "a?",
		"a is undefined and a":                       "a",
		"a if a is defined else b":                   "a? b",
		"b if a is defined else a":                   "b a",
		"1 if a is undefined else a":                 "a?",
		"a ~ b if a is defined and b is defined":     "a? b?",
		"a if a is defined or b is defined else 1":   "a b?",
		"a if a.x is defined or a.y is defined":      "a?",
		"a if a | default(false) else 1":             "a?",
		"a if a | default(true) else 1":              "a",
		"a if a | default(1) is defined else 1":      "a",
		"(a is defined) | ternary(a, b)":             "a? b",
		"(a is defined) | ternary(a ~ 'x', 1)":       "a",
	} {
		e, err := Parse(source)
		if err != nil {
			t.Errorf("%s: %v", source, err)
		} else if got := spell(e.Names()); got != want {
			t.Errorf("%s reads %q, want %q", source, got, want)
		}
	}
}

func TestNamesOfATemplate(t *testing.T) {
	e, err := ParseTemplate("c {{ b | default(1) }}.{{ a }}")
	if err != nil {
		t.Fatal(err)
	}
	if got := spell(e.Names()); got != "b? a" {
		t.Errorf("got %q", got)
	}
}
