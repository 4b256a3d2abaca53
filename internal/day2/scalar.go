package day2

import (
	"math"
	"net/netip"
	"strconv"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// scalarType is how one type of option is read and described.
type scalarType struct {
	ansible string      // its name on a module's page
	wanted  string      // as in "must be ..."
	empty   value.Value // what the API's null stands for
	// parse reads what a task or the API wrote. Ansible passes k=v values as strings, and on 2.14
	// templated numbers too.
	parse func(typed string) (value.Value, bool)
}

var scalarTypes = map[catalog.Type]scalarType{
	catalog.String:       {ansible: "str", wanted: "a text", empty: value.String(""), parse: parseText},
	catalog.Bool:         {ansible: "bool", wanted: "true or false", empty: value.Bool(false), parse: parseBool},
	catalog.Int:          {ansible: "int", wanted: "a whole number", empty: value.Int(0), parse: parseInt},
	catalog.Milliseconds: {ansible: "int", wanted: "a whole number", empty: value.Int(0), parse: parseInt},
	catalog.Float:        {ansible: "float", wanted: "a number", empty: value.Float(0), parse: parseFloat},
	catalog.Address:      {ansible: "str", wanted: "an IP address", empty: value.String(""), parse: parseAddress},
	catalog.Duration: {
		ansible: "str", wanted: "seconds, or a duration such as 4s", empty: value.String("0s"), parse: parseDuration,
	},
	catalog.Prefix: {
		ansible: "str", wanted: "an address or a range, such as 192.0.2.0/24", empty: value.String(""), parse: parsePrefix,
	},
	catalog.StringMap: {ansible: "dict", wanted: "a map", empty: value.Map{}},
	catalog.Object:    {ansible: "dict", wanted: "a map", empty: value.Map{}},
}

// wanted says what a value of the option must be.
func wanted(option catalog.Option) string {
	description := scalarTypes[option.Type].wanted
	if scalarTypes[option.Type].ansible == "int" && !option.Signed {
		description += ", 0 or more"
	}
	return description
}

// parseScalar returns the one spelling of a value that is no list and no map.
func parseScalar(option catalog.Option, typed value.Value) (value.Value, bool) {
	parse := scalarTypes[option.Type].parse
	if parse == nil {
		return nil, false
	}

	var parsed value.Value
	ok := false
	switch typed := typed.(type) {
	case value.String:
		parsed, ok = parse(string(typed))
	case value.Int:
		parsed, ok = parse(value.JSON(typed))
	case value.Float:
		parsed, ok = parse(strconv.FormatFloat(float64(typed), 'f', -1, 64))
	case value.Bool:
		return typed, option.Type == catalog.Bool
	}

	if number, isInt := parsed.(value.Int); isInt && number < 0 && !option.Signed {
		return nil, false
	}
	return parsed, ok
}

func parseText(typed string) (value.Value, bool) { return value.String(typed), true }

func parseBool(typed string) (value.Value, bool) {
	truth, ok := text.Bool(typed)
	return value.Bool(truth), ok
}

func parseInt(typed string) (value.Value, bool) {
	const largestExact = 1 << 53
	number, err := strconv.ParseFloat(strings.TrimSpace(typed), 64)
	return value.Int(number), err == nil && number == math.Trunc(number) && math.Abs(number) < largestExact
}

func parseFloat(typed string) (value.Value, bool) {
	number, err := strconv.ParseFloat(strings.TrimSpace(typed), 64)
	if err != nil || math.IsNaN(number) || math.Abs(number) > math.MaxFloat32 {
		return nil, false
	}

	// The API keeps 32 bits, and may show 0.7 as 0.699999988.
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'g', -1, 32), 64)
	return value.Float(number), true
}

func parseDuration(typed string) (value.Value, bool) {
	span, err := text.Duration(typed)
	return value.String(strconv.FormatFloat(span.Seconds(), 'f', -1, 64) + "s"), err == nil
}

func parseAddress(typed string) (value.Value, bool) {
	address, err := netip.ParseAddr(strings.TrimSpace(typed))
	return value.String(address.String()), err == nil
}

func parsePrefix(typed string) (value.Value, bool) {
	typed = strings.TrimSpace(typed)
	if single, err := netip.ParseAddr(typed); err == nil {
		return value.String(netip.PrefixFrom(single, single.BitLen()).String()), true
	}

	prefix, err := netip.ParsePrefix(typed)
	return value.String(prefix.Masked().String()), err == nil
}
