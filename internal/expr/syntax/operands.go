package syntax

import (
	"fmt"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

func (p *parser) postfixed() Node {
	start := p.next
	subject := p.primary()
	for {
		switch {
		case p.accept("."):
			subject = p.dotted(subject, start)
		case p.accept("["):
			subject = p.subscript(subject, start)
		case p.at("("):
			p.fail(limit.Unsupported("calling "+text.Quote(p.sourceSince(start)), ""))
		default:
			return subject
		}
	}
}

func (p *parser) primary() Node {
	switch {
	case p.peek().kind == nameToken:
		return p.named()
	case p.peek().kind == literalToken:
		return p.literal()
	case p.accept("("):
		return p.parenthesized()
	case p.accept("["):
		return p.list()
	case p.accept("{"):
		return p.mapping()
	}
	p.unexpected("a value")
	return none()
}

// literal joins strings that follow one another.
func (p *parser) literal() Node {
	first := p.take().literal
	joined, isString := first.(value.String)
	if !isString {
		return &Literal{Value: first}
	}

	for pyvalue.Is[value.String](p.peek().literal) {
		joined += p.take().literal.(value.String)
	}
	return &Literal{Value: joined}
}

func (p *parser) named() Node {
	start := p.next
	name := p.take()
	switch name.text {
	case "true", "True":
		return &Literal{Value: value.Bool(true)}
	case "false", "False":
		return &Literal{Value: value.Bool(false)}
	case "none", "None":
		return none()
	case "omit":
		p.fail(limit.Unsupported(`"omit"`, "; give a value, such as none"))
	case "self":
		p.fail(limit.Unsupported(`"self"`, ""))
	}

	if p.at("(") {
		return p.call(Function, name.text, none(), p.arguments(), start)
	}
	return &Variable{Name: name.text, Offset: name.offset, Missing: missingVariable(name.text)}
}

func missingVariable(name string) *pyvalue.Marker {
	switch name {
	case "cycler", "dict", "joiner", "lipsum", "lookup", "namespace", "now", "q", "query", "range", "undef":
		// Without a variable of that name Ansible finds a function, which is not undefined.
		return pyvalue.Failed(fmt.Errorf("%q is a function of ansible, and no variable has that name", name))
	}
	return pyvalue.Undefined(name)
}

// commaSeparated calls item for each item, up to and past the closing bracket.
func (p *parser) commaSeparated(closing string, item func()) {
	for p.err == nil && !p.accept(closing) {
		item()
		if !p.at(closing) && !p.accept(",") {
			p.unexpected(`"," or ` + text.Quote(closing))
		}
	}
}

func (p *parser) list() Node {
	list := &Sequence{}
	p.commaSeparated("]", func() {
		list.Items = append(list.Items, p.expression())
	})
	return foldSequence(list)
}

func (p *parser) parenthesized() Node {
	tuple := &Sequence{IsTuple: true}
	hasComma := false
	p.commaSeparated(")", func() {
		tuple.Items = append(tuple.Items, p.expression())
		hasComma = hasComma || p.at(",")
	})

	if len(tuple.Items) == 1 && !hasComma {
		return tuple.Items[0]
	}
	return foldSequence(tuple)
}

func foldSequence(sequence *Sequence) Node {
	items, ok := Constants(sequence.Items)
	if !ok {
		return sequence
	}
	return &Literal{Value: sequence.Make(items)}
}

func (p *parser) mapping() Node {
	mapping := &Mapping{}
	p.commaSeparated("}", func() {
		key := p.expression()
		if known := Constant(key); known != nil {
			if _, err := pyvalue.NeedKey(known); err != nil {
				p.fail(err)
			}
		}
		p.expect(":")
		mapping.Pairs = append(mapping.Pairs, key, p.expression())
	})
	return foldMapping(mapping)
}

func foldMapping(mapping *Mapping) Node {
	pairs, ok := Constants(mapping.Pairs)
	if !ok {
		return mapping
	}
	entries, err := pyvalue.MapOf(pairs)
	if err != nil {
		return mapping
	}
	return &Literal{Value: entries}
}

// dotted reads what follows a dot: an index, a method or an attribute.
func (p *parser) dotted(subject Node, start int) Node {
	if pyvalue.Is[value.Int](p.peek().literal) {
		key := &Literal{Value: p.take().literal}
		return &Index{Subject: subject, Key: key, Missing: p.missingSince(start)}
	}

	name := p.name()
	if p.at("(") {
		return p.call(Method, name, subject, p.arguments(), start)
	}
	if pyvalue.HasOwnAttribute(value.Map{}, name) {
		p.fail(fmt.Errorf(".%s is a method of maps; write ['%[1]s'] for the key or .%[1]s() for the method", name))
	}
	return &Attribute{Subject: subject, Name: name, Missing: p.missingSince(start)}
}

// subscript reads what follows a bracket: an index or a slice.
func (p *parser) subscript(subject Node, start int) Node {
	var first Node
	if !p.at(":") {
		first = p.expression()
	}
	if !p.at(":") {
		p.expect("]")
		return &Index{Subject: subject, Key: first, Missing: p.missingSince(start)}
	}

	slice := &Slice{Subject: subject, Start: first}
	slice.Stop = p.nextBound()
	slice.Step = p.nextBound()
	p.expect("]")
	return slice
}

// nextBound reads a colon and the bound after it. It gives nil if either is left out.
func (p *parser) nextBound() Node {
	if !p.accept(":") {
		return nil
	}
	if p.at(":", "]") {
		return nil
	}
	return p.expression()
}

func (p *parser) name() string {
	if p.peek().kind != nameToken {
		p.unexpected("a name")
	}
	return p.take().text
}
