package expr

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// The attributes of Python's own types. Jinja finds them where a key or undefined is expected.
var (
	mapAttributes    = strings.Fields("clear copy fromkeys get items keys pop popitem setdefault update values")
	listAttributes   = strings.Fields("append clear copy count extend index insert pop remove reverse sort")
	tupleAttributes  = strings.Fields("count index")
	intAttributes    = strings.Fields("as_integer_ratio bit_count bit_length conjugate denominator from_bytes imag is_integer numerator real to_bytes")
	floatAttributes  = strings.Fields("as_integer_ratio conjugate from_number fromhex hex imag is_integer real")
	markerAttributes = strings.Fields("trip")
	stringAttributes = strings.Fields(`capitalize casefold center count encode endswith expandtabs find format format_map
		index isalnum isalpha isascii isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper
		join ljust lower lstrip maketrans partition removeprefix removesuffix replace rfind rindex rjust rpartition rsplit
		rstrip split splitlines startswith strip swapcase title translate upper zfill`)
)

func pythonAttributes(v value.Value) []string {
	switch v.(type) {
	case value.Map:
		return mapAttributes
	case value.List:
		return listAttributes
	case tuple:
		return tupleAttributes
	case value.String:
		return stringAttributes
	case value.Int, value.Bool:
		return intAttributes
	case value.Float:
		return floatAttributes
	case *marker:
		return markerAttributes
	}
	return nil
}

// member is subject.name, or missing.
func member(subject value.Value, name string, missing *marker) value.Value {
	advice := ""
	if entries, ok := subject.(value.Map); ok {
		if found, ok := entries.Get(name); ok {
			return found
		}
		advice = "; use .get() for a key of that name"
	}
	if strings.HasPrefix(name, "__") || slices.Contains(pythonAttributes(subject), name) {
		return &marker{cause: fmt.Errorf("%s is python's own attribute of %s, not data%s", text.Quote(name), kindOf(subject), advice)}
	}
	if m, ok := subject.(*marker); ok {
		return m
	}
	return missing
}

// item is subject[key], or missing.
func (r *run) item(subject, key value.Value, missing *marker) (value.Value, error) {
	if is[*marker](subject) {
		return subject, nil
	}
	if err := r.weigh(key); err != nil {
		return nil, err
	}
	if name, ok := key.(value.String); ok {
		entries, _ := subject.(value.Map)
		return member(subject, string(name), missing), r.spend(len(entries), 1)
	}
	position, ok := asInt(key)
	if !ok {
		return missing, nil
	}
	if s, ok := subject.(value.String); ok {
		if err := r.weigh(s); err != nil {
			return nil, err
		}
		if char, ok := at([]rune(s), position); ok {
			return value.String(char), nil
		}
	}
	items, _ := asSequence(subject)
	if found, ok := at(items, position); ok {
		return found, nil
	}
	return missing, nil
}

func at[T any](items []T, position int64) (found T, ok bool) {
	if position < 0 {
		position += int64(len(items))
	}
	if position < 0 || position >= int64(len(items)) {
		return found, false
	}
	return items[position], true
}

type attribute struct {
	subject node
	name    string
	missing *marker
}

func (n *attribute) eval(r *run) (value.Value, error) {
	subject, err := n.subject.eval(r)
	if err != nil {
		return nil, err
	}
	return member(subject, n.name, n.missing), nil
}

type index struct {
	subject, key node
	missing      *marker
}

func (n *index) eval(r *run) (value.Value, error) {
	subject, err := n.subject.eval(r)
	if err != nil {
		return nil, err
	}
	key, err := n.key.eval(r)
	if err != nil {
		return nil, err
	}
	if m, ok := subject.(*marker); ok && !m.undefined() {
		// Ansible may have a value here, and would then fail on a bad key.
		return m, r.weigh(key)
	}
	return r.item(subject, key, n.missing)
}

type slice struct {
	subject node
	bounds  []node // start, stop and step, each nil if left out
}

func (n *slice) eval(r *run) (value.Value, error) {
	subject, err := n.subject.eval(r)
	if err != nil {
		return nil, err
	}
	bounds, err := r.evalAll(n.bounds)
	if err != nil {
		return nil, err
	}
	if m, ok := subject.(*marker); ok {
		if m.undefined() {
			return m, nil
		}
		return nil, m
	}
	if err := r.weighAll(bounds); err != nil {
		return nil, err
	}
	if s, ok := subject.(value.String); ok {
		if err := r.weigh(s); err != nil {
			return nil, err
		}
		chars, err := sliced([]rune(s), bounds)
		return value.String(chars), err
	}
	items, ok := asSequence(subject)
	if !ok {
		return nil, wrongKind("a list or a string to slice", subject)
	}
	if err := r.spend(len(items), itemCost); err != nil {
		return nil, err
	}
	items, err = sliced(items, bounds)
	return sequenceLike(subject, items), err
}

func sliced[T any](items []T, bounds []value.Value) ([]T, error) {
	numbers := [3]int{2: 1}
	for i, bound := range bounds {
		if absent(bound) {
			continue
		}
		var err error
		if numbers[i], err = needCount(bound, 0); err != nil {
			return nil, fmt.Errorf("slice: %w", err)
		}
	}
	step := numbers[2]
	if step == 0 {
		return nil, errors.New("the step of a slice cannot be zero")
	}
	ends := [2]int{0, len(items)}
	if step < 0 {
		ends = [2]int{len(items) - 1, -1}
	}
	lowest, highest := slices.Min(ends[:]), slices.Max(ends[:])
	for i := range ends {
		if !absent(bounds[i]) {
			if numbers[i] < 0 {
				numbers[i] += len(items)
			}
			ends[i] = min(max(numbers[i], lowest), highest)
		}
	}
	if step == 1 {
		return items[ends[0]:max(ends[0], ends[1])], nil
	}
	var picked []T
	for i := ends[0]; step > 0 && i < ends[1] || step < 0 && i > ends[1]; i += step {
		picked = append(picked, items[i])
	}
	return picked, nil
}
