package day2

import (
	"cmp"
	"slices"

	"scw-inventory/internal/value"
)

// in returns the field as the API shows it in a resource.
func (o option) in(state value.Map) value.Value { return at(state, cmp.Or(o.read, o.name)) }

func (o option) same(a, b value.Value) bool {
	return value.JSON(o.normal(a)) == value.JSON(o.normal(b))
}

// normal is the one spelling of a state, whether a task or the API wrote it.
func (o option) normal(v value.Value) value.Value {
	if o.kind == object {
		fields, _ := v.(value.Map)
		return normalized(o.fields, fields, nil)
	}
	if v == (value.Null{}) || (o.none != "" && v == value.String(o.none)) {
		return o.kind.unset
	}
	converted, err := o.convert(v)
	if err != nil {
		return v // the API may hold what no task could write
	}
	if items, isList := converted.(value.List); isList {
		slices.SortFunc(items, func(a, b value.Value) int { return cmp.Compare(value.JSON(a), value.JSON(b)) })
	}
	return converted
}

// merged lays what was given over what was read, so that an object keeps the keys that it was not given. {} clears it.
func (o option) merged(read, given value.Value) value.Value {
	changes, isObject := given.(value.Map)
	if !isObject || len(changes) == 0 {
		return given
	}
	old, _ := read.(value.Map)
	merged := slices.Clone(old)
	for _, field := range o.fields {
		if change, isGiven := changes.Get(field.name); isGiven {
			merged.Set(field.name, field.merged(field.in(old), change))
		}
	}
	return merged
}

// outgoing spells a value as a request needs it.
func (o option) outgoing(v value.Value) value.Value {
	fields, isObject := v.(value.Map)
	switch {
	case o.nullClears && o.same(v, value.Null{}):
		return value.Null{}
	case !isObject:
		return v
	}
	sent := value.Map{}
	for _, field := range o.fields {
		if inner := field.in(fields); inner != (value.Null{}) && (!field.omitEmpty || !field.same(inner, value.Null{})) {
			sent.Set(field.name, field.outgoing(inner))
		}
	}
	return sent
}
