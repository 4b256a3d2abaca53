package expr

import (
	"fmt"

	"scw-inventory/internal/expr/builtin"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/expr/syntax"
	"scw-inventory/internal/value"
)

// An evaluator computes one expression on one host.
type evaluator struct {
	builtin.Run
	calls []*builtin.Call
}

// eval gives the value of a node, which may be a marker. An error ends the evaluation.
func (ev *evaluator) eval(node syntax.Node) (value.Value, error) {
	switch n := node.(type) {
	case *syntax.Literal:
		return n.Value, nil
	case *syntax.Variable:
		if v, ok := ev.Scope.Lookup(n.Name); ok {
			return v, nil
		}
		return n.Missing, nil
	case *syntax.Sequence:
		return ev.sequence(n)
	case *syntax.Mapping:
		return ev.mapping(n)
	case *syntax.Attribute:
		return ev.attribute(n)
	case *syntax.Index:
		return ev.index(n)
	case *syntax.Slice:
		return ev.slice(n)
	case *syntax.Call:
		return ev.call(n)
	case *syntax.Conditional:
		return ev.conditional(n)
	case *syntax.NoElse:
		return noElse(n)
	case *syntax.Logical:
		return ev.logical(n)
	case *syntax.Not:
		return ev.not(n)
	case *syntax.Comparison:
		return ev.comparison(n)
	case *syntax.Arithmetic:
		return ev.arithmetic(n)
	case *syntax.Sign:
		return ev.sign(n)
	case *syntax.Concatenation:
		return ev.concatenation(n)
	case *syntax.Template:
		return ev.template(n)
	case nil: // an argument or a bound that was left out
		return nil, nil
	}
	panic(fmt.Sprintf("expr: unknown node %T", node))
}

func (ev *evaluator) evalAll(nodes []syntax.Node) ([]value.Value, error) {
	values := make([]value.Value, len(nodes))
	for i, node := range nodes {
		v, err := ev.eval(node)
		if err != nil {
			return nil, err
		}
		values[i] = v
	}
	return values, nil
}

// evalDefined gives a weighed value that holds no marker.
func (ev *evaluator) evalDefined(node syntax.Node) (value.Value, error) {
	v, err := ev.eval(node)
	if err != nil {
		return nil, err
	}
	return v, pyvalue.Weigh(&ev.Meter, v)
}

// evalCondition gives a value that is no marker, though it may hold one.
func (ev *evaluator) evalCondition(node syntax.Node) (value.Value, error) {
	v, err := ev.eval(node)
	if marker, ok := v.(*pyvalue.Marker); ok && err == nil {
		return nil, marker
	}
	return v, err
}

func (ev *evaluator) sequence(n *syntax.Sequence) (value.Value, error) {
	items, err := ev.evalAll(n.Items)
	if err != nil {
		return nil, err
	}
	return n.Make(items), nil
}

func (ev *evaluator) mapping(n *syntax.Mapping) (value.Value, error) {
	pairs, err := ev.evalAll(n.Pairs)
	if err != nil {
		return nil, err
	}
	return pyvalue.MapOf(pairs)
}

func (ev *evaluator) attribute(n *syntax.Attribute) (value.Value, error) {
	subject, err := ev.eval(n.Subject)
	if err != nil {
		return nil, err
	}
	return pyvalue.Attribute(subject, n.Name, n.Missing), nil
}

func (ev *evaluator) index(n *syntax.Index) (value.Value, error) {
	subject, err := ev.eval(n.Subject)
	if err != nil {
		return nil, err
	}
	key, err := ev.eval(n.Key)
	if err != nil {
		return nil, err
	}

	if marker, ok := subject.(*pyvalue.Marker); ok && !marker.IsUndefined() {
		// Ansible may have a value here, and would then fail on a bad key.
		return marker, pyvalue.Weigh(&ev.Meter, key)
	}
	return pyvalue.Item(&ev.Meter, subject, key, n.Missing)
}

func (ev *evaluator) slice(n *syntax.Slice) (value.Value, error) {
	operands, err := ev.evalAll([]syntax.Node{n.Subject, n.Start, n.Stop, n.Step})
	if err != nil {
		return nil, err
	}
	subject, start, stop, step := operands[0], operands[1], operands[2], operands[3]

	if marker, ok := subject.(*pyvalue.Marker); ok {
		if marker.IsUndefined() {
			return marker, nil
		}
		return nil, marker
	}
	return pyvalue.Slice(&ev.Meter, subject, start, stop, step)
}

func (ev *evaluator) call(n *syntax.Call) (value.Value, error) {
	input, err := ev.eval(n.Subject)
	if err != nil {
		return nil, err
	}

	call := ev.calls[n.Number]
	values := call.Constants
	if values == nil {
		values, err = ev.evalAll(call.Args)
		if err != nil {
			return nil, err
		}
	}

	result := call.Invoke(&ev.Run, input, values)
	return result, ev.Meter.SpendOnItems(1)
}
