// Package builtin holds the filters, tests, methods and functions that an expression can call.
package builtin

import (
	"errors"
	"slices"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pyregex"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/expr/syntax"
	"scw-inventory/internal/value"
)

// Scope gives an expression its variables.
type Scope interface {
	Lookup(name string) (value.Value, bool)
}

// Run is the state of one evaluation.
type Run struct {
	Scope Scope
	Meter limit.Meter

	lastPattern *pyregex.Pattern // spares select and map a compilation for each item
}

func (r *Run) items(v value.Value) ([]value.Value, error) { return pyvalue.Items(&r.Meter, v) }

// A definition is a filter, a test, a method or a function.
type definition struct {
	params  string // see readSignature
	apply   applyFunc
	markers markerPolicy
	// delegate binds the filter or test that map and select apply, and returns the arguments left.
	delegate func(c *Call, args syntax.Arguments) (syntax.Arguments, error)
	// prepare checks and compiles constant arguments, once.
	prepare func(c *Call) error
}

// An applyFunc computes a call. Its input is what stands before the |, the "is" or the dot.
type applyFunc func(r *Run, input value.Value, args arguments) (value.Value, error)

// A markerPolicy says which markers reach a builtin. One that does not becomes the result.
type markerPolicy int

const (
	// By default it gets weighed values. A marker inside one cannot be rescued, since whether Ansible
	// would touch it depends on the order of Python's work.
	_ markerPolicy = iota
	// readsEveryItem is the same, but the filter default can rescue an undefined item of the input.
	readsEveryItem
	// innerMarkers gets lists and maps as they are, and unweighed.
	innerMarkers
	// allMarkers gets everything as it is.
	allMarkers
)

// A Call is a builtin whose arguments are matched to its parameters. It is safe for concurrent use.
type Call struct {
	// Name has no collection before it.
	Name string
	// Args holds the declared parameters (nil if left out), then further positional arguments,
	// then further keywords, then the arguments of the filter or test that map or select applies.
	Args []syntax.Node
	// Constants holds the values of Args if all are literals, and is otherwise nil.
	Constants []value.Value

	definition
	isMethod bool
	declared int      // how many of Args are declared parameters
	keywords []string // the names of the further keywords
	inner    *Call    // what map or select applies
	pattern  *pyregex.Pattern
	missing  *pyvalue.Marker
}

// AcceptsUndefined tells whether the call can give a value when its input is undefined.
func (c *Call) AcceptsUndefined() bool { return c.markers == allMarkers }

// Invoke gives the result of the call, which is a marker if it failed. The values are those of Args.
func (c *Call) Invoke(r *Run, input value.Value, values []value.Value) value.Value {
	if c.isMethod && !pyvalue.Is[*pyvalue.Marker](input) && !pyvalue.HasOwnAttribute(input, c.Name) {
		input = pyvalue.Attribute(input, c.Name, c.missing)
		if !pyvalue.Is[*pyvalue.Marker](input) {
			return c.failure(errors.New("this is a key of the map, not a method"))
		}
	}

	if err := c.checkMarkers(r, input, values); err != nil {
		return c.failure(err)
	}
	result, err := c.apply(r, input, arguments{call: c, values: values})
	if err != nil {
		return c.failure(err)
	}
	return result
}

// failure turns the error of a call into its result.
func (c *Call) failure(err error) *pyvalue.Marker {
	if marker, ok := errors.AsType[*pyvalue.Marker](err); ok {
		return marker
	}
	return pyvalue.Failed(&callError{name: c.Name, err: err})
}

// A callError is worded only when it is shown, since most are discarded.
type callError struct {
	name string
	err  error
}

func (e *callError) Error() string { return e.name + ": " + e.err.Error() }

func (e *callError) Unwrap() error { return e.err }

// checkMarkers applies the marker policy.
func (c *Call) checkMarkers(r *Run, input value.Value, values []value.Value) error {
	if c.markers == allMarkers {
		return nil
	}
	if marker := worstMarker(input, values); marker != nil {
		return marker
	}
	if c.markers == innerMarkers {
		return nil
	}

	if err := pyvalue.WeighAll(&r.Meter, values); err != nil {
		return withoutRescue(err)
	}
	return c.weighInput(r, input, values)
}

// worstMarker returns the first failure among the operands, else the first that is undefined, else nil.
func worstMarker(input value.Value, values []value.Value) *pyvalue.Marker {
	worst, _ := input.(*pyvalue.Marker)
	for _, v := range values {
		marker, ok := v.(*pyvalue.Marker)
		if !ok {
			continue
		}
		if worst == nil || (worst.IsUndefined() && !marker.IsUndefined()) {
			worst = marker
		}
	}
	return worst
}

func (c *Call) weighInput(r *Run, input value.Value, values []value.Value) error {
	err := pyvalue.Weigh(&r.Meter, input)
	if err == nil {
		return nil
	}

	marker, isMarker := errors.AsType[*pyvalue.Marker](err)
	list, _ := input.(value.List)
	isItem := isMarker && slices.Contains(list, value.Value(marker))
	if !isItem || c.markers != readsEveryItem {
		return withoutRescue(err)
	}

	// A bad argument comes first, since default must not hide it.
	if _, err := c.apply(r, value.List{}, arguments{call: c, values: values}); err != nil {
		return err
	}
	return marker
}

// withoutRescue puts a marker beyond the reach of default, for where Ansible may have failed in
// another way first.
func withoutRescue(err error) error {
	if marker, ok := errors.AsType[*pyvalue.Marker](err); ok {
		return pyvalue.Failed(marker)
	}
	return err
}

// arguments holds the values of a call's Args.
type arguments struct {
	call   *Call
	values []value.Value
}

// at is the declared parameter at this position, or nil if it was left out.
func (a arguments) at(position int) value.Value { return a.values[position] }

// or is the declared parameter at this position, or fallback if it was left out.
func (a arguments) or(position int, fallback value.Value) value.Value {
	if a.values[position] == nil {
		return fallback
	}
	return a.values[position]
}

// further is Python's *args.
func (a arguments) further() []value.Value {
	return a.values[a.call.declared : len(a.values)-len(a.call.keywords)]
}

// keywords is Python's **kwargs.
func (a arguments) keywords() value.Map {
	values := a.values[len(a.values)-len(a.call.keywords):]
	named := make(value.Map, len(values))
	for i, name := range a.call.keywords {
		named[i] = value.Entry{Key: name, Value: values[i]}
	}
	return named
}
