package day2

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"scw-inventory/internal/lookup"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

type option struct {
	name     string
	kind     *kind
	doc      string
	choices  []string
	fields   []option // of an object
	required bool
	preset   value.Value

	// How the API differs from the option, where it does.
	read, write  string // dotted paths
	nullClears   bool   // the API clears it with null
	omitEmpty    bool   // the API clears it when it is left out of its object
	none         string // the choice that the API shows when it is not set
	nullIfSameAs string // it reads as null when it equals that field
	joined       bool   // as a filter, a list is one value with commas
}

// A kind is an option's type.
type kind struct {
	ansible string      // its name on the module's page
	unset   value.Value // what the API's null stands for
	cleared string      // how a task writes the empty value; "" if it cannot be cleared
	wanted  string
	// parse reads what a task or the API wrote. Ansible passes k=v values, and on 2.14 templated numbers, as strings.
	parse func(written string) (value.Value, error)
}

var (
	word     = &kind{"str", value.String(""), "", "a text that is not empty", parseWord}
	words    = &kind{"str", value.String(""), `""`, "a text", func(s string) (value.Value, error) { return value.String(s), nil }}
	integer  = &kind{"int", value.Int(0), "", "a whole number, 0 or more", parseInteger}
	boolean  = &kind{"bool", value.Bool(false), "", "true or false", parseBoolean}
	duration = &kind{"str", value.String("0s"), "", "seconds, or a duration such as 4s", parseDuration}
	address  = &kind{"str", value.String(""), "", "an IP address", parseAddress}
	prefix   = &kind{"str", value.String(""), "", "an address or a range, such as 192.0.2.0/24", parsePrefix}
	list     = &kind{"list", value.List{}, "[]", "a list of texts, none empty; put quotes around one such as yes or 1.10", parseList}
	object   = &kind{"dict", value.Map{}, "{}", "a map", func(string) (value.Value, error) { return nil, errWrongKind }}
)

var errWrongKind = errors.New("wrong kind")

// parseOptions checks what a task gave, and reports every mistake. It quotes no value but a wrong choice.
func parseOptions(options []option, given value.Map, within string) (parsed value.Map, mistakes []string) {
	names := make([]string, len(options))
	for i, o := range options {
		names[i] = o.name
		switch written, isGiven := given.Get(o.name); {
		case isGiven:
			v, wrong := o.parse(written, within+o.name)
			parsed, mistakes = append(parsed, value.Entry{Key: o.name, Value: v}), append(mistakes, wrong...)
		case o.required:
			mistakes = append(mistakes, o.name+" is required")
		case o.preset != nil:
			parsed.Set(o.name, o.preset)
		}
	}
	for _, entry := range given {
		if !slices.Contains(names, entry.Key) {
			mistakes = append(mistakes, "unknown option "+text.Quote(within+entry.Key)+cmp.Or(lookup.Hint(entry.Key, names), "; ansible-doc lists the options"))
		}
	}
	return parsed, mistakes
}

func (o option) parse(written value.Value, name string) (value.Value, []string) {
	if _, isNull := written.(value.Null); isNull || (o.kind == list && written == value.String("")) {
		// 2.14 passes "{{ none }}" as "", which must not clear a list.
		advice := "it cannot be cleared"
		if o.kind.cleared != "" {
			advice = "to clear it, write " + o.kind.cleared
		}
		return nil, []string{fmt.Sprintf("%s is null, which the API would ignore: %s; to leave it alone, omit it", name, advice)}
	}
	if fields, isMap := written.(value.Map); isMap && o.kind == object {
		return parseOptions(o.fields, fields, name+".")
	}
	parsed, err := o.convert(written)
	if err != nil {
		return nil, []string{name + " must be " + o.kind.wanted}
	}
	if id, isText := parsed.(value.String); isText && strings.HasSuffix(o.name, "_id") {
		return value.String(strings.ToLower(string(id))), nil
	}
	if o.choices == nil {
		return parsed, nil
	}
	chosen := string(parsed.(value.String))
	if index := slices.IndexFunc(o.choices, func(choice string) bool { return strings.EqualFold(choice, chosen) }); index >= 0 {
		return value.String(o.choices[index]), nil
	}
	return nil, []string{fmt.Sprintf("%s must be %s, not %s", name, text.Or(o.choices), text.Quote(chosen))}
}

func (o option) convert(written value.Value) (value.Value, error) {
	items, isList := written.(value.List)
	if !isList || o.kind != list {
		return convertScalar(o.kind, written)
	}
	converted := value.List{}
	for _, item := range items {
		v, err := convertScalar(word, item)
		if _, isFloat := item.(value.Float); err != nil || isFloat { // YAML has read 1.10 as 1.1
			return nil, errWrongKind
		}
		if !slices.Contains(converted, v) {
			converted = append(converted, v)
		}
	}
	return converted, nil
}

func convertScalar(k *kind, written value.Value) (value.Value, error) {
	switch written := written.(type) {
	case value.String:
		return k.parse(string(written))
	case value.Int, value.Float:
		return k.parse(value.JSON(written))
	case value.Bool:
		if k == boolean {
			return written, nil
		}
	}
	return nil, errWrongKind
}

func parseWord(written string) (value.Value, error) {
	if strings.TrimSpace(written) == "" {
		return nil, errWrongKind
	}
	return value.String(written), nil
}

func parseInteger(written string) (value.Value, error) {
	number, err := strconv.ParseUint(strings.TrimSuffix(strings.TrimSpace(written), ".0"), 10, 53)
	return value.Int(number), err
}

func parseBoolean(written string) (value.Value, error) {
	truth, ok := text.Bool(written)
	if !ok {
		return nil, errWrongKind
	}
	return value.Bool(truth), nil
}

func parseDuration(written string) (value.Value, error) {
	span, err := text.Duration(written)
	return value.String(strconv.FormatFloat(span.Seconds(), 'f', -1, 64) + "s"), err
}

func parseAddress(written string) (value.Value, error) {
	parsed, err := netip.ParseAddr(strings.TrimSpace(written))
	return value.String(parsed.String()), err
}

func parsePrefix(written string) (value.Value, error) {
	if single, err := netip.ParseAddr(written); err == nil {
		return value.String(netip.PrefixFrom(single, single.BitLen()).String()), nil
	}
	parsed, err := netip.ParsePrefix(written)
	return value.String(parsed.Masked().String()), err
}

func parseList(written string) (value.Value, error) {
	var items value.List
	for item := range strings.SplitSeq(written, ",") {
		if item = strings.TrimSpace(item); item == "" || item[0] == '[' { // a list that a template turned into text
			return nil, errWrongKind
		}
		items = append(items, value.String(item))
	}
	return items, nil
}
