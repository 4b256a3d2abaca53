package expr

import (
	"cmp"
	"slices"

	"scw-inventory/internal/expr/builtin"
	"scw-inventory/internal/expr/syntax"
	"scw-inventory/internal/value"
)

// Name is a variable that an expression reads.
type Name struct {
	Name string
	// Guarded is true if default, or a defined or undefined test, covers every use.
	Guarded bool
	// Keys is what it may pick from the variable: each key that follows the name, as in x.key or x['key'], and,
	// if it ever takes the variable whole, every attribute and string of the expression.
	Keys []string
}

// Names returns the variables that the expression reads, once each, in order of appearance.
func (e *Expr) Names() []Name {
	finder := nameFinder{calls: e.calls, picks: map[int]string{}}
	finder.visit(guard{}, e.root)
	slices.SortFunc(finder.uses, func(a, b use) int { return cmp.Compare(a.offset, b.offset) })

	var names []Name
	for _, u := range finder.uses {
		i := slices.IndexFunc(names, func(n Name) bool { return n.Name == u.name })
		if i < 0 {
			i = len(names)
			names = append(names, Name{Name: u.name, Guarded: true})
		}
		names[i].Guarded = names[i].Guarded && u.guarded

		keys := finder.words
		if key, isPicked := finder.picks[u.offset]; isPicked {
			keys = []string{key}
		}
		names[i].Keys = slices.Compact(slices.Sorted(slices.Values(slices.Concat(names[i].Keys, keys))))
	}
	return names
}

// A use is one place where a variable is read.
type use struct {
	name    string
	offset  int
	guarded bool
}

// A guard is what protects a place in the expression.
type guard struct {
	rescued bool     // an undefined value here reaches default or a test of definedness
	defined []string // the place is only reached when these are defined
}

// strict is the guard of an operand that must have a value.
func (g guard) strict() guard { return guard{defined: g.defined} }

// rescuing is the guard of an operand that may be undefined.
func (g guard) rescuing() guard { return guard{rescued: true, defined: g.defined} }

// knowing is the guard of a place that is only reached when these variables are defined too.
func (g guard) knowing(defined []string) guard {
	return guard{rescued: g.rescued, defined: slices.Concat(g.defined, defined)}
}

type nameFinder struct {
	calls []*builtin.Call
	uses  []use
	words []string       // every attribute and string
	picks map[int]string // the key that follows a variable, by the offset of that use
}

func (f *nameFinder) visit(g guard, nodes ...syntax.Node) {
	for _, node := range nodes {
		f.visitNode(g, node)
	}
}

func (f *nameFinder) visitNode(g guard, node syntax.Node) {
	switch n := node.(type) {
	case *syntax.Variable:
		guarded := g.rescued || slices.Contains(g.defined, n.Name)
		f.uses = append(f.uses, use{name: n.Name, offset: n.Offset, guarded: guarded})
	case *syntax.Literal:
		if word, isString := stringOf(n); isString {
			f.words = append(f.words, word)
		}
	case *syntax.Attribute:
		f.words = append(f.words, n.Name)
		f.pick(n.Subject, n.Name)
		f.visit(g, n.Subject)
	case *syntax.Index:
		if key, isString := stringOf(n.Key); isString {
			f.pick(n.Subject, key)
		}
		f.visit(g, n.Subject)
		f.visit(g.strict(), n.Key)
	case *syntax.Slice:
		f.visit(g, n.Subject)
		f.visit(g.strict(), n.Start, n.Stop, n.Step)
	case *syntax.Call:
		f.visitCall(g, n)
	case *syntax.Conditional:
		f.visit(g.strict(), n.Condition)
		f.visit(g.knowing(f.definedWhen(n.Condition, true)), n.Then)
		f.visit(g.knowing(f.definedWhen(n.Condition, false)), n.Otherwise)
	case *syntax.Logical:
		f.visit(g.strict(), n.Left)
		f.visit(g.knowing(f.definedWhen(n.Left, !n.IsOr)), n.Right)
	case *syntax.Not:
		f.visit(g.strict(), n.Operand)
	case *syntax.Sign:
		f.visit(g.strict(), n.Operand)
	case *syntax.Arithmetic:
		f.visit(g.strict(), n.Left, n.Right)
	case *syntax.Comparison:
		f.visit(g.strict(), n.Operands...)
	case *syntax.Concatenation:
		f.visit(g.strict(), n.Parts...)
	case *syntax.Sequence:
		f.visit(g.strict(), n.Items...)
	case *syntax.Mapping:
		f.visit(g.strict(), n.Pairs...)
	case *syntax.Template:
		f.visit(g.strict(), n.Parts...)
	}
}

