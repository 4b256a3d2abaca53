// Package expr evaluates the Jinja expressions of Ansible's compose, groups and keyed_groups.
//
// An expression gives the answer that ansible-core 2.20 gives, or an error. That promise is why
// the evaluator is our own: the Jinja libraries for Go return wrong values, with no error, for
// expressions as ordinary as `[] | first | default('x')`, and a wrong value here sends a play to
// the wrong machines.
//
// The language is closed. It has no statements and no I/O, whatever it lacks is refused by
// Parse, and both the source and the work of one evaluation are bounded.
package expr

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/value"
)

const (
	longestSource  = 4096
	deepestNesting = 64
)

// ErrUndefined matches the error of an expression whose result is, holds or needed an undefined value.
var ErrUndefined = errors.New("undefined")

// ErrUnsupported matches the error of an expression that Ansible may well accept.
var ErrUnsupported = errors.New("not supported")

var errBraces = errors.New("this is an expression, not a template; drop the {{ }} braces, and join text with ~")

// Scope gives an expression its variables.
type Scope interface {
	Lookup(name string) (value.Value, bool)
}

// Expr is a parsed expression or template. It is safe for concurrent use.
type Expr struct {
	source string
	root   node
}

// Parse reads one bare expression.
func Parse(source string) (*Expr, error) {
	if err := checkSource(source); err != nil {
		return nil, err
	}
	if strings.HasPrefix(strings.TrimSpace(source), "{{") {
		return nil, errBraces
	}
	lex := lexer{source: unixLines(source)}
	tokens, err := lex.tokens()
	if err != nil {
		return nil, err
	}
	root, err := parse(lex.source, tokens)
	if err != nil {
		return nil, err
	}
	return &Expr{source, root}, nil
}

// ParseTemplate reads text with {{ }} parts. One part with nothing around it keeps its value's type.
func ParseTemplate(source string) (*Expr, error) {
	if err := checkSource(source); err != nil {
		return nil, err
	}
	root, err := parseTemplate(source)
	if err != nil {
		return nil, err
	}
	return &Expr{source, root}, nil
}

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
	r := &run{scope: scope, left: workLimit}
	result, err := e.root.eval(r)
	before := r.left
	if err == nil {
		err = r.weigh(result)
	}

	cost := Cost{Work: workLimit - max(r.left, 0)}
	switch {
	case r.left < 0:
		return nil, cost, errTooLarge
	case err != nil:
		return nil, cost, err
	}
	cost.Result = before - r.left
	return plain(result), cost, nil
}

// String is the source.
func (e *Expr) String() string { return e.source }

func checkSource(source string) error {
	if !utf8.ValidString(source) {
		return errors.New("the expression is not valid utf-8")
	}
	if length := utf8.RuneCountInString(source); length > longestSource {
		return fmt.Errorf("the expression has %d characters and the limit is %d; split it", length, longestSource)
	}
	return nil
}

func unixLines(source string) string {
	return strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
}

// unsupported refuses what Ansible may well accept. The hint is empty or starts with "; ".
func unsupported(what, hint string) error {
	const advice = "for all of jinja, add ansible.builtin.constructed as a second source"
	return fmt.Errorf("%s is %w%s (%s)", what, ErrUnsupported, hint, advice)
}
