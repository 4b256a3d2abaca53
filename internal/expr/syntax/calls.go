package syntax

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/text"
)

func (p *parser) filter(subject Node, start int) Node {
	name := p.qualifiedName()
	return p.call(Filter, name, subject, p.arguments(), start)
}

func (p *parser) test(subject Node, start int) Node {
	negated := p.accept("not")
	name := p.qualifiedName()

	var args Arguments
	switch {
	case p.at("("):
		args = p.arguments()
	case p.at("if", "is"):
		p.fail(fmt.Errorf("jinja reads the %q after the test %q as its argument; put the test in parentheses",
			p.peek().text, name))
	case p.atBareArgument():
		args.Positional = []Node{p.nested(p.postfixed)}
	}

	result := p.call(Test, name, subject, args, start)
	if negated {
		return &Not{Operand: result}
	}
	return result
}

// atBareArgument tells whether a test has an argument without parentheses, as in `n is divisibleby 3`.
func (p *parser) atBareArgument() bool {
	switch p.peek().kind {
	case literalToken:
		return true
	case nameToken:
		return !p.at("else", "or", "and")
	}
	return p.at("[", "{")
}

// qualifiedName reads a name that may start with a collection, such as ansible.builtin.lower.
func (p *parser) qualifiedName() string {
	parts := []string{p.name()}
	for p.accept(".") {
		parts = append(parts, p.name())
	}
	return strings.Join(parts, ".")
}

// arguments reads the parentheses of a call, if there are any.
func (p *parser) arguments() Arguments {
	var args Arguments
	if p.accept("(") {
		p.commaSeparated(")", func() { p.argument(&args) })
	}
	return args
}

func (p *parser) argument(args *Arguments) {
	switch {
	case p.at("*", "**"):
		p.fail(limit.Unsupported("unpacking arguments with "+p.peek().text, ""))
	case p.peek().kind == nameToken && p.peekSecond().text == "=":
		name := p.take().text
		if slices.ContainsFunc(args.Keywords, func(k Keyword) bool { return k.Name == name }) {
			p.fail(fmt.Errorf("the argument %s is given twice", text.Quote(name)))
		}
		p.expect("=")
		args.Keywords = append(args.Keywords, Keyword{Name: name, Value: p.expression()})
	case len(args.Keywords) > 0:
		p.unexpected("name=value, as after any named argument")
	default:
		args.Positional = append(args.Positional, p.expression())
	}
}

func (p *parser) call(kind CallKind, name string, subject Node, args Arguments, start int) Node {
	call := &Call{
		Number:    len(p.tree.Calls),
		Kind:      kind,
		Name:      name,
		Subject:   subject,
		Arguments: args,
		Missing:   p.missingSince(start),
	}
	p.tree.Calls = append(p.tree.Calls, call)
	return call
}
