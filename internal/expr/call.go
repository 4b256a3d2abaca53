package expr

import (
	"cmp"
	"errors"
	"slices"

	"scw-inventory/internal/value"
)

// A builtin is a filter, a test, a method or a function.
type builtin struct {
	params  string // see readSignature
	apply   applyFunc
	markers markerPolicy
	method  bool
	// delegate binds the filter or test that map and select apply, and returns the arguments left.
	delegate func(c *call, args written) (written, error)
	// prepare checks and compiles constant arguments, once.
	prepare func(c *call) error
}

type applyFunc func(r *run, in value.Value, args arguments) (value.Value, error)

// A markerPolicy says which markers reach a builtin. One that does not becomes the result.
type markerPolicy int

const (
	// noMarkers gets weighed values. A marker inside one is final, since whether Ansible would
	// touch it depends on the order of Python's work.
	noMarkers markerPolicy = iota
	// readsEveryItem is noMarkers, but default can rescue an undefined item of the input.
	readsEveryItem
	// innerMarkers gets lists and maps as they are, and unweighed.
	innerMarkers
	// allMarkers gets everything as it is.
	allMarkers
)

type call struct {
	builtin
	name    string
	subject node
	// args holds the declared parameters (nil if left out), then further positional arguments,
	// then further keywords, then the arguments of inner.
	args     []node
	declared int
	keywords []string
	inner    *call
	constant bool
	known    []value.Value // the values of args, if constant
	pattern  *pattern
	missing  *marker
}

type arguments struct {
	call *call
	at   []value.Value
}

func (a arguments) further() []value.Value {
	return a.at[a.call.declared : len(a.at)-len(a.call.keywords)]
}

func (a arguments) keywords() value.Map {
	values := a.at[len(a.at)-len(a.call.keywords):]
	named := make(value.Map, len(values))
	for i, name := range a.call.keywords {
		named[i] = value.Entry{Key: name, Value: values[i]}
	}
	return named
}

func (c *call) eval(r *run) (value.Value, error) {
	in, err := c.subject.eval(r)
	if err != nil {
		return nil, err
	}
	values := c.known
	if !c.constant {
		if values, err = r.evalAll(c.args); err != nil {
			return nil, err
		}
	}
	return c.invoke(r, in, values), r.spend(1, itemCost)
}

// invoke gives the result of the call, which is a marker if it failed.
func (c *call) invoke(r *run, in value.Value, values []value.Value) value.Value {
	if c.method && !is[*marker](in) && !slices.Contains(pythonAttributes(in), c.name) {
		if in = member(in, c.name, c.missing); !is[*marker](in) {
			return capture(c.name, errors.New("this is a key of the map, not a method"))
		}
	}
	if err := c.admit(r, in, values); err != nil {
		return capture(c.name, err)
	}
	result, err := c.apply(r, in, arguments{c, values})
	if err != nil {
		return capture(c.name, err)
	}
	return result
}

// admit applies the marker policy.
func (c *call) admit(r *run, in value.Value, values []value.Value) error {
	if c.markers == allMarkers {
		return nil
	}
	first, _ := in.(*marker)
	for _, v := range values {
		if m, ok := v.(*marker); ok && (first == nil || first.undefined() && !m.undefined()) {
			first = m
		}
	}
	if first != nil {
		return first
	}
	if c.markers == noMarkers || c.markers == readsEveryItem {
		return c.weighOperands(r, in, values)
	}
	return nil
}

func (c *call) weighOperands(r *run, in value.Value, values []value.Value) error {
	if err := r.weighAll(values); err != nil {
		return beyondRescue(err)
	}
	err := r.weigh(in)
	if err == nil {
		return nil
	}
	if m, ok := errors.AsType[*marker](err); ok && c.markers == readsEveryItem {
		if list, _ := in.(value.List); slices.Contains(list, value.Value(m)) {
			// A bad argument comes first, since default must not hide it.
			_, err = c.apply(r, value.List{}, arguments{c, values})
			return cmp.Or(err, error(m))
		}
	}
	return beyondRescue(err)
}

func beyondRescue(err error) error {
	if m, ok := errors.AsType[*marker](err); ok {
		return m.final()
	}
	return err
}
