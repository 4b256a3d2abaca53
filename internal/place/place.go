// Package place knows Scaleway's zones and regions.
//
// The lists are generated from the SDK instead of imported: linking its package scw starts a logger
// that reads SCW_DEBUG, and may write to stderr, before main runs.
package place

//go:generate go run ../../tools/genplaces

import (
	"regexp"
	"slices"
	"strings"
)

var (
	wellFormedZone = regexp.MustCompile(`^[a-z]{2}-[a-z]{3}-[1-9]\d?$`)
	shortZone      = regexp.MustCompile(`^([a-z]{3})-?(\d)$`)
)

// Parse returns a zone or a region as the API spells it, given in any letter case or as "par1" and
// the like. A well-formed zone is a zone even if the SDK does not know it yet.
func Parse(typed string) (name string, isZone bool) {
	name = strings.ToLower(strings.TrimSpace(typed))
	name = strings.ReplaceAll(name, "_", "-")

	if short := shortZone.FindStringSubmatch(name); short != nil {
		city, number := short[1], short[2]
		for _, region := range Regions {
			if strings.HasSuffix(region, "-"+city) {
				name = region + "-" + number
			}
		}
	}

	return name, wellFormedZone.MatchString(name)
}

// IsZone tells whether the SDK knows a zone.
func IsZone(name string) bool { return slices.Contains(Zones, name) }

// IsRegion tells whether the SDK knows a region.
func IsRegion(name string) bool { return slices.Contains(Regions, name) }
