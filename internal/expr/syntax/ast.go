// Package syntax reads expressions and templates into trees. It knows no filter, test or method by name.
package syntax

import (
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/value"
)

// A Tree is a parsed expression or template.
type Tree struct {
	Root Node
	// Calls lists every call in the tree, so that each can be bound once.
	Calls []*Call
}

// A Node is a pointer to one of the types below.
//
// A node that can be undefined has a field Missing, the marker that names its source. It is made here
// so that no evaluation has to make it.
type Node interface{ isNode() }

type (
	// Literal is a constant. A list, a tuple or a map of constants is one too.
	Literal struct{ Value value.Value }

	// Variable is a name.
	Variable struct {
		Name    string
		Offset  int
		Missing *pyvalue.Marker
	}

	// Sequence is [a, b] or (a, b).
	Sequence struct {
		Items   []Node
		IsTuple bool
	}

	// Mapping is {key: value}.
	Mapping struct {
		Pairs []Node // keys and values in turn
	}

	// Attribute is subject.name.
	Attribute struct {
		Subject Node
		Name    string
		Missing *pyvalue.Marker
	}

	// Index is subject[key].
	Index struct {
		Subject, Key Node
		Missing      *pyvalue.Marker
	}

	// Slice is subject[start:stop:step]. A bound that is left out is nil.
	Slice struct{ Subject, Start, Stop, Step Node }

	// Call applies a filter, a test, a method or a function.
	Call struct {
		Number    int // its position in Tree.Calls
		Kind      CallKind
		Name      string
		Subject   Node // none, for a function
		Arguments Arguments
		Missing   *pyvalue.Marker
	}

	// Conditional is `then if condition else otherwise`.
	Conditional struct{ Condition, Then, Otherwise Node }

	// NoElse is the branch that a conditional leaves out. It prints as nothing, and is an error
	// anywhere else: not even Ansible's default filter rescues it.
	NoElse struct {
		Printed bool // its value goes straight into text
		Missing *pyvalue.Marker
	}

	// Logical is `left and right` or `left or right`.
	Logical struct {
		IsOr        bool
		Left, Right Node
	}

	// Not is `not operand`.
	Not struct{ Operand Node }

	// Comparison is a chain such as a < b <= c. It has one operator fewer than operands.
	Comparison struct {
		Operands  []Node
		Operators []string
	}

	// Arithmetic is two operands with one of +, -, *, /, //, % and **.
	Arithmetic struct {
		Operator    string
		Left, Right Node
	}

	// Sign is -operand or +operand.
	Sign struct {
		Negative bool
		Operand  Node
	}

	// Concatenation is a ~ b ~ c.
	Concatenation struct{ Parts []Node }

	// Template is text with {{ }} parts.
	Template struct {
		Parts []Node
		// Jinja drops a final line break, and Ansible gives a string result as many as the source had.
		FinalBreaks int
	}
)

func (*Literal) isNode()       {}
func (*Variable) isNode()      {}
func (*Sequence) isNode()      {}
func (*Mapping) isNode()       {}
func (*Attribute) isNode()     {}
func (*Index) isNode()         {}
func (*Slice) isNode()         {}
func (*Call) isNode()          {}
func (*Conditional) isNode()   {}
func (*NoElse) isNode()        {}
func (*Logical) isNode()       {}
func (*Not) isNode()           {}
func (*Comparison) isNode()    {}
func (*Arithmetic) isNode()    {}
func (*Sign) isNode()          {}
func (*Concatenation) isNode() {}
func (*Template) isNode()      {}

// CallKind says where the name of a call is looked up. It is also the word for it in a message.
type CallKind string

// The kinds of call.
const (
	Filter   CallKind = "filter"
	Test     CallKind = "test"
	Method   CallKind = "method"
	Function CallKind = "function"
)

// Arguments holds the arguments of a call as the source has them.
type Arguments struct {
	Positional []Node
	Keywords   []Keyword
}

// Keyword is name=value.
type Keyword struct {
	Name  string
	Value Node
}

// Make gives the list or the tuple that holds these items.
func (s *Sequence) Make(items []value.Value) value.Value {
	if s.IsTuple {
		return pyvalue.Tuple(items)
	}
	return value.List(items)
}

// Constant returns the value of a literal, and nil for any other node.
func Constant(n Node) value.Value {
	if literal, ok := n.(*Literal); ok {
		return literal.Value
	}
	return nil
}

// Constants returns the values of nodes if all are literals. A nil node stays nil.
func Constants(nodes []Node) ([]value.Value, bool) {
	values := make([]value.Value, len(nodes))
	for i, n := range nodes {
		values[i] = Constant(n)
		if values[i] == nil && n != nil {
			return nil, false
		}
	}
	return values, true
}
