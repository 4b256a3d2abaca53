package config

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"scw-inventory/internal/match"
	"scw-inventory/internal/text"
)

// A scalarType parses one value of a config.
type scalarType[T any] struct {
	schema *schema
	parse  func(word string) (T, error)
	format func(value T) string // optional, to document a default
	// hasNoCommas is set when no value holds a comma, so that `a, b` can only be a list.
	hasNoCommas bool
}

func (t scalarType[T]) show(value T) string {
	if t.format == nil {
		return ""
	}
	return t.format(value)
}

var nonEmptyString = scalarType[string]{
	schema: textSchema(),
	parse: func(word string) (string, error) {
		if word == "" {
			return "", errors.New("an entry is empty")
		}
		return word, nil
	},
}

var glob = scalarType[string]{
	schema: textSchema(),
	parse: func(word string) (string, error) {
		if !text.ValidGlob(word) {
			return "", fmt.Errorf(`%s is not a valid glob; close each [ with ], or write \[`, text.Quote(word))
		}
		return word, nil
	},
}

var boolean = scalarType[bool]{
	schema: booleanSchema(),
	format: strconv.FormatBool,
	parse: func(word string) (bool, error) {
		truth, ok := text.Bool(word)
		if !ok {
			return false, fmt.Errorf("%s is neither true nor false", text.Quote(word))
		}
		return truth, nil
	},
}

var duration = scalarType[time.Duration]{
	schema: &schema{Type: []string{"number", "string"}},
	format: func(span time.Duration) string { return fmt.Sprint(span.Seconds()) },
	parse: func(word string) (time.Duration, error) {
		span, err := text.Duration(word)
		if err != nil || span <= 0 {
			return 0, fmt.Errorf("%s is not a time above zero; write seconds (90) or a duration (1m30s)",
				text.Quote(word))
		}
		return span, nil
	},
}

// number is a whole number in a range.
func number(lowest, highest int) scalarType[int] {
	return scalarType[int]{
		schema: &schema{Type: []string{"integer"}, Minimum: &lowest, Maximum: &highest},
		format: strconv.Itoa,
		parse: func(word string) (int, error) {
			n, err := strconv.Atoi(strings.TrimSpace(word))
			if err != nil || n < lowest || n > highest {
				return 0, fmt.Errorf("%s is not a whole number from %d to %d", text.Quote(word), lowest, highest)
			}
			return n, nil
		},
	}
}

var separatorsAsUnderscores = strings.NewReplacer(" ", "_", "-", "_")

// oneOf takes its choices in any letter case, and with a space, - or _ for one another.
func oneOf[T ~string](choices ...T) scalarType[T] {
	names := asStrings(choices)

	return scalarType[T]{
		schema:      &schema{Enum: names},
		hasNoCommas: true,
		format:      func(choice T) string { return string(choice) },
		parse: func(word string) (T, error) {
			wanted := separatorsAsUnderscores.Replace(normalize(word))
			for _, choice := range choices {
				if separatorsAsUnderscores.Replace(string(choice)) == wanted {
					return choice, nil
				}
			}
			return "", unknownValue(word, names)
		},
	}
}

// either is a boolean spelled with two words.
func either(no, yes string) scalarType[bool] {
	choices := oneOf(no, yes)

	return scalarType[bool]{
		schema: choices.schema,
		format: func(truth bool) string {
			if truth {
				return yes
			}
			return no
		},
		parse: func(word string) (bool, error) {
			chosen, err := choices.parse(word)
			return chosen == yes, err
		},
	}
}

func unknownValue(word string, names []string) error {
	hint := cmp.Or(match.Hint(word, names), "; it takes "+text.Or(names))
	return fmt.Errorf("unknown value %s%s", text.Quote(word), hint)
}

func asStrings[T ~string](words []T) []string {
	names := make([]string, len(words))
	for i, word := range words {
		names[i] = string(word)
	}
	return names
}
