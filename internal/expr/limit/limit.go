// Package limit holds the two ways in which an expression is refused: it is too large, or it is
// outside the supported subset.
package limit

import (
	"errors"
	"fmt"
)

const (
	// Source is the most characters in an expression, and the most bytes in a pattern.
	Source = 4096
	// Nesting is the most levels of brackets, signs and conditions.
	Nesting = 64
	// Work is the most bytes that one evaluation reads or builds.
	Work = 4 << 20
	// ItemCost is the work that one item of a list counts for.
	ItemCost = 16
)

// ErrTooLarge is the error of an evaluation that passes Work.
var ErrTooLarge = errors.New("the expression reads or builds more than 4 MiB of data for one host; make it smaller")

// ErrUnsupported matches every error that Unsupported makes.
var ErrUnsupported = errors.New("not supported")

// Unsupported refuses what Ansible may well accept. The hint is empty or starts with "; ".
func Unsupported(what, hint string) error {
	const wayOut = "for all of jinja, add ansible.builtin.constructed as a second source, after this inventory"
	return fmt.Errorf("%s is %w%s (%s)", what, ErrUnsupported, hint, wayOut)
}

// A Meter counts the work of one evaluation. The zero Meter is ready for use.
//
// Operands are weighed before use, so a function that is linear in them needs no accounting of its
// own. Any other must call Spend before it does the work.
type Meter struct {
	used int64
}

// Spend charges for count things of that size each. Once it has failed, it always fails.
func (m *Meter) Spend(count, each int) error {
	m.used += int64(max(count, 0)) * int64(max(each, 0))
	if m.used > Work {
		m.used = Work + 1
		return ErrTooLarge
	}
	return nil
}

// SpendOnItems charges for the items of a list.
func (m *Meter) SpendOnItems(count int) error { return m.Spend(count, ItemCost) }

// SpendOnMap charges for looking up every key of a map, which is a linear search.
func (m *Meter) SpendOnMap(entries int) error { return m.Spend(entries, ItemCost+entries/ItemCost) }

// Exhausted tells whether Spend has failed.
func (m *Meter) Exhausted() bool { return m.used > Work }

// Used is the work so far, and at most Work.
func (m *Meter) Used() int { return int(min(m.used, Work)) }

// Left is the work that can still be done.
func (m *Meter) Left() int { return Work - m.Used() }
