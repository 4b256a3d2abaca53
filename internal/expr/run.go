package expr

import (
	"errors"

	"scw-inventory/internal/value"
)

// Work is counted in bytes read or built.
const (
	workLimit = 4 << 20
	itemCost  = 16
)

var errTooLarge = errors.New("the expression reads or builds more than 4 MiB of data for one host; make it smaller")

// A run is the state of one evaluation.
//
// Operands are weighed before use, so a function that is linear in them needs no accounting of its
// own. Any other must call spend before it does the work.
type run struct {
	scope       Scope
	left        int
	lastPattern *pattern // spares select and map a compilation for each item
}

// spend charges count times each. Once it has failed, it always fails.
func (r *run) spend(count, each int) error {
	if r.left < 0 || count > 0 && each > 0 && (count > r.left || each > r.left || int64(count)*int64(each) > int64(r.left)) {
		r.left = -1
		return errTooLarge
	}
	r.left -= max(count, 0) * max(each, 0)
	return nil
}

// spendOnMap charges for looking up every key of a map, which is a linear search.
func (r *run) spendOnMap(entries int) error { return r.spend(entries, itemCost+entries/itemCost) }

// weigh charges the printed size of v, and fails on the first marker at any depth.
func (r *run) weigh(v value.Value) error {
	switch v := v.(type) {
	case *marker:
		return v
	case value.String:
		return r.spend(len(v), 1)
	case value.List:
		return r.weighAll(v)
	case tuple:
		return r.weighAll(v)
	case value.Map:
		if err := r.spendOnMap(len(v)); err != nil {
			return err
		}
		for _, entry := range v {
			r.left -= len(entry.Key)
			if err := r.weigh(entry.Value); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *run) weighAll(items []value.Value) error {
	if err := r.spend(len(items), itemCost); err != nil {
		return err
	}
	for _, item := range items {
		if err := r.weigh(item); err != nil {
			return err
		}
	}
	return nil
}

// settled evaluates n to a weighed value that holds no marker.
func (r *run) settled(n node) (value.Value, error) {
	v, err := n.eval(r)
	if err != nil {
		return nil, err
	}
	return v, r.weigh(v)
}

// truth evaluates n as a condition.
func (r *run) truth(n node) (v value.Value, truthy bool, err error) {
	if v, err = n.eval(r); err != nil {
		return nil, false, err
	}
	if m, ok := v.(*marker); ok {
		return nil, false, m
	}
	return v, Truthy(v), nil
}

func (r *run) evalAll(nodes []node) ([]value.Value, error) {
	values := make([]value.Value, len(nodes))
	for i, n := range nodes {
		if n == nil {
			continue
		}
		var err error
		if values[i], err = n.eval(r); err != nil {
			return nil, err
		}
	}
	return values, nil
}
