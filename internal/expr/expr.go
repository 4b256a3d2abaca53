// Package expr evaluates the Jinja expressions of Ansible's compose, groups and keyed_groups.
//
// An expression gives the answer that ansible-core 2.20 gives, or an error. That promise is why
// the evaluator is our own: the Jinja libraries for Go return wrong values, with no error, for
// expressions as ordinary as `[] | first | default('x')`, and a wrong value here sends a play to
// the wrong machines.
//
// The language is closed. It has no statements and no I/O, whatever it lacks is refused by
// Parse, and both the source and the work of one evaluation are bounded.
//
// This package walks the tree. The rest is in packages that only it imports:
//
//	syntax    reads the source into a tree
//	builtin   the filters, tests, methods and functions
//	pyvalue   Python's truth, order, arithmetic, indexing and printing
//	pystr     Python's strings
//	pyformat  Python's % and str.format
//	pyregex   Python's regular expressions
//	limit     the bounds, and the error for what is not supported
package expr

import (
	"scw-inventory/internal/expr/builtin"
	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/expr/syntax"
	"scw-inventory/internal/value"
)

// ErrUndefined matches the error of an expression whose result is, holds or needed an undefined value.
var ErrUndefined = pyvalue.ErrUndefined

// ErrUnsupported matches the error of an expression that Ansible may well accept.
var ErrUnsupported = limit.ErrUnsupported

// Scope gives an expression its variables.
type Scope = builtin.Scope

// Expr is a parsed expression or template. It is safe for concurrent use.
type Expr struct {
	source string
	root   syntax.Node
	calls  []*builtin.Call // by syntax.Call.Number
}

// Parse reads one bare expression.
func Parse(source string) (*Expr, error) {
	tree, err := syntax.Parse(source)
	if err != nil {
		return nil, err
	}
	return bind(source, tree)
}

// ParseTemplate reads text with {{ }} parts. One part with nothing around it keeps its value's type.
func ParseTemplate(source string) (*Expr, error) {
	tree, err := syntax.ParseTemplate(source)
	if err != nil {
		return nil, err
	}
	return bind(source, tree)
}

func bind(source string, tree *syntax.Tree) (*Expr, error) {
	e := &Expr{source: source, root: tree.Root}
	for _, call := range tree.Calls {
		bound, err := builtin.Bind(call)
		if err != nil {
			return nil, err
		}
		e.calls = append(e.calls, bound)
	}
	return e, nil
}

// String is the source.
func (e *Expr) String() string { return e.source }

// Eval computes the expression. The result shares no list or map with the scope or with e.
func (e *Expr) Eval(scope Scope) (value.Value, error) {
	result, _, err := e.EvalWithCost(scope)
	return result, err
}

// Cost is what an evaluation took, in bytes.
type Cost struct {
	Work   int // read or built, which is at most 4 MiB
	Result int // held by the result
}

// EvalWithCost is Eval for a caller that bounds many evaluations together.
func (e *Expr) EvalWithCost(scope Scope) (value.Value, Cost, error) {
	ev := &evaluator{Run: builtin.Run{Scope: scope}, calls: e.calls}
	result, err := ev.eval(e.root)

	workBeforeWeighing := ev.Meter.Used()
	if err == nil {
		err = pyvalue.Weigh(&ev.Meter, result)
	}
	cost := Cost{Work: ev.Meter.Used()}

	if ev.Meter.Exhausted() {
		return nil, cost, limit.ErrTooLarge
	}
	if err != nil {
		return nil, cost, exportError(err, cost)
	}
	cost.Result = cost.Work - workBeforeWeighing
	return export(result, cost.mayHoldMore()), cost, nil
}

// Truthy is Python's bool().
func Truthy(v value.Value) bool { return pyvalue.Truthy(v) }

// Text is Python's str().
func Text(v value.Value) string { return pyvalue.Text(v) }
