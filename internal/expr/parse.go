package expr

import (
	"errors"
	"fmt"
	"slices"

	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// A parser descends through Jinja's levels of precedence, loosest first.
//
// It keeps its first error and from then on sees only the end token, so every rule returns at once.
type parser struct {
	source string
	tokens []token
	next   int
	depth  int
	err    error
}

func parse(source string, tokens []token) (node, error) {
	if len(tokens) == 1 {
		return nil, errors.New("the expression is empty")
	}
	for i, next := range tokens[1:] {
		if tokens[i].text == "{" && next.text == "{" {
			return nil, errBraces
		}
	}
	p := &parser{source: source, tokens: tokens}
	root := p.expression()
	if p.peek().kind != endToken {
		p.unexpected("an operator or the end")
	}
	return root, p.err
}

func (p *parser) fail(err error) {
	if p.err == nil && err != nil {
		p.err, p.next = err, len(p.tokens)-1
	}
}

func (p *parser) unexpected(wanted string) {
	found := p.peek()
	if found.kind == endToken {
		p.fail(fmt.Errorf("the expression ends where it needs %s", wanted))
		return
	}
	p.fail(fmt.Errorf("unexpected %s at character %d; expected %s", text.Quote(found.text), column(p.source, found.offset), wanted))
}

func (p *parser) peek() token { return p.tokens[p.next] }

func (p *parser) second() token { return p.tokens[min(p.next+1, len(p.tokens)-1)] }

func (p *parser) take() token {
	taken := p.peek()
	p.next = min(p.next+1, len(p.tokens)-1)
	return taken
}

func (p *parser) at(texts ...string) bool { return slices.Contains(texts, p.peek().text) }

func (p *parser) skip(text string) bool {
	found := p.at(text)
	if found {
		p.take()
	}
	return found
}

func (p *parser) expect(symbol string) {
	if !p.skip(symbol) {
		p.unexpected(text.Quote(symbol))
	}
}

// missing is the marker that names the source from the token at start to the last one taken.
func (p *parser) missing(start int) *marker {
	last := p.tokens[max(p.next-1, start)]
	return &marker{name: p.source[p.tokens[start].offset : last.offset+len(last.text)]}
}

func (p *parser) nested(rule func() node) node {
	if p.depth > deepestNesting {
		p.fail(fmt.Errorf("the expression is nested more than %d levels deep; split it", deepestNesting))
		return constant{value.Null{}}
	}
	p.depth++
	defer func() { p.depth-- }()
	return rule()
}

func (p *parser) expression() node { return p.nested(p.conditional) }

func (p *parser) conditional() node {
	start := p.next
	result := p.or()
	for p.skip("if") {
		choice := &conditional{then: result, condition: p.or()}
		if p.skip("else") {
			choice.otherwise = p.expression()
		} else {
			choice.otherwise = &noElse{missing: p.missing(start)}
		}
		result = choice
	}
	return result
}

func (p *parser) or() node {
	left := p.and()
	for p.skip("or") {
		left = &logical{stopsAt: true, left: left, right: p.and()}
	}
	return left
}

func (p *parser) and() node {
	left := p.not()
	for p.skip("and") {
		left = &logical{stopsAt: false, left: left, right: p.not()}
	}
	return left
}

func (p *parser) not() node {
	if p.skip("not") {
		return &negation{p.nested(p.not)}
	}
	return p.comparison()
}

func (p *parser) comparison() node {
	chain := &comparison{operands: []node{p.sum()}}
	for {
		switch {
		case p.at("==", "!=", "<", "<=", ">", ">=", "in"):
			chain.operators = append(chain.operators, p.take().text)
		case p.at("not") && p.second().text == "in":
			chain.operators = append(chain.operators, p.take().text+" "+p.take().text)
		case len(chain.operators) == 0:
			return chain.operands[0]
		default:
			return chain
		}
		chain.operands = append(chain.operands, p.sum())
	}
}

func (p *parser) sum() node     { return p.leftToRight(p.concatenation, "+", "-") }
func (p *parser) product() node { return p.leftToRight(p.power, "*", "/", "//", "%") }

// In Jinja, unlike Python, ** groups to the left and binds less tightly than a sign.
func (p *parser) power() node { return p.leftToRight(p.filtered, "**") }

func (p *parser) leftToRight(operand func() node, operators ...string) node {
	left := operand()
	for p.at(operators...) {
		left = &arithmetic{operator: p.take().text, left: left, right: operand()}
	}
	return left
}

func (p *parser) concatenation() node {
	first := p.product()
	if !p.at("~") {
		return first
	}
	parts := []node{printed(first)}
	for p.skip("~") {
		parts = append(parts, printed(p.product()))
	}
	return &concatenation{parts}
}

func (p *parser) filtered() node {
	start := p.next
	subject := p.signed()
	for {
		switch {
		case p.skip("|"):
			subject = p.filter(subject, start)
		case p.skip("is"):
			subject = p.test(subject, start)
		default:
			return subject
		}
	}
}

func (p *parser) signed() node {
	if !p.at("-", "+") {
		return p.postfixed()
	}
	return &sign{negative: p.take().text == "-", operand: p.nested(p.signed)}
}
