package expr

import (
	"errors"
	"slices"

	"scw-inventory/internal/value"
)

func delegateMap(c *call, args written) (written, error) {
	if len(args.positional) > 0 {
		return written{}, c.bindEach("filter", filters(), args)
	}
	if len(args.keywords) == 0 || len(args.keywords) == 1 && args.keywords[0].name == "default" {
		return args, errors.New(`"map" needs the name of a filter, or attribute=`)
	}
	return args, nil
}

// delegateTest binds the test that comes after so many arguments of the filter's own.
func delegateTest(own int) func(*call, written) (written, error) {
	return func(c *call, args written) (written, error) {
		if len(args.positional) <= own {
			return args, nil
		}
		return written{positional: args.positional[:own]}, c.bindEach("test", tests(), written{args.positional[own:], args.keywords})
	}
}

// eachItem is items, except that map and select take anything false for an empty list.
func (r *run) eachItem(in value.Value, args arguments) ([]value.Value, error) {
	if !Truthy(in) {
		return nil, nil
	}
	items, err := r.items(in)
	if err != nil {
		return nil, err
	}
	if err := r.weighAll(args.at[:args.call.declared]); err != nil {
		return nil, beyondRescue(err)
	}
	return items, r.spend(len(items), itemCost+len(args.at))
}

func (r *run) invokeInner(item value.Value, args arguments) value.Value {
	return args.call.inner.invoke(r, item, args.at[args.call.declared:])
}

func mapItems(r *run, in value.Value, args arguments) (value.Value, error) {
	items, err := r.eachItem(in, args)
	if err != nil {
		return nil, err
	}
	attribute, err := r.path(args.at[0])
	if err != nil {
		return nil, err
	}
	results := slices.Clone(items)
	for i, item := range items {
		if args.call.inner != nil {
			results[i] = r.invokeInner(item, args)
		} else if results[i], err = r.follow(attribute, item, args.at[1]); err != nil {
			return nil, err
		}
		if r.left < 0 {
			return nil, errTooLarge
		}
	}
	return value.List(results), nil
}

// sift makes select or reject, of the items themselves or by an attribute.
func sift(wanted bool) applyFunc {
	return func(r *run, in value.Value, args arguments) (value.Value, error) {
		items, err := r.eachItem(in, args)
		if err != nil {
			return nil, err
		}
		var attribute path
		if args.call.declared > 0 {
			if attribute, err = r.path(args.at[0]); err != nil {
				return nil, err
			}
		}
		var kept value.List
		for _, item := range items {
			verdict, err := r.follow(attribute, item, nil)
			if err != nil {
				return nil, err
			}
			if args.call.inner != nil {
				verdict = r.invokeInner(verdict, args)
			}
			if m, ok := verdict.(*marker); ok {
				return nil, m
			}
			if Truthy(verdict) == wanted {
				kept = append(kept, item)
			}
		}
		return kept, nil
	}
}
