package scwapi

import "scw-inventory/internal/place"

// Place is place.Parse.
func Place(word string) (name string, isZone bool) { return place.Parse(word) }
