package day2

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/value"
)

// checkGiven refuses what cannot be done to the resource as it is shown. It returns the given values
// less their nulls, each of which agrees with the resource.
func checkGiven(options []catalog.Option, given, shown value.Map, within string) (value.Map, error) {
	checked := value.Map{}
	rivals := setAlternatives(options, given)
	var mistakes []error

	for _, option := range options {
		v, isGiven := given.Get(option.Name)
		old := at(shown, option.Name)
		name := within + option.Name
		keys, isMap := v.(value.Map)

		switch {
		case !isGiven:
		case isNull(v):
			isReplaced := option.OneOf && len(rivals) > 0
			if !isNull(old) && old != value.String("") && !isReplaced {
				mistakes = append(mistakes, nullMistake(option, name))
			}
		case isMap && option.Type == catalog.Object && len(keys) > 0:
			inner, err := checkGiven(option.Options, keys, mapAt(shown, option.Name), name+".")
			mistakes = append(mistakes, err)
			if len(inner) > 0 || option.OneOf { // else what is left would read as {}, which clears
				checked.Set(option.Name, inner)
			}
		default:
			checked.Set(option.Name, v)
		}
	}

	if len(rivals) > 1 && len(differing(rivals, checked, shown)) > 0 {
		names := within + strings.Join(namesOf(rivals), " and "+within)
		mistakes = append(mistakes, fmt.Errorf("%s cannot both be set; give one", names))
	}
	return checked, errors.Join(mistakes...)
}

func nullMistake(option catalog.Option, name string) error {
	advice := "it cannot be cleared"
	if empty := emptySpelling(option); empty != "" {
		advice = "to clear it, write " + empty
	}
	return fmt.Errorf("%s is null, which the API would ignore: %s; to leave it alone, omit it", name, advice)
}

// emptySpelling is how a task clears an option, or "" if it cannot.
func emptySpelling(option catalog.Option) string {
	switch {
	case option.List:
		return "[]"
	case clears(option, value.Map{}) && option.Type != catalog.String:
		return "{}"
	case option.Clearable:
		return `""`
	}
	return ""
}

// setAlternatives returns the options marked OneOf that have a value.
func setAlternatives(options []catalog.Option, values value.Map) []catalog.Option {
	var set []catalog.Option
	for _, option := range options {
		if option.OneOf && !isEmpty(option, at(values, option.Name)) {
			set = append(set, option)
		}
	}
	return set
}

// merge lays what is given over what is shown, so that a map keeps the keys that it was not given.
func merge(options []catalog.Option, shown, given value.Map) value.Map {
	merged := slices.Clone(shown)
	for _, option := range options {
		v, isGiven := given.Get(option.Name)
		keys, isMap := v.(value.Map)

		switch {
		case !isGiven && option.Type == catalog.Object && !option.List && has(shown, option.Name):
			// It is carried over, and may hold alternatives of its own.
			merged.Set(option.Name, merge(option.Options, mapAt(shown, option.Name), nil))
		case !isGiven:
		case !isMap || clears(option, v):
			merged.Set(option.Name, v)
		case option.Type == catalog.StringMap:
			merged.Set(option.Name, mergeStrings(mapAt(shown, option.Name), keys))
		default:
			merged.Set(option.Name, merge(option.Options, mapAt(shown, option.Name), keys))
		}
	}

	// Of the alternatives, the one that was given stays, or else the first that is set.
	candidates := slices.Concat(setAlternatives(options, given), setAlternatives(options, merged))
	for _, option := range options {
		if option.OneOf && len(candidates) > 0 && option.Name != candidates[0].Name {
			merged = without(merged, option.Name)
		}
	}
	return merged
}

// mergeStrings removes each key that is given as "".
func mergeStrings(shown, given value.Map) value.Map {
	merged := slices.Clone(shown)
	merged.Overlay(given)
	return slices.DeleteFunc(merged, func(entry value.Entry) bool {
		return entry.Value == value.String("") && has(given, entry.Key)
	})
}
