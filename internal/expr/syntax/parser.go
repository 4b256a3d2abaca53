package syntax

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

var errBraces = errors.New("this is an expression, not a template; drop the {{ }} braces, and join text with ~")

// Parse reads one bare expression.
func Parse(source string) (*Tree, error) {
	if err := checkSource(source); err != nil {
		return nil, err
	}
	if strings.HasPrefix(strings.TrimSpace(source), "{{") {
		return nil, errBraces
	}

	tree := &Tree{}
	root, err := parseExpression(&lexer{source: unixLines(source)}, tree)
	if err != nil {
		return nil, err
	}
	tree.Root = root
	return tree, nil
}

func checkSource(source string) error {
	if !utf8.ValidString(source) {
		return errors.New("the expression is not valid utf-8")
	}
	if length := utf8.RuneCountInString(source); length > limit.Source {
		return fmt.Errorf("the expression has %d characters and the limit is %d; split it", length, limit.Source)
	}
	return nil
}

func unixLines(source string) string {
	return strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
}

// parseExpression reads the lexer's next expression, and adds its calls to the tree.
func parseExpression(lex *lexer, tree *Tree) (Node, error) {
	tokens, err := lex.tokens()
	if err != nil {
		return nil, err
	}
	if len(tokens) == 1 {
		return nil, errors.New("the expression is empty")
	}
	for i := 1; i < len(tokens); i++ {
		if tokens[i-1].text == "{" && tokens[i].text == "{" {
			return nil, errBraces
		}
	}

	p := &parser{source: lex.source, tokens: tokens, tree: tree}
	root := p.expression()
	if p.peek().kind != endToken {
		p.unexpected("an operator or the end")
	}
	return root, p.err
}

// A parser descends through Jinja's levels of precedence, loosest first.
//
// It keeps its first error and from then on sees only the end token, so every rule returns at once.
type parser struct {
	source string
	tokens []token
	next   int
	depth  int
	tree   *Tree
	err    error
}

func (p *parser) fail(err error) {
	if p.err == nil {
		p.err = err
		p.next = len(p.tokens) - 1
	}
}

func (p *parser) unexpected(wanted string) {
	found := p.peek()
	if found.kind == endToken {
		p.fail(fmt.Errorf("the expression ends where it needs %s", wanted))
		return
	}
	p.fail(fmt.Errorf("unexpected %s at character %d; expected %s",
		text.Quote(found.text), column(p.source, found.offset), wanted))
}

func (p *parser) peek() token { return p.tokens[p.next] }

func (p *parser) peekSecond() token { return p.tokens[min(p.next+1, len(p.tokens)-1)] }

func (p *parser) take() token {
	taken := p.peek()
	p.next = min(p.next+1, len(p.tokens)-1)
	return taken
}

func (p *parser) at(texts ...string) bool { return slices.Contains(texts, p.peek().text) }

// accept takes the next token if it has this text.
func (p *parser) accept(text string) bool {
	if !p.at(text) {
		return false
	}
	p.take()
	return true
}

func (p *parser) expect(symbol string) {
	if !p.accept(symbol) {
		p.unexpected(text.Quote(symbol))
	}
}

// sourceSince is the source from the token at start to the last one taken.
func (p *parser) sourceSince(start int) string {
	last := p.tokens[max(p.next-1, start)]
	return p.source[p.tokens[start].offset : last.offset+len(last.text)]
}

func (p *parser) missingSince(start int) *pyvalue.Marker {
	return pyvalue.Undefined(p.sourceSince(start))
}

// nested applies a rule one level deeper.
func (p *parser) nested(rule func() Node) Node {
	if p.depth > limit.Nesting {
		p.fail(fmt.Errorf("the expression is nested more than %d levels deep; split it", limit.Nesting))
		return none()
	}

	p.depth++
	result := rule()
	p.depth--
	return result
}

func none() Node { return &Literal{Value: value.Null{}} }
