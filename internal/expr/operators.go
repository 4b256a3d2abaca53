package expr

import (
	"fmt"
	"strings"

	"scw-inventory/internal/expr/pyformat"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/expr/syntax"
	"scw-inventory/internal/value"
)

func (ev *evaluator) conditional(n *syntax.Conditional) (value.Value, error) {
	condition, err := ev.evalCondition(n.Condition)
	if err != nil {
		return nil, err
	}

	if Truthy(condition) {
		return ev.eval(n.Then)
	}
	return ev.eval(n.Otherwise)
}

// blank is the value of a missing else that goes straight into text. It prints as nothing.
type blank struct{ missing *pyvalue.Marker }

func (blank) Kind() string { return "undefined" }

func noElse(n *syntax.NoElse) (value.Value, error) {
	if n.Printed {
		return blank{missing: n.Missing}, nil
	}
	return nil, fmt.Errorf("%w; add an else", n.Missing)
}

func (ev *evaluator) logical(n *syntax.Logical) (value.Value, error) {
	left, err := ev.evalCondition(n.Left)
	if err != nil {
		return nil, err
	}

	// A true operand decides an "or", and a false one an "and".
	if Truthy(left) == n.IsOr {
		return left, nil
	}
	return ev.eval(n.Right)
}

func (ev *evaluator) not(n *syntax.Not) (value.Value, error) {
	operand, err := ev.evalCondition(n.Operand)
	if err != nil {
		return nil, err
	}
	return value.Bool(!Truthy(operand)), nil
}

func (ev *evaluator) comparison(n *syntax.Comparison) (value.Value, error) {
	left, err := ev.evalDefined(n.Operands[0])
	if err != nil {
		return nil, err
	}

	for i, operator := range n.Operators {
		right, err := ev.evalDefined(n.Operands[i+1])
		if err != nil {
			return nil, err
		}
		holds, err := pyvalue.Relates(left, operator, right)
		if err != nil {
			return nil, err
		}
		if !holds {
			return value.Bool(false), nil
		}
		left = right
	}
	return value.Bool(true), nil
}

func (ev *evaluator) arithmetic(n *syntax.Arithmetic) (value.Value, error) {
	left, err := ev.eval(n.Left)
	if err != nil {
		return nil, err
	}
	right, err := ev.eval(n.Right)
	if err != nil {
		return nil, err
	}

	format, isString := left.(value.String)
	if !isString || n.Operator != "%" {
		return pyvalue.Calculate(&ev.Meter, left, n.Operator, right)
	}

	if err := pyvalue.WeighAll(&ev.Meter, []value.Value{left, right}); err != nil {
		return nil, err
	}
	formatted, err := pyformat.Percent(&ev.Meter, string(format), right)
	return value.String(formatted), err
}

func (ev *evaluator) sign(n *syntax.Sign) (value.Value, error) {
	operand, err := ev.evalDefined(n.Operand)
	if err != nil {
		return nil, err
	}
	if !pyvalue.IsNumber(operand) {
		return nil, pyvalue.WrongKind("a number after the sign", operand)
	}

	if n.Negative {
		return pyvalue.Calculate(&ev.Meter, operand, "*", value.Int(-1))
	}
	return pyvalue.Calculate(&ev.Meter, operand, "*", value.Int(1))
}

func (ev *evaluator) concatenation(n *syntax.Concatenation) (value.Value, error) {
	const typicalLength = 32
	var out strings.Builder
	out.Grow(typicalLength)

	for _, part := range n.Parts {
		v, err := ev.evalDefined(part)
		if err != nil {
			return nil, err
		}
		s, err := pyvalue.Str(v)
		if err != nil {
			return nil, err
		}
		out.WriteString(s)
	}
	return value.String(out.String()), nil
}

// template leaves out the parts that are none. If one part remains, it keeps its type.
func (ev *evaluator) template(n *syntax.Template) (value.Value, error) {
	const typicalParts = 8
	values := make([]value.Value, 0, typicalParts)
	for _, part := range n.Parts {
		v, err := ev.evalDefined(part)
		if err != nil {
			return nil, err
		}
		if !pyvalue.Is[value.Null](v) {
			values = append(values, v)
		}
	}

	if len(values) == 0 {
		return value.Null{}, nil
	}
	if len(values) > 1 || pyvalue.Is[value.String](values[0]) {
		return joinParts(values, n.FinalBreaks)
	}
	if lone, ok := values[0].(blank); ok {
		return nil, lone.missing
	}
	return values[0], nil
}

// joinParts prints the values of a template, and ends the text in at least so many line breaks.
func joinParts(values []value.Value, finalBreaks int) (value.Value, error) {
	var out strings.Builder
	for _, v := range values {
		// Here a tuple prints as a list.
		s, err := pyvalue.Str(export(v, false))
		if err != nil {
			return nil, err
		}
		out.WriteString(s)
	}

	lacking := finalBreaks - syntax.FinalBreaks(out.String())
	out.WriteString(strings.Repeat("\n", max(lacking, 0)))
	return value.String(out.String()), nil
}
