package syntax

func (p *parser) expression() Node { return p.nested(p.conditional) }

func (p *parser) conditional() Node {
	start := p.next
	result := p.or()
	for p.accept("if") {
		choice := &Conditional{Then: result, Condition: p.or()}
		if p.accept("else") {
			choice.Otherwise = p.expression()
		} else {
			choice.Otherwise = &NoElse{Missing: p.missingSince(start)}
		}
		result = choice
	}
	return result
}

func (p *parser) or() Node {
	left := p.and()
	for p.accept("or") {
		left = &Logical{IsOr: true, Left: left, Right: p.and()}
	}
	return left
}

func (p *parser) and() Node {
	left := p.not()
	for p.accept("and") {
		left = &Logical{Left: left, Right: p.not()}
	}
	return left
}

func (p *parser) not() Node {
	if p.accept("not") {
		return &Not{Operand: p.nested(p.not)}
	}
	return p.comparison()
}

func (p *parser) comparison() Node {
	chain := &Comparison{Operands: []Node{p.sum()}}
	for {
		operator := p.comparisonOperator()
		if operator == "" {
			break
		}
		chain.Operators = append(chain.Operators, operator)
		chain.Operands = append(chain.Operands, p.sum())
	}

	if len(chain.Operators) == 0 {
		return chain.Operands[0]
	}
	return chain
}

// comparisonOperator takes the operator that comes next, or gives "".
func (p *parser) comparisonOperator() string {
	switch {
	case p.at("==", "!=", "<", "<=", ">", ">=", "in"):
		return p.take().text
	case p.at("not") && p.peekSecond().text == "in":
		p.take()
		p.take()
		return "not in"
	}
	return ""
}

func (p *parser) sum() Node { return p.leftToRight(p.concatenation, "+", "-") }

func (p *parser) concatenation() Node {
	first := p.product()
	if !p.at("~") {
		return first
	}

	parts := []Node{first}
	for p.accept("~") {
		parts = append(parts, p.product())
	}
	for _, part := range parts {
		markPrinted(part)
	}
	return &Concatenation{Parts: parts}
}

// markPrinted notes that the value of n goes straight into text.
func markPrinted(n Node) {
	switch n := n.(type) {
	case *Conditional:
		markPrinted(n.Then)
		markPrinted(n.Otherwise)
	case *NoElse:
		n.Printed = true
	}
}

func (p *parser) product() Node { return p.leftToRight(p.power, "*", "/", "//", "%") }

// In Jinja, unlike Python, ** groups to the left and binds less tightly than a sign.
func (p *parser) power() Node { return p.leftToRight(p.filtered, "**") }

func (p *parser) leftToRight(operand func() Node, operators ...string) Node {
	left := operand()
	for p.at(operators...) {
		operator := p.take().text
		left = &Arithmetic{Operator: operator, Left: left, Right: operand()}
	}
	return left
}

func (p *parser) filtered() Node {
	start := p.next
	subject := p.signed()
	for {
		switch {
		case p.accept("|"):
			subject = p.filter(subject, start)
		case p.accept("is"):
			subject = p.test(subject, start)
		default:
			return subject
		}
	}
}

func (p *parser) signed() Node {
	if !p.at("-", "+") {
		return p.postfixed()
	}
	negative := p.take().text == "-"
	return &Sign{Negative: negative, Operand: p.nested(p.signed)}
}
