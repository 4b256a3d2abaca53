// Package rule is an expression of the config, with where it was written and what it gave on a host.
package rule

import (
	"errors"

	"scw-inventory/internal/expr"
	"scw-inventory/internal/value"
)

// Rule is one expression of the config.
type Rule struct {
	Name   string // "compose.ansible_user"
	Origin string // "prod.yml:12"
	Expr   *expr.Expr
}

func (r *Rule) String() string {
	if r.Origin == "" {
		return r.Name
	}
	return r.Name + " (" + r.Origin + ")"
}

// Apply evaluates the rule on a host's variables. To apply rules to a whole fleet, use a Budget.
func (r *Rule) Apply(variables value.Map) Outcome {
	result, err := r.Expr.Eval(scope(variables))
	return Outcome{Rule: r, Value: result, Err: err}
}

// Outcome is what a rule gave on one host: a value or an error.
type Outcome struct {
	Rule  *Rule
	Value value.Value
	Err   error
}

// Holds tells whether the rule gave something true.
func (o Outcome) Holds() bool { return o.Err == nil && expr.Truthy(o.Value) }

// Undefined tells whether the host lacks something that the rule reads. That is no failure.
func (o Outcome) Undefined() bool { return errors.Is(o.Err, expr.ErrUndefined) }

// Failed tells whether the rule went wrong in any other way.
func (o Outcome) Failed() bool { return o.Err != nil && !o.Undefined() }

type scope value.Map

func (s scope) Lookup(name string) (value.Value, bool) { return value.Map(s).Get(name) }
