package builtin

import (
	"errors"
	"fmt"
	"slices"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pyregex"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/expr/syntax"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// A patternFunc is a stringFunc that is also given its compiled pattern.
type patternFunc func(r *Run, p *pyregex.Pattern, s string, args arguments) (value.Value, error)

// A patternBuiltin has a pattern as its first parameter, and the two flags at these positions.
type patternBuiltin struct {
	ignoreCaseAt int
	multilineAt  int
	compute      patternFunc
}

func withPattern(params string, compute patternFunc) definition {
	names := readSignature(params).names
	b := &patternBuiltin{
		ignoreCaseAt: slices.Index(names, "ignorecase"),
		multilineAt:  slices.Index(names, "multiline"),
		compute:      compute,
	}
	return definition{params: params, prepare: b.prepare, apply: b.apply}
}

func patternSource(pattern, ignoreCase, multiline value.Value) (pyregex.Source, error) {
	s, err := pyvalue.NeedString(pattern)
	return pyregex.Source{Text: s, IgnoreCase: pyvalue.Truthy(ignoreCase), Multiline: pyvalue.Truthy(multiline)}, err
}

// prepare compiles a constant pattern.
func (b *patternBuiltin) prepare(c *Call) error {
	pattern := syntax.Constant(c.Args[0])
	if pattern == nil {
		return nil
	}

	// A flag that is not constant is taken to be off, which still checks the pattern.
	ignoreCase := syntax.Constant(c.Args[b.ignoreCaseAt])
	multiline := syntax.Constant(c.Args[b.multilineAt])
	source, err := patternSource(pattern, ignoreCase, multiline)
	if err != nil {
		return err
	}
	c.pattern, err = pyregex.Compile(source)
	if err != nil || c.Constants == nil {
		return err
	}

	// Applying it once shows a mistake in a replacement or in the name of a group.
	_, err = b.compute(&Run{}, c.pattern, "", arguments{call: c, values: c.Constants})
	return err
}

func (b *patternBuiltin) apply(r *Run, input value.Value, args arguments) (value.Value, error) {
	source, err := patternSource(args.at(0), args.at(b.ignoreCaseAt), args.at(b.multilineAt))
	if err != nil {
		return nil, err
	}
	pattern, err := r.compile(source, args.call.pattern)
	if err != nil {
		return nil, err
	}
	s, err := pyvalue.Str(input)
	if err != nil {
		return nil, err
	}
	return b.compute(r, pattern, s, args)
}

// compile uses the pattern that was prepared, or the last one compiled, if it has this source.
func (r *Run) compile(source pyregex.Source, prepared *pyregex.Pattern) (*pyregex.Pattern, error) {
	for _, known := range []*pyregex.Pattern{prepared, r.lastPattern} {
		if known != nil && known.Source == source {
			return known, nil
		}
	}

	pattern, err := pyregex.CompileMetered(&r.Meter, source)
	if err != nil {
		return nil, err
	}
	r.lastPattern = pattern
	return pattern, nil
}

func searchTest(r *Run, p *pyregex.Pattern, s string, _ arguments) (value.Value, error) {
	match, err := p.Search(&r.Meter, s)
	return value.Bool(match != nil), err
}

func matchTest(r *Run, p *pyregex.Pattern, s string, _ arguments) (value.Value, error) {
	matches, err := p.MatchesStart(&r.Meter, s)
	return value.Bool(matches), err
}

func regexTest(r *Run, p *pyregex.Pattern, s string, args arguments) (value.Value, error) {
	matchType := pyvalue.Text(args.or(3, value.String("search")))
	switch matchType {
	case "search":
		return searchTest(r, p, s, args)
	case "match":
		return matchTest(r, p, s, args)
	case "fullmatch":
		matches, err := p.MatchesAll(&r.Meter, s)
		return value.Bool(matches), err
	}
	return nil, fmt.Errorf("match_type is %s; use search, match or fullmatch", text.Quote(matchType))
}

func regexSearch(r *Run, p *pyregex.Pattern, s string, args arguments) (value.Value, error) {
	var groups []int
	for _, reference := range args.further() {
		group, err := referencedGroup(p, pyvalue.Text(reference))
		if err != nil {
			return nil, err
		}
		groups = append(groups, group)
	}

	match, err := p.Search(&r.Meter, s)
	if match == nil {
		return value.Null{}, err
	}
	if groups == nil {
		whole, _ := match.Group(s, 0)
		return value.String(whole), nil
	}

	found := make(value.List, len(groups))
	for i, group := range groups {
		found[i] = value.Null{}
		if part, ok := match.Group(s, group); ok {
			found[i] = value.String(part)
		}
	}
	return found, nil
}

var numberInBrackets = text.Pattern(`^\\g<\d`)

// referencedGroup reads an argument of regex_search. Unlike in a replacement, \0 is the whole match
// and \g<1> is nothing.
func referencedGroup(p *pyregex.Pattern, reference string) (int, error) {
	if reference == `\0` {
		return 0, nil
	}

	replacement, err := p.ParseReplacement(reference)
	if err != nil {
		return 0, err
	}
	group, ok := replacement.SoleGroup()
	if !ok || numberInBrackets().MatchString(reference) {
		return 0, fmt.Errorf(`%s does not name a group; write '\\1' or '\\g<name>'`, text.Quote(reference))
	}
	return group, nil
}

func regexFindAll(r *Run, p *pyregex.Pattern, s string, _ arguments) (value.Value, error) {
	matches, err := p.FindAll(&r.Meter, s)
	if err != nil {
		return nil, err
	}
	if err := r.Meter.Spend(len(matches), p.Groups()*limit.ItemCost); err != nil {
		return nil, err
	}

	found := make(value.List, len(matches))
	for i, match := range matches {
		found[i] = findAllItem(s, match, p.Groups())
	}
	return found, nil
}

// findAllItem is the whole match, or the only group, or a tuple of several.
func findAllItem(s string, match pyregex.Match, groups int) value.Value {
	if groups <= 1 {
		part, _ := match.Group(s, groups)
		return value.String(part)
	}

	parts := make(pyvalue.Tuple, groups)
	for i := range parts {
		part, _ := match.Group(s, i+1)
		parts[i] = value.String(part)
	}
	return parts
}

func regexReplace(r *Run, p *pyregex.Pattern, s string, args arguments) (value.Value, error) {
	template, err := pyvalue.NeedString(args.or(1, value.String("")))
	if err != nil {
		return nil, err
	}
	replacement, err := p.ParseReplacement(template)
	if err != nil {
		return nil, err
	}
	count, err := pyvalue.NeedCount(args.at(4), 0)
	if err != nil || count < 0 {
		return nil, errors.New("count must be an integer that is not negative")
	}

	replaced, err := p.Replace(&r.Meter, s, replacement, count)
	return value.String(replaced), err
}
