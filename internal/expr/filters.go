package expr

import "scw-inventory/internal/value"

func filters() map[string]builtin {
	fallback := builtin{params: "default_value? boolean?", apply: orDefault, markers: allMarkers}
	size := builtin{apply: length, markers: innerMarkers}
	return map[string]builtin{
		"default": fallback,
		"d":       fallback,
		"ternary": {params: "true_val false_val none_val?", apply: ternary, markers: allMarkers},

		"bool":   {apply: toBool},
		"int":    {params: "default? base?", apply: toInt},
		"float":  {params: "default?", apply: toFloat},
		"string": {apply: onText(unchanged)},

		"lower":      {apply: onText(mapped(lower))},
		"upper":      {apply: onText(mapped(upper))},
		"title":      {apply: onText(mapped(jinjaTitle))},
		"capitalize": {apply: onText(mapped(capitalize))},
		"trim":       {params: "chars?", apply: onText(strip(true, true))},
		"replace":    {params: "old new count?", apply: onText(replaceFilter)},
		"split":      {params: "sep? maxsplit?", apply: onString(split)},
		"join":       {params: "d? attribute?", apply: joinFilter, markers: readsEveryItem},
		"format":     {params: "* **", apply: formatFilter, prepare: checkFormatFilter},

		"length":  size,
		"count":   size,
		"first":   {apply: itemAt(0), markers: innerMarkers},
		"last":    {apply: itemAt(-1), markers: innerMarkers},
		"list":    {apply: toList, markers: readsEveryItem},
		"sort":    {params: "reverse? case_sensitive? attribute?", apply: sortItems, markers: readsEveryItem},
		"unique":  {params: "case_sensitive? attribute?", apply: unique},
		"reverse": {apply: reverse, markers: readsEveryItem},
		"min":     {params: "case_sensitive? attribute?", apply: extreme("<")},
		"max":     {params: "case_sensitive? attribute?", apply: extreme(">")},
		"flatten": {params: "levels? skip_nulls?", apply: flatten, markers: readsEveryItem},
		"zip":     {params: "*", apply: zip},

		"map":        {params: "attribute? default?", apply: mapItems, markers: innerMarkers, delegate: delegateMap},
		"select":     {apply: sift(true), markers: innerMarkers, delegate: delegateTest(0)},
		"reject":     {apply: sift(false), markers: innerMarkers, delegate: delegateTest(0)},
		"selectattr": {params: "attribute /", apply: sift(true), markers: innerMarkers, delegate: delegateTest(1)},
		"rejectattr": {params: "attribute /", apply: sift(false), markers: innerMarkers, delegate: delegateTest(1)},

		"intersect":  {params: "b", apply: common(true)},
		"difference": {params: "b", apply: common(false)},
		"union":      {params: "b", apply: union},

		"combine":    {params: "* recursive? list_merge?", apply: combine},
		"dict2items": {params: "key_name? value_name?", apply: dictToItems},
		"items2dict": {params: "key_name? value_name?", apply: itemsToDict},

		"regex_replace": regexBuiltin("pattern replacement? ignorecase? multiline? count?", regexReplace),
		"regex_search":  regexBuiltin("regex * ignorecase? multiline?", regexSearch),
		"regex_findall": regexBuiltin("regex multiline? ignorecase?", regexFindAll),
	}
}

func orDefault(_ *run, in value.Value, args arguments) (value.Value, error) {
	boolean := given(args.at[1], value.Bool(false))
	if m, ok := boolean.(*marker); ok {
		return nil, m.final()
	}
	if !is[value.Bool](boolean) {
		return nil, wrongKind("true or false as the second argument", boolean)
	}
	m, isMarker := in.(*marker)
	if isMarker && m.undefined() || !isMarker && Truthy(boolean) && !Truthy(in) {
		return given(args.at[0], value.String("")), nil
	}
	return in, nil
}

func ternary(_ *run, in value.Value, args arguments) (value.Value, error) {
	switch {
	case is[*marker](in):
		return in, nil
	case is[value.Null](in) && !absent(args.at[2]):
		return args.at[2], nil
	case Truthy(in):
		return args.at[0], nil
	}
	return args.at[1], nil
}
