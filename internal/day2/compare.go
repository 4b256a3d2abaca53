package day2

import (
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/value"
)

// The functions of this file and of merge.go work on maps whose keys are the names of options.
// fromAPI and toAPI translate from and to the API's own shape.

// fromAPI returns what a resource shows of the options. What is null is left out.
func fromAPI(options []catalog.Option, item value.Map) value.Map {
	shown := value.Map{}
	for _, option := range options {
		if v := at(item, option.ReadPath()); !isNull(v) {
			shown.Set(option.Name, eachObject(option, v, fromAPI))
		}
	}
	return shown
}

// toAPI returns the body of a request that sets these values.
func toAPI(options []catalog.Option, values value.Map) value.Map {
	body := value.Map{}
	for _, option := range options {
		v, isSet := values.Get(option.Name)
		switch {
		case !isSet, option.OmitEmpty && isEmpty(option, v):
		case option.NullClears && isEmpty(option, v):
			setAt(&body, option.WritePath(), value.Null{})
		default:
			setAt(&body, option.WritePath(), eachObject(option, v, toAPI))
		}
	}
	return body
}

// eachObject converts the object, or each object of the list, that an option holds.
func eachObject(option catalog.Option, v value.Value, convert func([]catalog.Option, value.Map) value.Map) value.Value {
	if option.Type != catalog.Object {
		return v
	}

	switch v := v.(type) {
	case value.Map:
		return convert(option.Options, v)
	case value.List:
		converted := make(value.List, len(v))
		for i, item := range v {
			converted[i] = eachObject(option, item, convert)
		}
		return converted
	}
	return v
}

// normalize returns the one spelling of a value, whether a task or the API wrote it.
func normalize(option catalog.Option, v value.Value) value.Value {
	if option.EmptyReadsAs != nil && equal(v, option.EmptyReadsAs) {
		v = value.Null{}
	}

	switch {
	case option.List:
		return normalizeList(option, v)
	case isNull(v) && option.Type == catalog.Object && option.OneOf:
		return v // it is not the one that is set, whereas {} is
	case option.Type == catalog.Object:
		fields, _ := v.(value.Map)
		return normalizeAll(option.Options, fields)
	case isNull(v):
		return scalarTypes[option.Type].empty
	}

	parsed, ok := parseScalar(option, v)
	if !ok {
		return v // a map, or something that no task could write
	}
	if word, isText := parsed.(value.String); isText && (option.AnyCase || option.ID) {
		return value.String(strings.ToLower(string(word)))
	}
	return parsed
}

func normalizeList(option catalog.Option, v value.Value) value.List {
	option.List = false
	option.EmptyReadsAs = nil

	items, _ := v.(value.List)
	normal := make(value.List, len(items))
	for i, item := range items {
		normal[i] = normalize(option, item)
	}

	slices.SortFunc(normal, func(a, b value.Value) int { return strings.Compare(value.JSON(a), value.JSON(b)) })
	return slices.CompactFunc(normal, equal)
}

// normalizeAll returns every option but the secret ones, which makes it one side of a diff.
func normalizeAll(options []catalog.Option, values value.Map) value.Map {
	normal := value.Map{}
	for _, option := range options {
		if !option.Secret {
			normal.Set(option.Name, normalize(option, at(values, option.Name)))
		}
	}
	return normal
}

func isEmpty(option catalog.Option, v value.Value) bool { return same(option, v, value.Null{}) }

func same(option catalog.Option, a, b value.Value) bool {
	return equal(normalize(option, a), normalize(option, b))
}

// differing returns the options that are given and that the resource does not show yet.
func differing(options []catalog.Option, given, shown value.Map) []catalog.Option {
	var found []catalog.Option
	for _, option := range options {
		v, isGiven := given.Get(option.Name)
		if isGiven && !satisfies(option, at(shown, option.Name), v) {
			found = append(found, option)
		}
	}
	return found
}

// satisfies tells whether what is shown is what was given. In a map, only the given keys count.
func satisfies(option catalog.Option, shown, given value.Value) bool {
	givenKeys, _ := given.(value.Map)
	shownKeys, isSet := shown.(value.Map)

	switch {
	case option.List && option.Type == catalog.Object:
		return satisfiesEach(option, shown, given)
	case option.Type == catalog.StringMap && len(givenKeys) > 0:
		return !slices.ContainsFunc(givenKeys, func(entry value.Entry) bool {
			return shownKeys.Text(entry.Key) != givenKeys.Text(entry.Key)
		})
	case option.Type == catalog.Object && !clears(option, given):
		return (isSet || !option.OneOf) && len(differing(option.Options, givenKeys, shownKeys)) == 0
	}
	return same(option, shown, given)
}

// satisfiesEach pairs the objects of two lists, in any order.
func satisfiesEach(option catalog.Option, shown, given value.Value) bool {
	option.List = false
	givenItems, _ := given.(value.List)
	shownItems, _ := shown.(value.List)

	unpaired := slices.Clone(shownItems)
	for _, item := range givenItems {
		index := slices.IndexFunc(unpaired, func(other value.Value) bool { return satisfies(option, other, item) })
		if index < 0 {
			return false
		}
		unpaired = slices.Delete(unpaired, index, index+1)
	}
	return len(unpaired) == 0
}

// clears tells whether a value is the {} that empties a map.
func clears(option catalog.Option, given value.Value) bool {
	keys, isMap := given.(value.Map)
	return isMap && len(keys) == 0 && (option.Clearable || option.Type == catalog.StringMap)
}

func namesOf(options []catalog.Option) []string {
	names := make([]string, len(options))
	for i, option := range options {
		names[i] = option.Name
	}
	return names
}
