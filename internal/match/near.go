package match

import (
	"cmp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"scw-inventory/internal/text"
)

const (
	mostMisses = 5
	mostEdits  = 3
)

// Near returns the few candidates that word was probably meant to be, the likeliest first.
func Near(word string, candidates []string) []string {
	type miss struct {
		name     string
		distance int
	}

	var misses []miss
	word = strings.ToLower(word)
	for _, name := range candidates {
		edits, isNear := distance(word, strings.ToLower(name))
		if isNear {
			misses = append(misses, miss{name: name, distance: edits})
		}
	}

	slices.SortFunc(misses, func(a, b miss) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.name, b.name))
	})
	misses = slices.Compact(misses)

	var names []string
	for _, miss := range misses[:min(len(misses), mostMisses)] {
		names = append(names, miss.name)
	}
	return names
}

// Hint is `; did you mean "x"?`, or "" when nothing is near.
func Hint(word string, candidates []string) string {
	misses := Near(word, candidates)
	if len(misses) == 0 {
		return ""
	}

	for i, name := range misses {
		misses[i] = text.Quote(name)
	}
	return "; did you mean " + text.Or(misses) + "?"
}

func distance(word, name string) (edits int, near bool) {
	gap := max(len(word)-len(name), len(name)-len(word))
	if min(len(word), len(name)) >= 3 && (strings.Contains(name, word) || strings.Contains(word, name)) {
		return gap, true
	}

	allowed := min(max(len(word)/3, 1), mostEdits)
	if gap > allowed {
		return 0, false
	}
	if swapped(word, name) {
		return 1, true
	}

	edits = levenshtein.ComputeDistance(word, name)
	return edits, edits <= allowed
}

// swapped sees two neighbouring letters exchanged: the commonest typo, which Levenshtein counts twice.
func swapped(a, b string) bool {
	if len(a) != len(b) {
		return false
	}

	for i := range len(a) - 1 {
		if a[i] != b[i] {
			return a[i] == b[i+1] && a[i+1] == b[i] && a[i+2:] == b[i+2:]
		}
	}
	return false
}
