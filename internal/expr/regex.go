package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

type regexFunc func(r *run, p *pattern, s string, args arguments) (value.Value, error)

// regexBuiltin makes a builtin whose first parameter is a pattern, and which has the parameters
// ignorecase and multiline.
func regexBuiltin(params string, apply regexFunc) builtin {
	names := readSignature(params).names
	ignoreCase, multiline := slices.Index(names, "ignorecase"), slices.Index(names, "multiline")
	keyOf := func(source, ignoreCase, multiline value.Value) (patternKey, error) {
		s, err := needString(source)
		return patternKey{s, Truthy(ignoreCase), Truthy(multiline)}, err
	}
	return builtin{
		params: params,
		prepare: func(c *call) error {
			source, ok := c.args[0].(constant)
			if !ok {
				return nil
			}
			// A flag that is not constant is taken to be off, which still checks the pattern.
			folds, _ := c.args[ignoreCase].(constant)
			lines, _ := c.args[multiline].(constant)
			key, err := keyOf(source.value, folds.value, lines.value)
			if err != nil {
				return err
			}
			if c.pattern, err = compilePattern(key); err != nil || !c.constant {
				return err
			}
			// Applying it once shows a mistake in a replacement or in the name of a group.
			_, err = apply(&run{left: workLimit}, c.pattern, "", arguments{c, c.known})
			return err
		},
		apply: func(r *run, in value.Value, args arguments) (value.Value, error) {
			key, err := keyOf(args.at[0], args.at[ignoreCase], args.at[multiline])
			if err != nil {
				return nil, err
			}
			p, err := r.pattern(key, args.call.pattern)
			if err != nil {
				return nil, err
			}
			s, err := str(in)
			if err != nil {
				return nil, err
			}
			return apply(r, p, s, args)
		},
	}
}

