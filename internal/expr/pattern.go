package expr

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"scw-inventory/internal/text"
)

const largestPattern = 20_000

type patternKey struct {
	source                string
	ignoreCase, multiline bool
}

// A pattern is a Python regular expression, rewritten for Go's engine.
type pattern struct {
	patternKey
	traits
	regex *regexp.Regexp
	size  int // instructions, each of which may run for every byte
	// For a pattern that can match nothing: the longest match, and the first and the longest
	// match right after one character, which gives ^ and \b their context.
	longest, resumed, resumedLongest *regexp.Regexp
}

func compilePattern(key patternKey) (*pattern, error) {
	p, err := compileTranslated(key)
	if err != nil {
		return nil, fmt.Errorf("in the pattern %s, %w", text.Quote(key.source), err)
	}
	return p, nil
}

func compileTranslated(key patternKey) (*pattern, error) {
	source, traits, err := translate(key)
	if err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, patternError(err)
	}
	if repeatsNothing(tree) {
		// Python and Go leave such a loop at different moments.
		return nil, unsupported("repeating a group that can be empty", "")
	}
	p := &pattern{patternKey: key, traits: traits, size: instructions(tree)}
	if p.size > largestPattern {
		return nil, errors.New("there is too much repetition")
	}
	if p.regex, err = regexp.Compile(source); err != nil {
		return nil, patternError(err)
	}
	if canBeEmpty(tree) {
		if p.resumed, err = regexp.Compile(`\A(?s:.)(?:` + source + `)`); err != nil {
			return nil, patternError(err)
		}
		p.resumedLongest = longest(*p.resumed)
	}
	p.longest = longest(*p.regex)
	return p, nil
}

func longest(regex regexp.Regexp) *regexp.Regexp {
	regex.Longest()
	return &regex
}

// patternError drops the rewritten source, which the user would not recognise.
func patternError(err error) error {
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		return unsupported("the syntax ("+bad.Code.String()+")", "")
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
	return !slices.ContainsFunc(tree.Sub, func(sub *syntax.Regexp) bool { return !canBeEmpty(sub) })
}

func repeatsNothing(tree *syntax.Regexp) bool {
	loops := tree.Op == syntax.OpStar || tree.Op == syntax.OpPlus || tree.Op == syntax.OpRepeat && tree.Max != 1
	return loops && canBeEmpty(tree.Sub[0]) || slices.ContainsFunc(tree.Sub, repeatsNothing)
}

// check refuses a subject on which Go's engine could disagree with Python's.
func (p *pattern) check(s string) error {
	if p.dollar && strings.HasSuffix(s, "\n") {
		return unsupported("$ on "+text.Quote(s)+", which ends in a line break,", `; trim it, or write \Z`)
	}
	if isASCII(s) {
		return nil
	}
	for _, r := range s {
		if p.boundary && r >= utf8.RuneSelf && isAlphanumeric(r) {
			return unsupported(`\b or \B on `+text.Quote(s)+", which is not ascii,", "")
		}
		if p.folds && foldsOddly(r) {
			return unsupported("ignoring the case of "+text.Quote(string(r)), "")
		}
	}
	if p.classes > 0 || p.boundary || p.folds {
		return checkAssigned(s)
	}
	return nil
}

// foldsOddly is true of a character that is not simply one of a pair of cases.
func foldsOddly(r rune) bool {
	return r >= utf8.RuneSelf && (r == 'İ' || r == 'ı' || irregularCase(r) || unicode.SimpleFold(unicode.SimpleFold(r)) != r)
}

func (p *pattern) scanCost(s string) int {
	return int(min(int64(len(s)+1)*int64(p.size)*int64(1+p.regex.NumSubexp()/16)/4, workLimit)) + itemCost
}

// first returns the spans of the first match, or nil.
func (r *run) first(p *pattern, regex *regexp.Regexp, s string) ([]int, error) {
	if err := p.check(s); err != nil {
		return nil, err
	}
	if err := r.spend(1, p.scanCost(s)); err != nil {
		return nil, err
	}
	return regex.FindStringSubmatchIndex(s), nil
}

// all returns the spans of the matches that Python's finditer gives.
func (r *run) all(p *pattern, s string) ([][]int, error) {
	if err := p.check(s); err != nil {
		return nil, err
	}
	// Finding one match can take a scan of all that follows it.
	cost := p.scanCost(s)
	found := p.regex.FindAllStringSubmatchIndex(s, max(r.left, 0)/cost)
	if err := r.spend(len(found)+1, cost); err != nil || p.resumed == nil {
		return found, err
	}
	var matches [][]int
	for i, match := range found {
		matches = append(matches, match)
		end := match[1]
		if match[0] < end {
			// Go skips an empty match that touches the match before it. Python keeps it.
			if i+1 < len(found) && found[i+1][0] == end {
				continue
			}
			empty := resume(p.resumed, s, end)
			if empty == nil {
				continue
			}
			matches = append(matches, empty)
		}
		// After an empty match Python looks for a longer one at the same place. Go cannot.
		var longer []int
		if end == 0 {
			longer = p.longest.FindStringIndex(s)
		} else {
			longer = resume(p.resumedLongest, s, end)
		}
		if longer != nil && longer[1] > end {
			return nil, unsupported("the pattern "+text.Quote(p.source)+", which prefers an empty match to a longer one,", "")
		}
	}
	return matches, nil
}

// resume matches exactly at offset, which is not 0.
func resume(regex *regexp.Regexp, s string, offset int) []int {
	_, size := utf8.DecodeLastRuneInString(s[:offset])
	spans := regex.FindStringSubmatchIndex(s[offset-size:])
	for i := range spans {
		if i == 0 {
			spans[i] = offset
		} else if spans[i] >= 0 {
			spans[i] += offset - size
		}
	}
	return spans
}
