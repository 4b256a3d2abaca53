package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scaleway/scaleway-sdk-go/validation"
	"gopkg.in/yaml.v3"

	"scw-inventory/internal/address"
	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/place"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/text"
)

// state is a state of any of the four products.
var state = oneOf(
	"running", "stopped", "stopped in place", "starting", "stopping", "locked", "ready", "busy", "deleting",
	"delivering", "error", "installing", "locking", "migrating", "ordered", "out_of_stock", "rebooting",
	"reinstalling", "rescue", "resetting", "unknown", "unknown_status", "unlocking", "updating",
)

func products(target *[]models.Product) binding {
	return subsetOf(target, providers.Products())
}

// subsetOf binds a list of choices, or `all`. The result is in the order of the choices.
func subsetOf[T ~string](target *[]T, choices []T) binding {
	const all = "all"
	bound := list(target, oneOf(append(slices.Clone(choices), all)...))
	decodeAsTyped := bound.decode

	bound.decode = func(d *decoder, name string, node *yaml.Node) {
		decodeAsTyped(d, name, node)

		var chosen []T
		for _, choice := range choices {
			if slices.Contains(*target, choice) || slices.Contains(*target, all) {
				chosen = append(chosen, choice)
			}
		}
		*target = chosen
	}
	return bound
}

var zone = scalarType[string]{
	schema:      suggesting(place.Zones),
	hasNoCommas: true,
	parse: func(word string) (string, error) {
		name, isZone := place.Parse(word)
		switch {
		case isZone:
			return name, nil
		case place.IsRegion(name):
			return "", fmt.Errorf("%s is a region; put it under regions", name)
		}
		return "", unknownValue(word, place.Zones)
	},
}

var region = scalarType[string]{
	schema:      suggesting(place.Regions),
	hasNoCommas: true,
	parse: func(word string) (string, error) {
		name, isZone := place.Parse(word)
		switch {
		case place.IsRegion(name):
			return name, nil
		case isZone && strings.HasSuffix(name, "-1") && !strings.Contains(word, "-"):
			return models.RegionOf(name), nil // par1 was the name of the region too
		case isZone:
			return "", fmt.Errorf("%s is a zone; put it under zones, or write %s", name, models.RegionOf(name))
		}
		return "", unknownValue(word, place.Regions)
	},
}

var organizationID = scalarType[string]{
	schema:      textSchema(),
	hasNoCommas: true,
	parse: func(word string) (string, error) {
		id := normalize(word)
		if !validation.IsUUID(id) {
			return "", fmt.Errorf("%s is not an organization's id, which is a UUID", text.Quote(word))
		}
		return id, nil
	},
}

// preference is an entry of address_priority.
var preference = scalarType[address.Preference]{
	schema: suggesting(append(asStrings(models.Families()), "network:NAME")),
	parse: func(word string) (address.Preference, error) {
		if network, ok := argumentOf("network", word); ok {
			return address.Preference{Network: network}, nil
		}

		family, err := oneOf(models.Families()...).parse(word)
		if err != nil && len(match.Near(word, asStrings(models.Families()))) == 0 {
			err = fmt.Errorf("%w, or network:NAME", err)
		}
		return address.Preference{Family: family}, err
	},
}

// argumentOf reads "kind:ARGUMENT".
func argumentOf(kind, word string) (string, bool) {
	before, after, _ := strings.Cut(word, ":")
	argument := strings.TrimSpace(after)
	return argument, normalize(before) == kind && argument != ""
}