func (r *run) pattern(key patternKey, prepared *pattern) (*pattern, error) {
	for _, p := range []*pattern{prepared, r.lastPattern} {
		if p != nil && p.patternKey == key {
			return p, nil
		}
	}
	const byteCost, classCost = 256, 32 << 10
	if err := r.spend(1, min(len(key.source), longestSource)*byteCost+min(strings.Count(key.source, `\`), mostClasses)*classCost); err != nil {
		return nil, err
	}
	p, err := compilePattern(key)
	if err != nil {
		return nil, err
	}
	r.lastPattern = p
	return p, r.spend(p.size, itemCost)
}

// matches makes the test for one of Python's match types; "" takes it from the last argument.
func matches(how string) regexFunc {
	return func(r *run, p *pattern, s string, args arguments) (value.Value, error) {
		how := how
		if how == "" {
			how = Text(given(args.at[len(args.at)-1], value.String("search")))
		}
		switch how {
		case "search":
			match, err := r.first(p, p.regex, s)
			return value.Bool(match != nil), err
		case "match":
			match, err := r.first(p, p.regex, s)
			return value.Bool(match != nil && match[0] == 0), err
		case "fullmatch":
			match, err := r.first(p, p.longest, s)
			return value.Bool(match != nil && match[0] == 0 && match[1] == len(s)), err
		}
		return nil, fmt.Errorf("match_type is %s; use search, match or fullmatch", text.Quote(how))
	}
}

// captured is the text of a group, and whether the group took part in the match.
func captured(s string, match []int, group int) (string, bool) {
	if match[2*group] < 0 {
		return "", false
	}
	return s[match[2*group]:match[2*group+1]], true
}

func regexSearch(r *run, p *pattern, s string, args arguments) (value.Value, error) {
	var groups []int
	for _, reference := range args.further() {
		parts, err := p.readReplacement(Text(reference))
		if err != nil {
			return nil, err
		}
		// Here, unlike in a replacement, \0 is the whole match and \g<1> is nothing.
		switch spelled := Text(reference); {
		case spelled == `\0`:
			groups = append(groups, 0)
		case len(parts) == 1 && parts[0].group > 0 && (spelled[1] != 'g' || identifier.MatchString(spelled[3:])):
			groups = append(groups, parts[0].group)
		default:
			return nil, fmt.Errorf(`%s does not name a group; write '\\1' or '\\g<name>'`, text.Quote(spelled))
		}
	}
	match, err := r.first(p, p.regex, s)
	if match == nil {
		return value.Null{}, err
	}
	if groups == nil {
		return value.String(s[match[0]:match[1]]), nil
	}
	found := make(value.List, len(groups))
	for i, group := range groups {
		found[i] = value.Null{}
		if part, ok := captured(s, match, group); ok {
			found[i] = value.String(part)
		}
	}
	return found, nil
}

func regexFindAll(r *run, p *pattern, s string, _ arguments) (value.Value, error) {
	matches, err := r.all(p, s)
	if err != nil {
		return nil, err
	}
	groups := p.regex.NumSubexp()
	if err := r.spend(len(matches), groups*itemCost); err != nil {
		return nil, err
	}
	found := make(value.List, len(matches))
	for i, match := range matches {
		if groups <= 1 {
			part, _ := captured(s, match, groups)
			found[i] = value.String(part)
			continue
		}
		parts := make(tuple, groups)
		for group := range parts {
			part, _ := captured(s, match, group+1)
			parts[group] = value.String(part)
		}
		found[i] = parts
	}
	return found, nil
}

func regexReplace(r *run, p *pattern, s string, args arguments) (value.Value, error) {
	replacement, err := needString(given(args.at[1], value.String("")))
	if err != nil {
		return nil, err
	}
	parts, err := p.readReplacement(replacement)
	if err != nil {
		return nil, err
	}
	count, err := needCount(args.at[4], 0)
	if err != nil || count < 0 {
		return nil, errors.New("count must be an integer that is not negative")
	}
	matches, err := r.all(p, s)
	if err != nil {
		return nil, err
	}
	if count > 0 {
		matches = matches[:min(count, len(matches))]
	}
	var out strings.Builder
	out.Grow(len(s))
	done := 0
	for _, match := range matches {
		out.WriteString(s[done:match[0]])
		done = match[1]
		for _, part := range parts {
			if part.group >= 0 {
				part.text, _ = captured(s, match, part.group)
			}
			if err := r.spend(len(part.text)+1, 1); err != nil {
				return nil, err
			}
			out.WriteString(part.text)
		}
	}
	out.WriteString(s[done:])
	return value.String(out.String()), nil
}

// A replacementPart is a group, or text if group is negative.
type replacementPart struct {
	text  string
	group int
}

func (p *pattern) readReplacement(s string) ([]replacementPart, error) {
	var parts []replacementPart
	for rest := s; rest != ""; {
		size := strings.IndexByte(rest, '\\')
		if size < 0 {
			size = len(rest)
		}
		part := replacementPart{rest[:size], -1}
		if size == 0 {
			var ok bool
			if part, size, ok = p.readReference(rest); !ok {
				return nil, fmt.Errorf("%s has an unknown escape, or refers to a group that the pattern lacks", text.Quote(s))
			}
		}
		parts, rest = append(parts, part), rest[size:]
	}
	return parts, nil
}

// readReference reads the backslash that s starts with, and what belongs to it.
func (p *pattern) readReference(s string) (part replacementPart, size int, ok bool) {
	if len(s) < 2 {
		return part, 0, false
	}
	digits, _ := leadingDigits(s[1:min(len(s), 4)])
	switch octal, length := octalEscape(digits); {
	case length == 3 || s[1] == '0':
		return replacementPart{string(octal), -1}, 1 + length, octal <= 0xff
	case digits != "":
		digits = digits[:min(len(digits), 2)]
		part.group, size = smallNumber(digits), 1+len(digits)
	case strings.HasPrefix(s, `\g<`):
		name, _, closed := strings.Cut(s[3:], ">")
		if !closed || name == "" {
			return part, 0, false
		}
		part.group, size = p.regex.SubexpIndex(name), len(name)+len(`\g<>`)
		if digits, rest := leadingDigits(name); rest == "" {
			part.group = smallNumber(digits)
		}
	case s[1] == '\\':
		return replacementPart{`\`, -1}, 2, true
	case controlEscape(s[1]) != 0:
		return replacementPart{string(controlEscape(s[1])), -1}, 2, true
	default:
		return replacementPart{`\`, -1}, 1, !isASCIILetter(s[1])
	}
	return part, size, part.group >= 0 && part.group <= p.regex.NumSubexp()
}
