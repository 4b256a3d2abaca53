package builtin

import (
	"errors"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/expr/syntax"
	"scw-inventory/internal/value"
)

// delegateFilter binds the filter that map applies, unless it takes an attribute instead.
func delegateFilter(c *Call, args syntax.Arguments) (syntax.Arguments, error) {
	if len(args.Positional) > 0 {
		return syntax.Arguments{}, c.bindInner(syntax.Filter, args)
	}

	onlyDefault := len(args.Keywords) == 1 && args.Keywords[0].Name == "default"
	if len(args.Keywords) == 0 || onlyDefault {
		return args, errors.New(`"map" needs the name of a filter, or attribute=`)
	}
	return args, nil
}

// delegateTest binds the test that comes after so many arguments of the filter's own.
func delegateTest(own int) func(*Call, syntax.Arguments) (syntax.Arguments, error) {
	return func(c *Call, args syntax.Arguments) (syntax.Arguments, error) {
		if len(args.Positional) <= own {
			return args, nil
		}

		ofFilter := syntax.Arguments{Positional: args.Positional[:own]}
		ofTest := syntax.Arguments{Positional: args.Positional[own:], Keywords: args.Keywords}
		return ofFilter, c.bindInner(syntax.Test, ofTest)
	}
}

// itemsToVisit lists the input of map or select, which take anything false for an empty list.
func itemsToVisit(r *Run, input value.Value, args arguments) ([]value.Value, error) {
	if !pyvalue.Truthy(input) {
		return nil, nil
	}

	items, err := r.items(input)
	if err != nil {
		return nil, err
	}
	if err := pyvalue.WeighAll(&r.Meter, args.values[:args.call.declared]); err != nil {
		return nil, withoutRescue(err)
	}
	return items, r.Meter.Spend(len(items), limit.ItemCost+len(args.values))
}

func invokeInner(r *Run, item value.Value, args arguments) value.Value {
	return args.call.inner.Invoke(r, item, args.values[args.call.declared:])
}

func mapItems(r *Run, input value.Value, args arguments) (value.Value, error) {
	items, err := itemsToVisit(r, input, args)
	if err != nil {
		return nil, err
	}
	attribute, err := parsePath(r, args.at(0))
	if err != nil {
		return nil, err
	}

	results := make(value.List, len(items))
	for i, item := range items {
		if args.call.inner != nil {
			results[i] = invokeInner(r, item, args)
		} else {
			results[i], err = attribute.follow(r, item, args.at(1))
		}

		if err != nil {
			return nil, err
		}
		if r.Meter.Exhausted() {
			return nil, limit.ErrTooLarge
		}
	}
	return results, nil
}

func selectItems(r *Run, input value.Value, args arguments) (value.Value, error) {
	return itemsWithVerdict(r, input, args, true)
}

func rejectItems(r *Run, input value.Value, args arguments) (value.Value, error) {
	return itemsWithVerdict(r, input, args, false)
}

// itemsWithVerdict tests each item, or its attribute, and keeps those for which the test gives wanted.
func itemsWithVerdict(r *Run, input value.Value, args arguments, wanted bool) (value.Value, error) {
	items, err := itemsToVisit(r, input, args)
	if err != nil {
		return nil, err
	}

	var attribute path
	if args.call.declared > 0 {
		attribute, err = parsePath(r, args.at(0))
		if err != nil {
			return nil, err
		}
	}

	var kept value.List
	for _, item := range items {
		verdict, err := attribute.follow(r, item, nil)
		if err != nil {
			return nil, err
		}
		if args.call.inner != nil {
			verdict = invokeInner(r, verdict, args)
		}

		if marker, ok := verdict.(*pyvalue.Marker); ok {
			return nil, marker
		}
		if pyvalue.Truthy(verdict) == wanted {
			kept = append(kept, item)
		}
	}
	return kept, nil
}
