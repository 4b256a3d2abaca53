package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scaleway/scaleway-sdk-go/scw"
	"github.com/scaleway/scaleway-sdk-go/validation"
	"gopkg.in/yaml.v3"

	"scw-inventory/internal/address"
	"scw-inventory/internal/lookup"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

// The states of all four products.
var state = oneOf(
	"running", "stopped", "stopped in place", "starting", "stopping", "locked", "ready", "busy", "deleting", "delivering",
	"error", "installing", "locking", "migrating", "ordered", "out_of_stock", "rebooting", "reinstalling", "rescue",
	"resetting", "unknown", "unknown_status", "unlocking", "updating",
)

func products(target *[]models.Product) shape {
	const all = "all"
	named := list(target, oneOf(append(providers.Products(), all)...))
	return shape{named.schema, func(r *reader, name string, node *yaml.Node) {
		named.read(r, name, node)
		asked := *target
		*target = slices.DeleteFunc(providers.Products(), func(product models.Product) bool {
			return !slices.Contains(asked, product) && !slices.Contains(asked, all)
		})
	}}
}

func asStrings[T ~string](words []T) []string {
	names := make([]string, len(words))
	for i, word := range words {
		names[i] = string(word)
	}
	return names
}

var zone = term[string]{schema: suggesting(asStrings(scw.AllZones)), closed: true, parse: func(word string) (string, error) {
	switch name, isZone := scwapi.Place(word); {
	case isZone:
		return name, nil
	case scw.Region(name).Exists():
		return "", fmt.Errorf("%s is a region; put it under regions", name)
	}
	return "", unknownValue(word, asStrings(scw.AllZones))
}}

var region = term[string]{schema: suggesting(asStrings(scw.AllRegions)), closed: true, parse: func(word string) (string, error) {
	switch name, isZone := scwapi.Place(word); {
	case scw.Region(name).Exists():
		return name, nil
	case isZone && strings.HasSuffix(name, "-1") && !strings.Contains(word, "-"):
		return models.RegionOf(name), nil // par1 was the name of the region too
	case isZone:
		return "", fmt.Errorf("%s is a zone; put it under zones, or write %s", name, models.RegionOf(name))
	}
	return "", unknownValue(word, asStrings(scw.AllRegions))
}}

var organizationID = term[string]{schema: textSchema(), closed: true, parse: func(word string) (string, error) {
	if !validation.IsUUID(normalize(word)) {
		return "", fmt.Errorf("%s is not an organization's id, which is a UUID", text.Quote(word))
	}
	return normalize(word), nil
}}

var preference = term[address.Preference]{
	schema: suggesting(append(asStrings(models.Families()), "network:NAME")),
	parse: func(word string) (address.Preference, error) {
		if network, ok := argumentOf("network", word); ok {
			return address.Preference{Network: network}, nil
		}
		family, err := oneOf(models.Families()...).parse(word)
		if err != nil && len(lookup.Near(word, asStrings(models.Families()))) == 0 {
			err = fmt.Errorf("%w, or network:NAME", err)
		}
		return address.Preference{Family: family}, err
	},
}

// argumentOf reads "kind:ARGUMENT".
func argumentOf(kind, word string) (string, bool) {
	before, argument, _ := strings.Cut(word, ":")
	argument = strings.TrimSpace(argument)
	return argument, normalize(before) == kind && argument != ""
}
