package builtin

import (
	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/value"
)

func filters() map[string]definition {
	return map[string]definition{
		"default": {params: "default_value? boolean?", apply: orDefault, markers: allMarkers},
		"d":       {params: "default_value? boolean?", apply: orDefault, markers: allMarkers},
		"ternary": {params: "true_val false_val none_val?", apply: ternary, markers: allMarkers},

		"bool":   {apply: toBool},
		"int":    {params: "default? base?", apply: toInt},
		"float":  {params: "default?", apply: toFloat},
		"string": {apply: onText(toString)},

		"lower":      {apply: onText(converter(pystr.Lower))},
		"upper":      {apply: onText(converter(pystr.Upper))},
		"title":      {apply: onText(converter(jinjaTitle))},
		"capitalize": {apply: onText(converter(pystr.Capitalize))},
		"trim":       {params: "chars?", apply: onText(stripBoth)},
		"replace":    {params: "old new count?", apply: onText(replaceFilter)},
		"split":      {params: "sep? maxsplit?", apply: onString(splitter(pystr.Split))},
		"join":       {params: "d? attribute?", apply: joinFilter, markers: readsEveryItem},
		"format":     {params: "* **", apply: onText(formatFilter), prepare: checkFormatFilter},

		"length":  {apply: length, markers: innerMarkers},
		"count":   {apply: length, markers: innerMarkers},
		"first":   {apply: first, markers: innerMarkers},
		"last":    {apply: last, markers: innerMarkers},
		"list":    {apply: toList, markers: readsEveryItem},
		"sort":    {params: "reverse? case_sensitive? attribute?", apply: sortItems, markers: readsEveryItem},
		"unique":  {params: "case_sensitive? attribute?", apply: unique},
		"reverse": {apply: reverse, markers: readsEveryItem},
		"min":     {params: "case_sensitive? attribute?", apply: extreme("<")},
		"max":     {params: "case_sensitive? attribute?", apply: extreme(">")},
		"flatten": {params: "levels? skip_nulls?", apply: flatten, markers: readsEveryItem},
		"zip":     {params: "*", apply: zip},

		"map":        {params: "attribute? default?", apply: mapItems, markers: innerMarkers, delegate: delegateFilter},
		"select":     {apply: selectItems, markers: innerMarkers, delegate: delegateTest(0)},
		"reject":     {apply: rejectItems, markers: innerMarkers, delegate: delegateTest(0)},
		"selectattr": {params: "attribute /", apply: selectItems, markers: innerMarkers, delegate: delegateTest(1)},
		"rejectattr": {params: "attribute /", apply: rejectItems, markers: innerMarkers, delegate: delegateTest(1)},

		"intersect":  {params: "b", apply: intersect},
		"difference": {params: "b", apply: difference},
		"union":      {params: "b", apply: union},

		"combine":    {params: "* recursive? list_merge?", apply: combine},
		"dict2items": {params: "key_name? value_name?", apply: dictToItems},
		"items2dict": {params: "key_name? value_name?", apply: itemsToDict},

		"regex_replace": withPattern("pattern replacement? ignorecase? multiline? count?", regexReplace),
		"regex_search":  withPattern("regex * ignorecase? multiline?", regexSearch),
		"regex_findall": withPattern("regex multiline? ignorecase?", regexFindAll),
	}
}

func orDefault(_ *Run, input value.Value, args arguments) (value.Value, error) {
	fallback := args.or(0, value.String(""))
	boolean := args.or(1, value.Bool(false))
	if marker, ok := boolean.(*pyvalue.Marker); ok {
		return nil, pyvalue.Failed(marker)
	}
	replacesFalse, ok := boolean.(value.Bool)
	if !ok {
		return nil, pyvalue.WrongKind("true or false as the second argument", boolean)
	}

	if marker, ok := input.(*pyvalue.Marker); ok {
		if marker.IsUndefined() {
			return fallback, nil
		}
		return marker, nil
	}
	if bool(replacesFalse) && !pyvalue.Truthy(input) {
		return fallback, nil
	}
	return input, nil
}

func ternary(_ *Run, input value.Value, args arguments) (value.Value, error) {
	ifTrue, ifFalse, ifNone := args.at(0), args.at(1), args.at(2)
	switch {
	case pyvalue.Is[*pyvalue.Marker](input):
		return input, nil
	case pyvalue.Is[value.Null](input) && !pyvalue.Absent(ifNone):
		return ifNone, nil
	case pyvalue.Truthy(input):
		return ifTrue, nil
	}
	return ifFalse, nil
}
