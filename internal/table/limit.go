package table

import (
	"errors"
	"fmt"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// PatternError is a --limit that cannot be read.
type PatternError struct{ error }

// A term is one part of a pattern of hosts.
type term struct {
	operator byte // '&', '!' or 0
	written  string
}

var termWithoutColons = regexp.MustCompile(`(?:\[[^\]]*\]|[^\s:\[\]])+`)

// splitPattern follows Ansible: commas if there are any, else colons and spaces outside brackets.
func splitPattern(pattern string) []term {
	parts := termWithoutColons.FindAllString(pattern, -1)
	if _, err := netip.ParseAddr(pattern); err == nil || strings.Contains(pattern, ",") {
		parts = strings.Split(pattern, ",")
	}

	var terms []term
	for _, part := range parts {
		switch part = strings.TrimSpace(part); {
		case part == "":
		case part[0] == '&' || part[0] == '!':
			terms = append(terms, term{operator: part[0], written: part[1:]})
		default:
			terms = append(terms, term{written: part})
		}
	}
	return terms
}

// limit keeps the hosts that Ansible's --limit would: any plain term, then each & term, and no ! term.
func limit(inventory models.Inventory, pattern string) (kept []models.Entry, warnings []string, err error) {
	terms := splitPattern(pattern)
	if !slices.ContainsFunc(terms, func(t term) bool { return t.operator == 0 }) {
		terms = append(terms, term{written: "all"})
	}

	index := newHostIndex(inventory)
	wanted, excluded, met := map[string]bool{}, map[string]bool{}, map[string]int{}
	required, anyIsKnown := 0, false

	for _, t := range terms {
		hosts, isKnown, err := index.match(t.written)
		if err != nil {
			return nil, nil, PatternError{fmt.Errorf("--limit: %s %w", text.Quote(t.written), err)}
		}
		if !isKnown {
			warnings = append(warnings, "--limit: no host or group matches "+text.Quote(t.written)+index.hint(t.written))
		}

		anyIsKnown = anyIsKnown || (isKnown && t.operator == 0)
		if t.operator == '&' {
			required++
		}
		for _, host := range hosts {
			wanted[host] = wanted[host] || t.operator == 0
			excluded[host] = excluded[host] || t.operator == '!'
			if t.operator == '&' {
				met[host]++
			}
		}
	}

	kept = slice.Filter(inventory, func(entry models.Entry) bool {
		return wanted[entry.Name] && !excluded[entry.Name] && met[entry.Name] >= required
	})
	if !anyIsKnown || (len(kept) == 0 && len(warnings) > 0) {
		return nil, nil, errors.New(strings.Join(warnings, "\n"))
	}
	return kept, warnings, nil
}

// hostIndex is the names of the hosts of each group, in order.
type hostIndex map[string][]string

func newHostIndex(inventory models.Inventory) hostIndex {
	// A group is inside another for all its hosts, whichever of them said so.
	parents := map[string][]string{}
	for _, entry := range inventory {
		for _, nesting := range entry.Nesting {
			if !slices.Contains(parents[nesting.Child], nesting.Parent) {
				parents[nesting.Child] = append(parents[nesting.Child], nesting.Parent)
			}
		}
	}

	index := hostIndex{"all": nil, "ungrouped": nil}
	for _, entry := range inventory {
		groups := append([]string{"all"}, entry.Groups...)
		if len(entry.Groups) == 0 {
			groups = append(groups, "ungrouped")
		}

		for i := 0; i < len(groups); i++ {
			index[groups[i]] = append(index[groups[i]], entry.Name)
			for _, parent := range parents[groups[i]] {
				if !slices.Contains(groups, parent) {
					groups = append(groups, parent)
				}
			}
		}
	}
	return index
}

func (x hostIndex) hint(written string) string {
	return match.Hint(written, slices.Concat(slices.Collect(maps.Keys(x)), x["all"]))
}

var subscript = regexp.MustCompile(`^(.+)\[(?:(-?\d+)|(\d+)[:-](\d*))\]$`)

// match returns the hosts of one term. isKnown is false if it names no host and no group.
func (x hostIndex) match(written string) (hosts []string, isKnown bool, err error) {
	if slices.Contains(x["all"], written) {
		return []string{written}, true, nil
	}
	if parts := subscript.FindStringSubmatch(written); parts != nil && written[0] != '~' {
		hosts, isKnown, err = x.match(parts[1])
		return pick(hosts, parts[2], parts[3], parts[4]), isKnown, err
	}

	matches, err := matcherOf(written)
	if err != nil {
		return nil, false, err
	}

	for group, members := range x {
		if matches(group) {
			isKnown = true
			hosts = append(hosts, members...)
		}
	}
	for _, host := range x["all"] {
		if matches(host) {
			isKnown = true
			hosts = append(hosts, host)
		}
	}

	slices.Sort(hosts)
	return slices.Compact(hosts), isKnown, nil
}

func matcherOf(written string) (func(name string) bool, error) {
	if strings.HasPrefix(written, "@") {
		return nil, errors.New("names a file, which only Ansible reads; give its hosts with commas between them")
	}
	if source, isRegexp := strings.CutPrefix(written, "~"); isRegexp {
		compiled, err := regexp.Compile("^(?:" + source + ")")
		if err != nil {
			return nil, errors.New("is not a regular expression")
		}
		return compiled.MatchString, nil
	}

	return func(name string) bool {
		_, matches := text.FirstGlob([]string{written}, name)
		return matches
	}, nil
}

// pick applies [only], or [first:last], which includes both ends.
func pick(hosts []string, only, first, last string) []string {
	from, _ := strconv.Atoi(only + first)
	if from < 0 {
		from += len(hosts)
	}

	to, err := strconv.Atoi(last)
	switch {
	case only != "":
		to = from
	case err != nil || to >= len(hosts):
		to = len(hosts) - 1
	}

	if from < 0 || from > to || to >= len(hosts) {
		return nil
	}
	return hosts[from : to+1]
}
