package builtin

import (
	"slices"

	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/value"
)

// tests are what Jinja calls tests: the words after "is".
func tests() map[string]definition {
	return map[string]definition{
		"defined":   {apply: isDefined, markers: allMarkers},
		"undefined": {apply: isUndefined, markers: allMarkers},

		"none":     shallowTest(pyvalue.Is[value.Null]),
		"boolean":  shallowTest(pyvalue.Is[value.Bool]),
		"integer":  shallowTest(pyvalue.Is[value.Int]),
		"float":    shallowTest(pyvalue.Is[value.Float]),
		"number":   shallowTest(pyvalue.IsNumber),
		"string":   shallowTest(pyvalue.Is[value.String]),
		"mapping":  shallowTest(pyvalue.Is[value.Map]),
		"sequence": shallowTest(isIterable),
		"iterable": shallowTest(isIterable),
		"true":     shallowTest(func(v value.Value) bool { return v == value.Bool(true) }),
		"false":    shallowTest(func(v value.Value) bool { return v == value.Bool(false) }),
		"truthy":   shallowTest(pyvalue.Truthy),
		"falsy":    shallowTest(isFalsy),

		"==": relation("=="), "eq": relation("=="), "equalto": relation("=="),
		"!=": relation("!="), "ne": relation("!="),
		"<": relation("<"), "lt": relation("<"), "lessthan": relation("<"),
		"<=": relation("<="), "le": relation("<="),
		">": relation(">"), "gt": relation(">"), "greaterthan": relation(">"),
		">=": relation(">="), "ge": relation(">="),

		"odd":         {apply: isOdd},
		"even":        {apply: isEven},
		"divisibleby": {params: "num", apply: isDivisible},

		"lower":  {apply: onText(stringTest(pystr.IsLower))},
		"upper":  {apply: onText(stringTest(pystr.IsUpper))},
		"match":  withPattern("pattern ignorecase? multiline?", matchTest),
		"search": withPattern("pattern ignorecase? multiline?", searchTest),
		"regex":  withPattern("pattern ignorecase? multiline? match_type?", regexTest),

		"in":         relation("in"),
		"contains":   {params: "value", apply: contains},
		"subset":     {params: "b", apply: subset},
		"issubset":   {params: "b", apply: subset},
		"superset":   {params: "b", apply: superset},
		"issuperset": {params: "b", apply: superset},
		"any":        {apply: anyTrue},
		"all":        {apply: allTrue},
	}
}

// A failure is neither defined nor undefined, so both tests pass it on.

func isDefined(_ *Run, input value.Value, _ arguments) (value.Value, error) {
	marker, isMarker := input.(*pyvalue.Marker)
	if isMarker && !marker.IsUndefined() {
		return marker, nil
	}
	return value.Bool(!isMarker), nil
}

func isUndefined(_ *Run, input value.Value, _ arguments) (value.Value, error) {
	marker, isMarker := input.(*pyvalue.Marker)
	if isMarker && !marker.IsUndefined() {
		return marker, nil
	}
	return value.Bool(isMarker), nil
}

// shallowTest makes a test that does not look inside a list or a map.
func shallowTest(test func(value.Value) bool) definition {
	apply := func(_ *Run, input value.Value, _ arguments) (value.Value, error) {
		return value.Bool(test(input)), nil
	}
	return definition{apply: apply, markers: innerMarkers}
}

func isIterable(v value.Value) bool { return !pyvalue.IsNumber(v) && !pyvalue.Is[value.Null](v) }

func isFalsy(v value.Value) bool { return !pyvalue.Truthy(v) }

func relation(operator string) definition {
	apply := func(_ *Run, input value.Value, args arguments) (value.Value, error) {
		holds, err := pyvalue.Relates(input, operator, args.at(0))
		return value.Bool(holds), err
	}
	return definition{params: "other /", apply: apply}
}

func contains(_ *Run, input value.Value, args arguments) (value.Value, error) {
	found, err := pyvalue.Contains(input, args.at(0))
	return value.Bool(found), err
}

func isOdd(r *Run, input value.Value, _ arguments) (value.Value, error) {
	return hasRemainder(r, input, value.Int(2), 1)
}

func isEven(r *Run, input value.Value, _ arguments) (value.Value, error) {
	return hasRemainder(r, input, value.Int(2), 0)
}

func isDivisible(r *Run, input value.Value, args arguments) (value.Value, error) {
	return hasRemainder(r, input, args.at(0), 0)
}

func hasRemainder(r *Run, number, divisor value.Value, wanted value.Int) (value.Value, error) {
	if !pyvalue.IsNumber(number) {
		return nil, pyvalue.WrongKind("a number", number)
	}

	remainder, err := pyvalue.Calculate(&r.Meter, number, "%", divisor)
	if err != nil {
		return nil, err
	}
	return value.Bool(pyvalue.Equal(remainder, wanted)), nil
}

func anyTrue(r *Run, input value.Value, _ arguments) (value.Value, error) {
	items, err := r.items(input)
	return value.Bool(slices.ContainsFunc(items, pyvalue.Truthy)), err
}

func allTrue(r *Run, input value.Value, _ arguments) (value.Value, error) {
	items, err := r.items(input)
	return value.Bool(!slices.ContainsFunc(items, isFalsy)), err
}
