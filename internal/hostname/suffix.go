package hostname

import (
	"regexp"
	"strings"
)

var uuid = regexp.MustCompile(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)

// Claim is a machine that may not keep its name.
type Claim struct{ Name, ID string }

// Suffix gives each claim its name and the start of its id, or the whole id where that is no UUID,
// is taken, or is what another claim would get.
func Suffix(claims []Claim, taken func(name string) bool) []string {
	whole := func(claim Claim) string { return strings.ReplaceAll(claim.Name, ":", "_") + "_" + claim.ID }
	names, uses := make([]string, len(claims)), map[string]int{}
	for i, claim := range claims {
		if uuid.MatchString(claim.ID) {
			claim.ID = claim.ID[:8]
		}
		names[i] = whole(claim)
		uses[names[i]]++
	}
	for i, claim := range claims {
		if uses[names[i]] > 1 || taken(names[i]) {
			names[i] = whole(claim)
		}
	}
	return names
}
