package expr

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/lookup"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

func (p *parser) postfixed() node {
	start := p.next
	subject := p.primary()
	for {
		switch {
		case p.skip("."):
			subject = p.dotted(subject, start)
		case p.skip("["):
			subject = p.subscript(subject, start)
		case p.at("("):
			p.fail(unsupported("calling "+text.Quote(p.missing(start).name), ""))
		default:
			return subject
		}
	}
}

func (p *parser) primary() node {
	switch {
	case p.peek().kind == nameToken:
		return p.named()
	case p.peek().kind == literalToken:
		literal := p.take().literal
		for is[value.String](literal) && is[value.String](p.peek().literal) {
			literal = value.String(Text(literal) + Text(p.take().literal))
		}
		return constant{literal}
	case p.skip("("):
		return p.parenthesized()
	case p.skip("["):
		list := &sequence{model: value.List{}}
		p.commaSeparated("]", func() { list.items = append(list.items, p.expression()) })
		return list.folded()
	case p.skip("{"):
		return p.mapping()
	}
	p.unexpected("a value")
	return constant{value.Null{}}
}

func (p *parser) named() node {
	start := p.next
	name := p.take().text
	switch name {
	case "true", "True":
		return constant{value.Bool(true)}
	case "false", "False":
		return constant{value.Bool(false)}
	case "none", "None":
		return constant{value.Null{}}
	case "omit":
		p.fail(unsupported(`"omit"`, "; give a value, such as none"))
	case "self":
		p.fail(unsupported(`"self"`, ""))
	}
	if !p.at("(") {
		return newVariable(name, p.tokens[start].offset)
	}
	if name != "dict" {
		p.fail(unsupported("the function "+text.Quote(name), lookup.Hint(name, []string{"dict"})))
	}
	return p.call(constant{value.Null{}}, name, dictFunction(), p.arguments(), start)
}

func (p *parser) commaSeparated(closing string, item func()) {
	for p.err == nil && !p.skip(closing) {
		item()
		if !p.at(closing) && !p.skip(",") {
			p.unexpected(`"," or ` + text.Quote(closing))
		}
	}
}

func (p *parser) parenthesized() node {
	group := &sequence{model: tuple{}}
	comma := false
	p.commaSeparated(")", func() {
		group.items = append(group.items, p.expression())
		comma = comma || p.at(",")
	})
	if len(group.items) == 1 && !comma {
		return group.items[0]
	}
	return group.folded()
}

func (p *parser) mapping() node {
	literal := &mapping{}
	p.commaSeparated("}", func() {
		key := p.expression()
		if known, ok := key.(constant); ok {
			_, err := needKey(known.value)
			p.fail(err)
		}
		p.expect(":")
		literal.pairs = append(literal.pairs, key, p.expression())
	})
	return literal.folded()
}

func (p *parser) dotted(subject node, start int) node {
	if is[value.Int](p.peek().literal) {
		key := constant{p.take().literal}
		return &index{subject: subject, key: key, missing: p.missing(start)}
	}
	name := p.name()
	if p.at("(") {
		return p.method(subject, name, start)
	}
	if slices.Contains(pythonAttributes(value.Map{}), name) {
		p.fail(fmt.Errorf(".%s is a method of maps; write ['%[1]s'] for the key or .%[1]s() for the method", name))
	}
	return &attribute{subject: subject, name: name, missing: p.missing(start)}
}

func (p *parser) subscript(subject node, start int) node {
	var bounds [3]node
	if !p.at(":") {
		bounds[0] = p.expression()
		if !p.at(":") {
			p.expect("]")
			return &index{subject: subject, key: bounds[0], missing: p.missing(start)}
		}
	}
	for i := 1; i < len(bounds) && p.skip(":"); i++ {
		if !p.at(":", "]") {
			bounds[i] = p.expression()
		}
	}
	p.expect("]")
	return &slice{subject: subject, bounds: bounds[:]}
}

func (p *parser) name() string {
	if p.peek().kind != nameToken {
		p.unexpected("a name")
	}
	return p.take().text
}

func (p *parser) qualifiedName() string {
	parts := []string{p.name()}
	for p.skip(".") {
		parts = append(parts, p.name())
	}
	return strings.Join(parts, ".")
}

func (p *parser) filter(subject node, start int) node {
	name, filter, err := find("filter", p.qualifiedName(), filters())
	p.fail(err)
	return p.call(subject, name, filter, p.arguments(), start)
}

func (p *parser) method(subject node, name string, start int) node {
	_, method, err := find("method", name, methods())
	p.fail(err)
	return p.call(subject, name, method, p.arguments(), start)
}

func (p *parser) test(subject node, start int) node {
	negated := p.skip("not")
	name, test, err := find("test", p.qualifiedName(), tests())
	p.fail(err)
	var args written
	switch kind := p.peek().kind; {
	case p.at("("):
		args = p.arguments()
	case p.at("if", "is"):
		p.fail(fmt.Errorf("jinja reads the %q after the test %q as its argument; put the test in parentheses", p.peek().text, name))
	case kind == literalToken, kind == nameToken && !p.at("else", "or", "and"), p.at("[", "{"):
		args.positional = []node{p.nested(p.postfixed)}
	}
	result := p.call(subject, name, test, args, start)
	if negated {
		return &negation{result}
	}
	return result
}

// arguments reads the parentheses of a call, if there are any.
func (p *parser) arguments() written {
	var args written
	if !p.skip("(") {
		return args
	}
	p.commaSeparated(")", func() {
		switch {
		case p.at("*", "**"):
			p.fail(unsupported("unpacking arguments with "+p.peek().text, ""))
		case p.peek().kind == nameToken && p.second().text == "=":
			name := p.take().text
			if slices.ContainsFunc(args.keywords, func(k keyword) bool { return k.name == name }) {
				p.fail(fmt.Errorf("the argument %s is given twice", text.Quote(name)))
			}
			p.take()
			args.keywords = append(args.keywords, keyword{name, p.expression()})
		case len(args.keywords) > 0:
			p.unexpected("name=value, as after any named argument")
		default:
			args.positional = append(args.positional, p.expression())
		}
	})
	return args
}

func (p *parser) call(subject node, name string, fn builtin, args written, start int) node {
	if p.err != nil {
		return subject
	}
	bound, err := bind(name, fn, args, p.missing(start))
	if err != nil {
		p.fail(err)
		return subject
	}
	bound.subject = subject
	return bound
}
