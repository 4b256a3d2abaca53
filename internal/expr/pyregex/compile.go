// Package pyregex runs Python's regular expressions on Go's engine. It refuses a pattern, or a text,
// on which the two engines could disagree.
package pyregex

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/text"
)

const maxInstructions = 20_000

// Source is a pattern as written, with its flags.
type Source struct {
	Text       string
	IgnoreCase bool
	Multiline  bool
}

// A Pattern is a Python regular expression, rewritten for Go's engine. It is safe for concurrent use.
type Pattern struct {
	Source   Source
	features features
	size     int // instructions, each of which may run for every byte

	regex   *regexp.Regexp
	longest *regexp.Regexp // the same, preferring the longest match

	// Only a pattern that can match nothing has these. They match right after one character, which
	// gives ^ and \b their context.
	resumed        *regexp.Regexp
	resumedLongest *regexp.Regexp
}

// Compile is re.compile.
func Compile(source Source) (*Pattern, error) {
	p, err := compile(source)
	if err != nil {
		return nil, fmt.Errorf("in the pattern %s, %w", text.Quote(source.Text), err)
	}
	return p, nil
}

// CompileMetered is Compile for a pattern that is only known on a host, and so counts as work.
func CompileMetered(meter *limit.Meter, source Source) (*Pattern, error) {
	const byteCost, classCost = 256, 32 << 10
	length := min(len(source.Text), limit.Source)
	classes := min(strings.Count(source.Text, `\`), maxClasses)
	if err := meter.Spend(1, length*byteCost+classes*classCost); err != nil {
		return nil, err
	}

	p, err := Compile(source)
	if err != nil {
		return nil, err
	}
	return p, meter.SpendOnItems(p.size)
}

func compile(source Source) (*Pattern, error) {
	translated, features, err := translate(source)
	if err != nil {
		return nil, err
	}

	tree, err := syntax.Parse(translated, syntax.Perl)
	if err != nil {
		return nil, syntaxError(err)
	}
	if repeatsEmpty(tree) {
		// Python and Go leave such a loop at different moments.
		return nil, limit.Unsupported("repeating a group that can be empty", "")
	}

	p := &Pattern{Source: source, features: features, size: instructions(tree)}
	if p.size > maxInstructions {
		return nil, errors.New("there is too much repetition")
	}

	p.regex, err = regexp.Compile(translated)
	if err != nil {
		return nil, syntaxError(err)
	}
	p.longest = preferringLongest(*p.regex)

	if canBeEmpty(tree) {
		p.resumed, err = regexp.Compile(`\A(?s:.)(?:` + translated + `)`)
		if err != nil {
			return nil, syntaxError(err)
		}
		p.resumedLongest = preferringLongest(*p.resumed)
	}
	return p, nil
}

func preferringLongest(regex regexp.Regexp) *regexp.Regexp {
	regex.Longest()
	return &regex
}

// syntaxError drops the rewritten source, which the user would not recognise.
func syntaxError(err error) error {
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		return limit.Unsupported("the syntax ("+bad.Code.String()+")", "")
	}
	return err
}

// instructions estimates the size of the compiled tree.
func instructions(tree *syntax.Regexp) int {
	size := 1
	if tree.Op == syntax.OpLiteral {
		size = len(tree.Rune)
	}
	for _, sub := range tree.Sub {
		size += instructions(sub)
	}
	if tree.Op == syntax.OpRepeat {
		size *= max(tree.Min, tree.Max, 1)
	}
	return size
}

func canBeEmpty(tree *syntax.Regexp) bool {
	switch tree.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL, syntax.OpNoMatch:
		return false
	case syntax.OpStar, syntax.OpQuest:
		return true
	case syntax.OpRepeat:
		return tree.Min == 0 || canBeEmpty(tree.Sub[0])
	case syntax.OpAlternate:
		return slices.ContainsFunc(tree.Sub, canBeEmpty)
	}

	for _, sub := range tree.Sub {
		if !canBeEmpty(sub) {
			return false
		}
	}
	return true
}

// repeatsEmpty tells whether some loop in the tree has a body that can be empty.
func repeatsEmpty(tree *syntax.Regexp) bool {
	loops := tree.Op == syntax.OpStar || tree.Op == syntax.OpPlus || (tree.Op == syntax.OpRepeat && tree.Max != 1)
	if loops && canBeEmpty(tree.Sub[0]) {
		return true
	}
	return slices.ContainsFunc(tree.Sub, repeatsEmpty)
}
