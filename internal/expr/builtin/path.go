package builtin

import (
	"strings"

	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/value"
)

// A path is the attribute argument of a filter, such as 'ipv4.0'. The zero path leads to the item itself.
type path struct {
	keys    []value.Value
	missing *pyvalue.Marker
}

func parsePath(r *Run, attribute value.Value) (path, error) {
	if pyvalue.Absent(attribute) {
		return path{}, nil
	}

	p := path{missing: pyvalue.Undefined(pyvalue.Text(attribute))}
	dotted, isString := attribute.(value.String)
	if !isString {
		p.keys = []value.Value{attribute}
		return p, nil
	}

	for part := range strings.SplitSeq(string(dotted), ".") {
		if err := r.Meter.SpendOnItems(1); err != nil {
			return path{}, err
		}

		isIndex, err := pystr.IsDigit(part)
		switch {
		case err != nil, isIndex && !pystr.IsASCII(part):
			return path{}, pystr.ErrOtherDigits
		case isIndex:
			p.keys = append(p.keys, value.Int(pystr.SmallNumber(part)))
		default:
			p.keys = append(p.keys, value.String(part))
		}
	}
	return p, nil
}

// follow walks the path from v. A fallback replaces undefined at every step.
func (p path) follow(r *Run, v, fallback value.Value) (value.Value, error) {
	if err := r.Meter.SpendOnItems(len(p.keys)); err != nil {
		return nil, err
	}

	for _, key := range p.keys {
		next, err := pyvalue.Item(&r.Meter, v, key, p.missing)
		if err != nil {
			return nil, err
		}
		if marker, ok := next.(*pyvalue.Marker); ok && marker.IsUndefined() && !pyvalue.Absent(fallback) {
			next = fallback
		}
		v = next
	}
	return v, nil
}

// attributeOfEach takes an attribute of every item, and fails if one lacks it.
func attributeOfEach(r *Run, items []value.Value, attribute value.Value) ([]value.Value, error) {
	if pyvalue.Absent(attribute) {
		return items, nil
	}
	p, err := parsePath(r, attribute)
	if err != nil {
		return nil, err
	}

	attributes := make([]value.Value, len(items))
	for i, item := range items {
		found, err := p.follow(r, item, nil)
		if err != nil {
			return nil, err
		}
		if marker, ok := found.(*pyvalue.Marker); ok {
			return nil, marker
		}
		attributes[i] = found
	}
	return attributes, nil
}
