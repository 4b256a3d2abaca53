package expr

import (
	"fmt"
	"strings"

	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// A node is a part of a parsed expression. Its value may be a marker; an error ends the evaluation.
type node interface {
	eval(r *run) (value.Value, error)
}

type constant struct{ value value.Value }

func (n constant) eval(*run) (value.Value, error) { return n.value, nil }

// constants returns the values of nodes if all are known. A nil node stays nil.
func constants(nodes []node) ([]value.Value, bool) {
	values := make([]value.Value, len(nodes))
	for i, n := range nodes {
		known, ok := n.(constant)
		if !ok && n != nil {
			return nil, false
		}
		values[i] = known.value
	}
	return values, true
}

type variable struct {
	name    string
	offset  int
	missing *marker
}

func newVariable(name string, offset int) *variable {
	switch name {
	case "cycler", "dict", "joiner", "lipsum", "lookup", "namespace", "now", "q", "query", "range", "undef":
		// Without a variable of that name Ansible finds a function, which is not undefined.
		return &variable{name, offset, &marker{cause: fmt.Errorf("%s is a function of ansible, and no variable has that name", text.Quote(name))}}
	}
	return &variable{name, offset, &marker{name: name}}
}

func (n *variable) eval(r *run) (value.Value, error) {
	if v, ok := r.scope.Lookup(n.name); ok {
		return v, nil
	}
	return n.missing, nil
}

type sequence struct {
	model value.Value // an empty list or tuple
	items []node
}

func (n *sequence) folded() node {
	if items, ok := constants(n.items); ok {
		return constant{sequenceLike(n.model, items)}
	}
	return n
}

func (n *sequence) eval(r *run) (value.Value, error) {
	items, err := r.evalAll(n.items)
	return sequenceLike(n.model, items), err
}

type mapping struct {
	pairs []node // keys and values in turn
}

func (n *mapping) folded() node {
	if pairs, ok := constants(n.pairs); ok {
		if entries, err := mapOf(pairs); err == nil {
			return constant{entries}
		}
	}
	return n
}

func (n *mapping) eval(r *run) (value.Value, error) {
	pairs, err := r.evalAll(n.pairs)
	if err != nil {
		return nil, err
	}
	return mapOf(pairs)
}

type conditional struct{ condition, then, otherwise node }

func (n *conditional) eval(r *run) (value.Value, error) {
	_, holds, err := r.truth(n.condition)
	switch {
	case err != nil:
		return nil, err
	case holds:
		return n.then.eval(r)
	}
	return n.otherwise.eval(r)
}

// noElse is the branch that an inline if leaves out. It prints as nothing, and is an error
// anywhere else: not even Ansible's default filter rescues it.
type noElse struct {
	missing *marker
	printed bool
}

func (*noElse) Kind() string { return "undefined" }

func (n *noElse) eval(*run) (value.Value, error) {
	if n.printed {
		return n, nil
	}
	return nil, fmt.Errorf("%w; add an else", n.missing)
}

// printed notes that the value of n goes straight into text.
func printed(n node) node {
	switch n := n.(type) {
	case *conditional:
		printed(n.then)
		printed(n.otherwise)
	case *noElse:
		n.printed = true
	}
	return n
}

type logical struct {
	stopsAt     bool // true for or, false for and
	left, right node
}

func (n *logical) eval(r *run) (value.Value, error) {
	left, holds, err := r.truth(n.left)
	if err != nil || holds == n.stopsAt {
		return left, err
	}
	return n.right.eval(r)
}

type negation struct{ operand node }

func (n *negation) eval(r *run) (value.Value, error) {
	_, holds, err := r.truth(n.operand)
	return value.Bool(!holds), err
}

type comparison struct {
	operands  []node
	operators []string
}

func (n *comparison) eval(r *run) (value.Value, error) {
	left, err := r.settled(n.operands[0])
	if err != nil {
		return nil, err
	}
	for i, operator := range n.operators {
		right, err := r.settled(n.operands[i+1])
		if err != nil {
			return nil, err
		}
		if holds, err := relates(left, operator, right); err != nil || !holds {
			return value.Bool(false), err
		}
		left = right
	}
	return value.Bool(true), nil
}

type arithmetic struct {
	operator    string
	left, right node
}

func (n *arithmetic) eval(r *run) (value.Value, error) {
	left, err := n.left.eval(r)
	if err != nil {
		return nil, err
	}
	right, err := n.right.eval(r)
	if err != nil {
		return nil, err
	}
	return r.calculate(left, n.operator, right)
}

type sign struct {
	negative bool
	operand  node
}

func (n *sign) eval(r *run) (value.Value, error) {
	operand, err := r.settled(n.operand)
	if err != nil {
		return nil, err
	}
	if _, ok := asFloat(operand); !ok {
		return nil, wrongKind("a number after the sign", operand)
	}
	if n.negative {
		return r.calculate(operand, "*", value.Int(-1))
	}
	return r.calculate(operand, "*", value.Int(1))
}

type concatenation struct{ parts []node }

func (n *concatenation) eval(r *run) (value.Value, error) {
	var out strings.Builder
	out.Grow(32)
	for _, part := range n.parts {
		v, err := r.settled(part)
		if err != nil {
			return nil, err
		}
		s, err := str(v)
		if err != nil {
			return nil, err
		}
		out.WriteString(s)
	}
	return value.String(out.String()), nil
}
