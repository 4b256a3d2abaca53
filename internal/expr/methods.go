package expr

import (
	"strings"
	"unicode"
)

func methods() map[string]builtin {
	table := map[string]builtin{
		"lower":        {apply: onString(mapped(lower))},
		"upper":        {apply: onString(mapped(upper))},
		"title":        {apply: onString(mapped(pythonTitle))},
		"capitalize":   {apply: onString(mapped(capitalize))},
		"strip":        {params: "chars? /", apply: onString(strip(true, true))},
		"lstrip":       {params: "chars? /", apply: onString(strip(true, false))},
		"rstrip":       {params: "chars? /", apply: onString(strip(false, true))},
		"removeprefix": {params: "prefix /", apply: onString(remove(strings.TrimPrefix))},
		"removesuffix": {params: "suffix /", apply: onString(remove(strings.TrimSuffix))},
		"replace":      {params: "old new count? /", apply: onString(replaceMethod)},
		"zfill":        {params: "width /", apply: onString(zeroFill)},
		"format":       {params: "* **", apply: onString(formatMethod)},
		"join":         {params: "iterable /", apply: onString(joinMethod)},
		"split":        {params: "sep? maxsplit?", apply: onString(split)},
		"rsplit":       {params: "sep? maxsplit?", apply: onString(splitFromEnd)},
		"partition":    {params: "sep /", apply: onString(partition(false))},
		"rpartition":   {params: "sep /", apply: onString(partition(true))},
		"startswith":   {params: "prefix /", apply: onString(hasAffix(strings.HasPrefix))},
		"endswith":     {params: "suffix /", apply: onString(hasAffix(strings.HasSuffix))},
		"find":         {params: "sub /", apply: onString(locate(strings.Index))},
		"rfind":        {params: "sub /", apply: onString(locate(strings.LastIndex))},
		"isdigit":      {apply: onString(checked(isDigits))},
		"isalpha":      {apply: onString(checked(consistsOf(unicode.IsLetter)))},
		"isalnum":      {apply: onString(checked(consistsOf(isAlphanumeric)))},
		"islower":      {apply: onString(checked(allInCase(isLower)))},
		"isupper":      {apply: onString(checked(allInCase(isUpper)))},

		"count": {params: "value /", apply: countOf},
		"index": {params: "value /", apply: indexOf},

		"get":    {params: "key default? /", apply: get, markers: innerMarkers},
		"keys":   {apply: onMap(keysOf)},
		"values": {apply: onMap(valuesOf)},
		"items":  {apply: onMap(pairsOf)},
	}
	for name, method := range table {
		method.method = true
		table[name] = method
	}
	return table
}