func (f *nameFinder) pick(subject syntax.Node, key string) {
	if variable, isVariable := subject.(*syntax.Variable); isVariable {
		f.picks[variable.Offset] = key
	}
}

func stringOf(node syntax.Node) (string, bool) {
	literal, isLiteral := node.(*syntax.Literal)
	if !isLiteral {
		return "", false
	}
	word, isString := literal.Value.(value.String)
	return string(word), isString
}

func (f *nameFinder) visitCall(g guard, n *syntax.Call) {
	call := f.calls[n.Number]
	switch call.Name {
	case "default", "d", "defined", "undefined":
		f.visit(g.rescuing(), n.Subject)
		f.visit(g, call.Args...)
	case "ternary":
		ifTrue, ifFalse, ifNone := call.Args[0], call.Args[1], call.Args[2]
		f.visit(g, n.Subject, ifNone)
		f.visitTernaryBranch(g, ifTrue, f.definedWhen(n.Subject, true))
		f.visitTernaryBranch(g, ifFalse, f.definedWhen(n.Subject, false))
	default:
		f.visit(g, n.Subject)
		f.visit(g, call.Args...)
	}
}

// visitTernaryBranch allows for both branches being evaluated, and an undefined one then discarded.
func (f *nameFinder) visitTernaryBranch(g guard, branch syntax.Node, definedWhenTaken []string) {
	root := f.rootOf(branch)
	if len(root) > 0 && slices.Contains(definedWhenTaken, root[0]) {
		g = g.rescuing()
	}
	f.visit(g, branch)
}

// definedWhen lists the variables that must be defined for condition to have that outcome.
func (f *nameFinder) definedWhen(condition syntax.Node, outcome bool) []string {
	switch n := condition.(type) {
	case *syntax.Not:
		return f.definedWhen(n.Operand, !outcome)
	case *syntax.Logical:
		left := f.definedWhen(n.Left, outcome)
		right := f.definedWhen(n.Right, outcome)
		bothHadIt := outcome != n.IsOr
		if bothHadIt {
			return append(left, right...)
		}
		return slices.DeleteFunc(left, func(name string) bool { return !slices.Contains(right, name) })
	case *syntax.Call:
		if provesDefined(f.calls[n.Number], outcome) {
			return f.rootOf(n.Subject)
		}
	}
	return nil
}

// provesDefined tells whether a call can only have that outcome when its input is defined.
func provesDefined(call *builtin.Call, outcome bool) bool {
	switch call.Name {
	case "defined":
		return outcome
	case "undefined":
		return !outcome
	case "default", "d":
		// x | default(false) is only true when x is defined.
		return call.Constants != nil && outcome != Truthy(call.Constants[0])
	}
	return false
}

// rootOf names the variable without which node is undefined, if there is one.
func (f *nameFinder) rootOf(node syntax.Node) []string {
	switch n := node.(type) {
	case *syntax.Variable:
		return []string{n.Name}
	case *syntax.Attribute:
		return f.rootOf(n.Subject)
	case *syntax.Index:
		return f.rootOf(n.Subject)
	case *syntax.Slice:
		return f.rootOf(n.Subject)
	case *syntax.Call:
		if !f.calls[n.Number].AcceptsUndefined() {
			return f.rootOf(n.Subject)
		}
	}
	return nil
}
