package expr

import (
	"errors"

	"scw-inventory/internal/text"
)

// A marker stands where a value is missing: it is undefined, or the call that was to make it failed.
//
// As in Ansible, a marker travels as a value through attributes, filters, tests and methods, and
// does no harm if it is then discarded. An operator that meets one returns it as the error of the
// whole expression. Only an undefined marker is rescued by default.
type marker struct {
	name  string // what was undefined
	cause error  // nil when undefined
}

func (*marker) Kind() string { return "undefined" }

func (m *marker) Error() string {
	if m.cause != nil {
		return m.cause.Error()
	}
	return text.Quote(m.name) + " is undefined"
}

func (m *marker) Unwrap() error {
	if m.cause != nil {
		return m.cause
	}
	return ErrUndefined
}

func (m *marker) undefined() bool { return m.cause == nil }

// final is m beyond the reach of default, for where Ansible may have failed in another way first.
func (m *marker) final() *marker { return &marker{cause: m} }

// capture turns the error of a call into its result.
func capture(name string, err error) *marker {
	if m, ok := errors.AsType[*marker](err); ok {
		return m
	}
	return &marker{cause: &callError{name, err}}
}

type callError struct {
	name string
	err  error
}

func (e *callError) Error() string { return e.name + ": " + e.err.Error() }
func (e *callError) Unwrap() error { return e.err }
