package expr

import (
	"slices"

	"scw-inventory/internal/value"
)

func tests() map[string]builtin {
	return map[string]builtin{
		"defined":   {apply: definedIs(true), markers: allMarkers},
		"undefined": {apply: definedIs(false), markers: allMarkers},

		"none":     shape(is[value.Null]),
		"boolean":  shape(is[value.Bool]),
		"integer":  shape(is[value.Int]),
		"float":    shape(is[value.Float]),
		"number":   shape(isNumber),
		"string":   shape(is[value.String]),
		"mapping":  shape(is[value.Map]),
		"sequence": shape(isIterable),
		"iterable": shape(isIterable),
		"true":     shape(func(v value.Value) bool { return v == value.Bool(true) }),
		"false":    shape(func(v value.Value) bool { return v == value.Bool(false) }),
		"truthy":   shape(Truthy),
		"falsy":    shape(func(v value.Value) bool { return !Truthy(v) }),

		"==": relation("=="), "eq": relation("=="), "equalto": relation("=="),
		"!=": relation("!="), "ne": relation("!="),
		"<": relation("<"), "lt": relation("<"), "lessthan": relation("<"),
		"<=": relation("<="), "le": relation("<="),
		">": relation(">"), "gt": relation(">"), "greaterthan": relation(">"),
		">=": relation(">="), "ge": relation(">="),

		"odd":         {apply: leaves(1)},
		"even":        {apply: leaves(0)},
		"divisibleby": {params: "num", apply: leaves(0)},

		"lower":  {apply: onText(checked(allInCase(isLower)))},
		"upper":  {apply: onText(checked(allInCase(isUpper)))},
		"match":  regexBuiltin("pattern ignorecase? multiline?", matches("match")),
		"search": regexBuiltin("pattern ignorecase? multiline?", matches("search")),
		"regex":  regexBuiltin("pattern ignorecase? multiline? match_type?", matches("")),

		"in":         relation("in"),
		"contains":   {params: "value", apply: holds},
		"subset":     {params: "b", apply: subset},
		"issubset":   {params: "b", apply: subset},
		"superset":   {params: "b", apply: superset},
		"issuperset": {params: "b", apply: superset},
		"any":        {apply: someItemIs(true)},
		"all":        {apply: someItemIs(false)},
	}
}

func definedIs(wanted bool) applyFunc {
	return func(_ *run, in value.Value, _ arguments) (value.Value, error) {
		m, isMarker := in.(*marker)
		if isMarker && !m.undefined() {
			return m, nil
		}
		return value.Bool(isMarker != wanted), nil
	}
}

// shape makes a test that does not look inside a list or a map.
func shape(test func(value.Value) bool) builtin {
	return builtin{markers: innerMarkers, apply: func(_ *run, in value.Value, _ arguments) (value.Value, error) {
		return value.Bool(test(in)), nil
	}}
}

func isNumber(v value.Value) bool {
	_, ok := asFloat(v)
	return ok
}

func isIterable(v value.Value) bool { return !isNumber(v) && !is[value.Null](v) }

func relation(operator string) builtin {
	return builtin{params: "other /", apply: func(_ *run, in value.Value, args arguments) (value.Value, error) {
		result, err := relates(in, operator, args.at[0])
		return value.Bool(result), err
	}}
}

func holds(_ *run, in value.Value, args arguments) (value.Value, error) {
	found, err := contains(in, args.at[0])
	return value.Bool(found), err
}

// leaves makes the test of a remainder, after division by the argument or else by two.
func leaves(remainder value.Int) applyFunc {
	return func(r *run, in value.Value, args arguments) (value.Value, error) {
		if !isNumber(in) {
			return nil, wrongKind("a number", in)
		}
		var divisor value.Value = value.Int(2)
		if len(args.at) > 0 {
			divisor = args.at[0]
		}
		left, err := r.calculate(in, "%", divisor)
		return value.Bool(equal(left, remainder)), err
	}
}

// someItemIs makes any, which one true item decides, or all, which one false item decides.
func someItemIs(decisive bool) applyFunc {
	return func(r *run, in value.Value, _ arguments) (value.Value, error) {
		items, err := r.items(in)
		found := slices.ContainsFunc(items, func(item value.Value) bool { return Truthy(item) == decisive })
		return value.Bool(found == decisive), err
	}
}
