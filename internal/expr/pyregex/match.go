package pyregex

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/text"
)

// A Match holds the start and the end of each group, the whole match first. Nil is no match.
type Match []int

// Group is the text of a group, and whether the group took part in the match.
func (m Match) Group(subject string, group int) (string, bool) {
	start, end := m[2*group], m[2*group+1]
	if start < 0 {
		return "", false
	}
	return subject[start:end], true
}

func (m Match) start() int { return m[0] }

func (m Match) end() int { return m[1] }

// Groups is the number of capturing groups.
func (p *Pattern) Groups() int { return p.regex.NumSubexp() }

// Search is re.search.
func (p *Pattern) Search(meter *limit.Meter, s string) (Match, error) {
	return p.first(meter, p.regex, s)
}

// MatchesStart tells whether re.match matches.
func (p *Pattern) MatchesStart(meter *limit.Meter, s string) (bool, error) {
	match, err := p.first(meter, p.regex, s)
	return match != nil && match.start() == 0, err
}

// MatchesAll tells whether re.fullmatch matches.
func (p *Pattern) MatchesAll(meter *limit.Meter, s string) (bool, error) {
	match, err := p.first(meter, p.longest, s)
	return match != nil && match.start() == 0 && match.end() == len(s), err
}

func (p *Pattern) first(meter *limit.Meter, regex *regexp.Regexp, s string) (Match, error) {
	if err := p.checkSubject(s); err != nil {
		return nil, err
	}
	if err := meter.Spend(1, p.scanCost(s)); err != nil {
		return nil, err
	}
	return regex.FindStringSubmatchIndex(s), nil
}

// FindAll is re.finditer. Each item is a Match.
func (p *Pattern) FindAll(meter *limit.Meter, s string) ([][]int, error) {
	if err := p.checkSubject(s); err != nil {
		return nil, err
	}

	// Finding one match can take a scan of all that follows it.
	cost := p.scanCost(s)
	found := p.regex.FindAllStringSubmatchIndex(s, meter.Left()/cost)
	if err := meter.Spend(len(found)+1, cost); err != nil {
		return nil, err
	}

	if p.resumed == nil {
		return found, nil
	}
	return p.withEmptyMatches(s, found)
}

// withEmptyMatches adds the empty matches that touch the match before them. Go skips those; Python does not.
func (p *Pattern) withEmptyMatches(s string, found [][]int) ([][]int, error) {
	var matches [][]int
	for i, match := range found {
		matches = append(matches, match)

		start, end := match[0], match[1]
		if start < end {
			nextTouches := i+1 < len(found) && found[i+1][0] == end
			if nextTouches {
				continue
			}
			empty := resume(p.resumed, s, end)
			if empty == nil {
				continue
			}
			matches = append(matches, empty)
		}

		// After an empty match Python looks for a longer one at the same place. Go cannot.
		if p.hasLongerMatch(s, end) {
			what := "the pattern " + text.Quote(p.Source.Text) + ", which prefers an empty match to a longer one,"
			return nil, limit.Unsupported(what, "")
		}
	}
	return matches, nil
}

func (p *Pattern) hasLongerMatch(s string, offset int) bool {
	var longest Match
	if offset == 0 {
		longest = p.longest.FindStringIndex(s)
	} else {
		longest = resume(p.resumedLongest, s, offset)
	}
	return longest != nil && longest.end() > offset
}

// resume matches exactly at offset, which is not 0.
func resume(regex *regexp.Regexp, s string, offset int) Match {
	_, size := utf8.DecodeLastRuneInString(s[:offset])
	match := regex.FindStringSubmatchIndex(s[offset-size:])
	if match == nil {
		return nil
	}

	for i, position := range match {
		if position >= 0 {
			match[i] = position + offset - size
		}
	}
	match[0] = offset
	return match
}

func (p *Pattern) scanCost(s string) int {
	steps := int64(len(s)+1) * int64(p.size) * int64(1+p.Groups()/16)
	return int(min(steps/4, limit.Work)) + limit.ItemCost
}

// checkSubject refuses a text on which Go's engine could disagree with Python's.
func (p *Pattern) checkSubject(s string) error {
	if p.features.dollar && strings.HasSuffix(s, "\n") {
		return limit.Unsupported("$ on "+text.Quote(s)+", which ends in a line break,", `; trim it, or write \Z`)
	}
	if pystr.IsASCII(s) {
		return nil
	}

	for _, r := range s {
		if p.features.boundary && r >= utf8.RuneSelf && pystr.IsAlnumRune(r) {
			return limit.Unsupported(`\b or \B on `+text.Quote(s)+", which is not ascii,", "")
		}
		if p.features.ignoresCase && foldsOddly(r) {
			return limit.Unsupported("ignoring the case of "+text.Quote(string(r)), "")
		}
	}
	if p.features.classes > 0 || p.features.boundary || p.features.ignoresCase {
		return pystr.CheckAssigned(s)
	}
	return nil
}

// foldsOddly is true of a character that is not simply one of a pair of cases.
func foldsOddly(r rune) bool {
	if r < utf8.RuneSelf {
		return false
	}
	hasThirdCase := unicode.SimpleFold(unicode.SimpleFold(r)) != r
	return r == 'İ' || r == 'ı' || pystr.HasIrregularCase(r) || hasThirdCase
}
