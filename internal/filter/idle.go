package filter

import (
	"maps"
	"slices"

	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// Idle returns the entries of tags and exclude that match no machine, which are often misspelt.
// names is every name that exclude.names is compared with.
func Idle(machines []*models.Machine, names []string, rules Rules) []Exclusion {
	inUse := map[string]bool{}
	for _, machine := range machines {
		for _, tag := range machine.Tags {
			inUse[tag] = true
		}
	}
	tags := slices.Sorted(maps.Keys(inUse))

	var idle []Exclusion
	for _, tag := range rules.Tags {
		if !inUse[tag] {
			reason := "no machine has exactly the tag " + text.Quote(tag) + match.Hint(tag, tags)
			idle = append(idle, Exclusion{Key: "tags", Reason: reason})
		}
	}

	return slices.Concat(
		idle,
		idleGlobs("exclude.tags", rules.Exclude.Tags, tags),
		idleGlobs("exclude.names", rules.Exclude.Names, names),
	)
}

func idleGlobs(key string, patterns, candidates []string) []Exclusion {
	var idle []Exclusion

	for _, pattern := range patterns {
		matches := func(candidate string) bool {
			_, found := text.FirstGlob([]string{pattern}, candidate)
			return found
		}
		if !slices.ContainsFunc(candidates, matches) {
			reason := "the glob " + text.Quote(pattern) + " matches nothing" + match.Hint(pattern, candidates)
			idle = append(idle, Exclusion{Key: key, Reason: reason})
		}
	}
	return idle
}
