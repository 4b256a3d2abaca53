package hostname

import (
	"strings"

	"scw-inventory/internal/text"
)

var uuid = text.Pattern(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)

// Claim is a machine that may not keep its name.
type Claim struct{ Name, ID string }

// Suffix gives each claim its name and the start of its id, or the whole id where that is no UUID,
// is taken, or is what another claim would get.
func Suffix(claims []Claim, taken func(name string) bool) []string {
	names := make([]string, len(claims))
	uses := map[string]int{}
	for i, claim := range claims {
		names[i] = withSuffix(claim.Name, shortID(claim.ID))
		uses[names[i]]++
	}

	for i, claim := range claims {
		if uses[names[i]] > 1 || taken(names[i]) {
			names[i] = withSuffix(claim.Name, claim.ID)
		}
	}
	return names
}

func shortID(id string) string {
	if uuid().MatchString(id) {
		return id[:8]
	}
	return id
}

// withSuffix also replaces the colons of an IPv6 address, since the result is no longer one.
func withSuffix(name, suffix string) string {
	return strings.ReplaceAll(name, ":", "_") + "_" + suffix
}
