package expr

import (
	"cmp"
	"slices"
)

// Name is a variable that an expression reads.
type Name struct {
	Name string
	// Guarded is true if default, or a defined or undefined test, covers every use.
	Guarded bool
}

// Names returns the variables that the expression reads, once each, in order of appearance.
func (e *Expr) Names() []Name {
	var found uses
	found.visit(e.root, guard{})
	slices.SortFunc(found, func(a, b use) int { return cmp.Compare(a.offset, b.offset) })
	var names []Name
	for _, u := range found {
		if i := slices.IndexFunc(names, func(n Name) bool { return n.Name == u.name }); i >= 0 {
			names[i].Guarded = names[i].Guarded && u.guarded
		} else {
			names = append(names, Name{u.name, u.guarded})
		}
	}
	return names
}

type use struct {
	*variable
	guarded bool
}

type uses []use

// A guard is what protects a place in the expression.
type guard struct {
	rescued bool     // an undefined value here reaches default or a test of definedness
	defined []string // the place is only reached when these are defined
}

// strict is the guard of an operand that must have a value.
func (g guard) strict() guard { return guard{defined: g.defined} }

// when is the guard of a place that is only reached when condition has that outcome.
func (g guard) when(condition node, outcome bool) guard {
	return guard{g.rescued, slices.Concat(g.defined, definedWhen(condition, outcome))}
}

func (u *uses) visit(n node, g guard) {
	switch n := n.(type) {
	case *variable:
		*u = append(*u, use{n, g.rescued || slices.Contains(g.defined, n.name)})
	case *attribute:
		u.visit(n.subject, g)
	case *index:
		u.visit(n.subject, g)
		u.visit(n.key, g.strict())
	case *slice:
		u.visit(n.subject, g)
		u.visitAll(g.strict(), n.bounds...)
	case *call:
		u.visitCall(n, g)
	case *conditional:
		u.visit(n.condition, g.strict())
		u.visit(n.then, g.when(n.condition, true))
		u.visit(n.otherwise, g.when(n.condition, false))
	case *logical:
		u.visit(n.left, g.strict())
		u.visit(n.right, g.when(n.left, !n.stopsAt))
	case *negation:
		u.visit(n.operand, g.strict())
	case *sign:
		u.visit(n.operand, g.strict())
	case *arithmetic:
		u.visitAll(g.strict(), n.left, n.right)
	case *comparison:
		u.visitAll(g.strict(), n.operands...)
	case *concatenation:
		u.visitAll(g.strict(), n.parts...)
	case *sequence:
		u.visitAll(g.strict(), n.items...)
	case *mapping:
		u.visitAll(g.strict(), n.pairs...)
	case *template:
		u.visitAll(g.strict(), n.parts...)
	}
}

func (u *uses) visitAll(g guard, nodes ...node) {
	for _, n := range nodes {
		u.visit(n, g)
	}
}

func (u *uses) visitCall(c *call, g guard) {
	switch c.name {
	case "default", "d", "defined", "undefined":
		u.visit(c.subject, guard{true, g.defined})
		u.visitAll(g, c.args...)
	case "ternary":
		// Both branches are evaluated, but an undefined one may then be discarded.
		u.visitAll(g, c.subject, c.args[2])
		for i, outcome := range []bool{true, false} {
			root := rootOf(c.args[i])
			discarded := len(root) > 0 && slices.Contains(definedWhen(c.subject, outcome), root[0])
			u.visit(c.args[i], guard{g.rescued || discarded, g.defined})
		}
	default:
		u.visit(c.subject, g)
		u.visitAll(g, c.args...)
	}
}

// definedWhen lists the variables that must be defined for condition to have that outcome.
func definedWhen(condition node, outcome bool) []string {
	switch n := condition.(type) {
	case *negation:
		return definedWhen(n.operand, !outcome)
	case *logical:
		left, right := definedWhen(n.left, outcome), definedWhen(n.right, outcome)
		if outcome != n.stopsAt {
			return append(left, right...)
		}
		return slices.DeleteFunc(left, func(name string) bool { return !slices.Contains(right, name) })
	case *call:
		if n.name == "defined" && outcome || n.name == "undefined" && !outcome {
			return rootOf(n.subject)
		}
		// x | default(false) is only true when x is defined.
		if (n.name == "default" || n.name == "d") && n.constant && outcome != Truthy(n.known[0]) {
			return rootOf(n.subject)
		}
	}
	return nil
}

// rootOf names the variable without which n is undefined, if there is one.
func rootOf(n node) []string {
	switch n := n.(type) {
	case *variable:
		return []string{n.name}
	case *attribute:
		return rootOf(n.subject)
	case *index:
		return rootOf(n.subject)
	case *slice:
		return rootOf(n.subject)
	case *call:
		if n.markers != allMarkers {
			return rootOf(n.subject)
		}
	}
	return nil
}
