package builtin

import (
	"strings"

	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/expr/pyvalue"
)

func methods() map[string]definition {
	return map[string]definition{
		"lower":        {apply: onString(converter(pystr.Lower))},
		"upper":        {apply: onString(converter(pystr.Upper))},
		"title":        {apply: onString(converter(pystr.Title))},
		"capitalize":   {apply: onString(converter(pystr.Capitalize))},
		"strip":        {params: "chars? /", apply: onString(stripBoth)},
		"lstrip":       {params: "chars? /", apply: onString(stripLeft)},
		"rstrip":       {params: "chars? /", apply: onString(stripRight)},
		"removeprefix": {params: "prefix /", apply: onString(affixRemover(strings.TrimPrefix))},
		"removesuffix": {params: "suffix /", apply: onString(affixRemover(strings.TrimSuffix))},
		"replace":      {params: "old new count? /", apply: onString(replaceMethod)},
		"zfill":        {params: "width /", apply: onString(zeroFill)},
		"format":       {params: "* **", apply: onString(formatMethod)},
		"join":         {params: "iterable /", apply: onString(joinMethod)},
		"split":        {params: "sep? maxsplit?", apply: onString(splitter(pystr.Split))},
		"rsplit":       {params: "sep? maxsplit?", apply: onString(splitter(pystr.RSplit))},
		"partition":    {params: "sep /", apply: onString(partitioner(pystr.Partition))},
		"rpartition":   {params: "sep /", apply: onString(partitioner(pystr.RPartition))},
		"startswith":   {params: "prefix /", apply: onString(affixTest(strings.HasPrefix))},
		"endswith":     {params: "suffix /", apply: onString(affixTest(strings.HasSuffix))},
		"find":         {params: "sub /", apply: onString(finder(pystr.Find))},
		"rfind":        {params: "sub /", apply: onString(finder(pystr.RFind))},
		"isdigit":      {apply: onString(stringTest(pystr.IsDigit))},
		"isalpha":      {apply: onString(stringTest(pystr.IsAlpha))},
		"isalnum":      {apply: onString(stringTest(pystr.IsAlnum))},
		"islower":      {apply: onString(stringTest(pystr.IsLower))},
		"isupper":      {apply: onString(stringTest(pystr.IsUpper))},

		"count": {params: "value /", apply: countOf},
		"index": {params: "value /", apply: indexOf},

		"get":    {params: "key default? /", apply: get, markers: innerMarkers},
		"keys":   {apply: onMap(pyvalue.Keys)},
		"values": {apply: onMap(valuesOf)},
		"items":  {apply: onMap(pairsOf)},
	}
}

func functions() map[string]definition {
	return map[string]definition{
		"dict": {params: "source? / **", apply: dict},
	}
}
