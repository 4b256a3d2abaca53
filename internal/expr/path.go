package expr

import (
	"strings"

	"scw-inventory/internal/value"
)

// A path is the attribute argument of a filter, such as 'ipv4.0'.
type path struct {
	keys    []value.Value
	missing *marker
}

func (r *run) path(attribute value.Value) (path, error) {
	if absent(attribute) {
		return path{}, nil
	}
	dotted, ok := attribute.(value.String)
	if !ok {
		return path{[]value.Value{attribute}, &marker{name: Text(attribute)}}, nil
	}
	result := path{missing: &marker{name: string(dotted)}}
	for part := range strings.SplitSeq(string(dotted), ".") {
		if err := r.spend(1, itemCost); err != nil {
			return path{}, err
		}
		digits, err := isDigits(part)
		switch {
		case err != nil || digits && !isASCII(part):
			return path{}, errOtherDigits
		case digits:
			result.keys = append(result.keys, value.Int(smallNumber(part)))
		default:
			result.keys = append(result.keys, value.String(part))
		}
	}
	return result, nil
}

// follow walks the path from v. A fallback replaces undefined at every step.
func (r *run) follow(p path, v, fallback value.Value) (value.Value, error) {
	if err := r.spend(len(p.keys), itemCost); err != nil {
		return nil, err
	}
	for _, key := range p.keys {
		var err error
		if v, err = r.item(v, key, p.missing); err != nil {
			return nil, err
		}
		if m, ok := v.(*marker); ok && m.undefined() && !absent(fallback) {
			v = fallback
		}
	}
	return v, nil
}

// pluck takes an attribute of every item, and fails if one lacks it.
func (r *run) pluck(items []value.Value, attribute value.Value) ([]value.Value, error) {
	if absent(attribute) {
		return items, nil
	}
	p, err := r.path(attribute)
	if err != nil {
		return nil, err
	}
	plucked := make([]value.Value, len(items))
	for i, item := range items {
		if plucked[i], err = r.follow(p, item, nil); err != nil {
			return nil, err
		}
		if m, ok := plucked[i].(*marker); ok {
			return nil, m
		}
	}
	return plucked, nil
}
