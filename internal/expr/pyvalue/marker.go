package pyvalue

import (
	"errors"

	"scw-inventory/internal/text"
)

// ErrUndefined matches the error of an expression whose result is, holds or needed an undefined value.
var ErrUndefined = errors.New("undefined")

// A Marker stands where a value is missing: it is undefined, or the call that was to make it failed.
// The word is Ansible's.
//
// As in Ansible, a marker travels as a value through attributes, filters, tests and methods, and
// does no harm if it is then discarded. An operator that meets one returns it as the error of the
// whole expression. Only an undefined marker is rescued by default.
type Marker struct {
	name  string // what was undefined
	cause error  // nil when undefined
}

// Undefined makes the marker for a variable, a key or an item that does not exist.
func Undefined(name string) *Marker { return &Marker{name: name} }

// Failed makes a marker that default does not rescue.
func Failed(cause error) *Marker { return &Marker{cause: cause} }

// Kind names the type in a message.
func (*Marker) Kind() string { return "undefined" }

// IsUndefined tells whether default rescues the marker.
func (m *Marker) IsUndefined() bool { return m.cause == nil }

func (m *Marker) Error() string {
	if m.cause != nil {
		return m.cause.Error()
	}
	return text.Quote(m.name) + " is undefined"
}

func (m *Marker) Unwrap() error {
	if m.cause != nil {
		return m.cause
	}
	return ErrUndefined
}
