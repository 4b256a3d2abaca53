package filter

import (
	"maps"
	"slices"

	"scw-inventory/internal/lookup"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// Idle returns the entries of tags and exclude that match no machine, which are often misspelt.
// names is every name that exclude.names is compared with.
func Idle(machines []*models.Machine, names []string, rules Rules) (idle []Exclusion) {
	seen := map[string]bool{}
	for _, machine := range machines {
		for _, tag := range machine.Tags {
			seen[tag] = true
		}
	}
	tags := slices.Collect(maps.Keys(seen))
	for _, tag := range rules.Tags {
		if !seen[tag] {
			idle = append(idle, Exclusion{Key: "tags", Reason: "no machine has exactly the tag " + text.Quote(tag) + lookup.Hint(tag, tags)})
		}
	}
	check := func(key string, patterns, words []string) {
		for _, pattern := range patterns {
			matches := func(word string) bool { _, matches := text.FirstGlob([]string{pattern}, word); return matches }
			if !slices.ContainsFunc(words, matches) {
				idle = append(idle, Exclusion{Key: key, Reason: "the glob " + text.Quote(pattern) + " matches nothing" + lookup.Hint(pattern, words)})
			}
		}
	}
	check("exclude.tags", rules.Exclude.Tags, tags)
	check("exclude.names", rules.Exclude.Names, names)
	return idle
}
