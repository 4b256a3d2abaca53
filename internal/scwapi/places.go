package scwapi

import (
	"regexp"
	"strings"

	"github.com/scaleway/scaleway-sdk-go/scw"
)

var (
	wellFormedZone = regexp.MustCompile(`^[a-z]{2}-[a-z]{3}-[1-9]\d?$`)
	shortZone      = regexp.MustCompile(`^([a-z]{3})-?(\d)$`)
)

// Place returns a zone or a region as the API spells it, given in any letter case or as "par1" and
// the like. A well-formed zone is a zone even if the SDK does not know it yet.
func Place(word string) (name string, isZone bool) {
	name = strings.ReplaceAll(strings.ToLower(strings.TrimSpace(word)), "_", "-")
	if short := shortZone.FindStringSubmatch(name); short != nil {
		for _, region := range scw.AllRegions {
			if strings.HasSuffix(string(region), "-"+short[1]) {
				name = string(region) + "-" + short[2]
			}
		}
	}
	return name, wellFormedZone.MatchString(name)
}
