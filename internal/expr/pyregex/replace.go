package pyregex

import (
	"fmt"
	"strings"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/text"
)

const noGroup = -1

// A Replacement is the template of re.sub, in parts.
type Replacement []replacementPart

// A replacementPart is a group, or else text.
type replacementPart struct {
	text  string
	group int
}

func literalPart(s string) replacementPart { return replacementPart{text: s, group: noGroup} }

// SoleGroup returns the capturing group that the replacement consists of, if it is no more than that.
func (r Replacement) SoleGroup() (int, bool) {
	if len(r) != 1 || r[0].group <= 0 {
		return 0, false
	}
	return r[0].group, true
}

// Replace is re.sub. A count of 0 replaces every match.
func (p *Pattern) Replace(meter *limit.Meter, s string, replacement Replacement, count int) (string, error) {
	matches, err := p.FindAll(meter, s)
	if err != nil {
		return "", err
	}
	if count > 0 {
		matches = matches[:min(count, len(matches))]
	}

	var out strings.Builder
	out.Grow(len(s))
	done := 0
	for _, spans := range matches {
		match := Match(spans)
		out.WriteString(s[done:match.start()])
		done = match.end()

		for _, part := range replacement {
			if part.group != noGroup {
				part.text, _ = match.Group(s, part.group)
			}
			if err := meter.Spend(len(part.text)+1, 1); err != nil {
				return "", err
			}
			out.WriteString(part.text)
		}
	}
	out.WriteString(s[done:])
	return out.String(), nil
}

// ParseReplacement reads a template whose references are to this pattern's groups.
func (p *Pattern) ParseReplacement(template string) (Replacement, error) {
	var parts Replacement
	for rest := template; rest != ""; {
		plain, _, _ := strings.Cut(rest, `\`)
		if plain != "" {
			parts = append(parts, literalPart(plain))
			rest = rest[len(plain):]
			continue
		}

		part, size, ok := p.readEscape(rest)
		if !ok {
			return nil, fmt.Errorf("%s has an unknown escape, or refers to a group that the pattern lacks",
				text.Quote(template))
		}
		parts = append(parts, part)
		rest = rest[size:]
	}
	return parts, nil
}

// readEscape reads the backslash that s starts with, and what belongs to it.
func (p *Pattern) readEscape(s string) (part replacementPart, size int, ok bool) {
	if len(s) < 2 {
		return part, 0, false
	}

	digits, _ := pystr.LeadingDigits(s[1:min(len(s), 4)])
	octal, octalDigits := pystr.OctalEscape(digits)
	switch {
	case octalDigits == 3 || s[1] == '0':
		return literalPart(string(octal)), 1 + octalDigits, octal <= 0xff
	case digits != "":
		digits = digits[:min(len(digits), 2)]
		group := pystr.SmallNumber(digits)
		return replacementPart{group: group}, 1 + len(digits), group <= p.Groups()
	case strings.HasPrefix(s, `\g<`):
		name, _, closed := strings.Cut(s[len(`\g<`):], ">")
		group := p.groupCalled(name)
		return replacementPart{group: group}, len(`\g<>`) + len(name), closed && group != noGroup
	case s[1] == '\\':
		return literalPart(`\`), 2, true
	case pystr.ControlEscape(s[1]) != 0:
		return literalPart(string(pystr.ControlEscape(s[1]))), 2, true
	}
	return literalPart(`\`), 1, !pystr.IsASCIILetter(s[1])
}

// groupCalled finds a group by its name or its number, or gives noGroup.
func (p *Pattern) groupCalled(name string) int {
	digits, rest := pystr.LeadingDigits(name)
	if rest != "" {
		return p.regex.SubexpIndex(name)
	}

	group := pystr.SmallNumber(digits)
	if digits == "" || group > p.Groups() {
		return noGroup
	}
	return group
}
