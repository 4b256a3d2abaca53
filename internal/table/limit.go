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
	"scw-inventory/internal/text"
)

// A term is one part of a pattern of hosts.
type term struct {
	operator byte // '&', '!' or 0
	pattern  string
}

var termWithoutColons = text.Pattern(`(?:\[[^\]]*\]|[^\s:\[\]])+`)

// splitPattern follows Ansible: commas if there are any, else colons and spaces outside brackets.
func splitPattern(pattern string) []term {
	parts := termWithoutColons().FindAllString(pattern, -1)
	if _, err := netip.ParseAddr(pattern); err == nil || strings.Contains(pattern, ",") {
		parts = strings.Split(pattern, ",")
	}

	var terms []term
	for _, part := range parts {
		switch part = strings.TrimSpace(part); {
		case part == "":
		case part[0] == '&' || part[0] == '!':
			terms = append(terms, term{operator: part[0], pattern: part[1:]})
		default:
			terms = append(terms, term{pattern: part})
		}
	}
	return terms
}

// limit keeps the hosts that Ansible's --limit would: any plain term, then each & term, and no ! term.
func limit(inventory models.Inventory, declared []string, pattern string) (models.Inventory, []string, error) {
	terms := splitPattern(pattern)
	if len(terms) == 0 {
		return inventory, nil, nil
	}

	index := newHostIndex(inventory, declared)
	wanted, excluded, met := map[int]bool{}, map[int]bool{}, map[int]int{}
	wantsAll := !slices.ContainsFunc(terms, func(t term) bool { return t.operator == 0 })
	required, anyIsKnown := 0, wantsAll

	var warnings []string
	for _, t := range terms {
		hosts, isKnown, err := index.match(t.pattern)
		if err != nil {
			return nil, nil, Mistake{fmt.Errorf("--limit: %s %w", text.Quote(t.pattern), err)}
		}
		if !isKnown {
			warnings = append(warnings, "--limit: no host or group matches "+text.Quote(t.pattern)+index.hint(t.pattern))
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

	var kept models.Inventory
	for host, entry := range inventory {
		if (wantsAll || wanted[host]) && !excluded[host] && met[host] == required {
			kept = append(kept, entry)
		}
	}
	if !anyIsKnown || (len(kept) == 0 && len(warnings) > 0) {
		return nil, nil, errors.New(strings.Join(warnings, "\n"))
	}
	return kept, warnings, nil
}

// hostIndex is the hosts that each name stands for, as positions in the inventory: two hosts may have one name.
type hostIndex map[string][]int

func newHostIndex(inventory models.Inventory, declared []string) hostIndex {
	index := hostIndex{"all": nil, "ungrouped": nil}
	for _, group := range declared {
		index[group] = nil
	}

	groupNames := inventory.GroupNames()
	for host, entry := range inventory {
		for _, name := range append(groupNames(entry), "all", entry.Name) {
			index[name] = append(index[name], host)
		}
	}
	return index
}

func (x hostIndex) hint(pattern string) string {
	return match.Hint(pattern, slices.Sorted(maps.Keys(x)))
}

var subscript = text.Pattern(`^(.+)\[(?:(-?\d+)|(\d+)[:-](\d*))\]$`)

// match returns the hosts of one term. isKnown is false if the term names no host and no group.
func (x hostIndex) match(pattern string) (hosts []int, isKnown bool, err error) {
	if named, isName := x[pattern]; isName {
		return slices.Compact(slices.Clone(named)), true, nil
	}
	if parts := subscript().FindStringSubmatch(pattern); parts != nil && pattern[0] != '~' {
		hosts, isKnown, err = x.match(parts[1])
		return pick(hosts, parts[2], parts[3], parts[4]), isKnown, err
	}

	matches, err := matcherOf(pattern)
	if err != nil {
		return nil, false, err
	}
	for name, named := range x {
		if matches(name) {
			isKnown = true
			hosts = append(hosts, named...)
		}
	}

	slices.Sort(hosts)
	return slices.Compact(hosts), isKnown, nil
}

func matcherOf(pattern string) (func(name string) bool, error) {
	if strings.HasPrefix(pattern, "@") {
		return nil, errors.New("names a file, which only Ansible reads; give its hosts with commas between them")
	}
	if source, isRegexp := strings.CutPrefix(pattern, "~"); isRegexp {
		compiled, err := regexp.Compile("^(?:" + source + ")")
		if err != nil {
			return nil, errors.New("is not a regular expression")
		}
		return compiled.MatchString, nil
	}

	return func(name string) bool {
		_, matches := text.FirstGlob([]string{pattern}, name)
		return matches
	}, nil
}

// pick applies [only], or [first:last], which includes both ends.
func pick(hosts []int, only, first, last string) []int {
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
