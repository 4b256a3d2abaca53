package syntax

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

type tokenKind int

const (
	endToken tokenKind = iota
	nameToken
	literalToken
	symbolToken
)

type token struct {
	kind    tokenKind
	text    string
	offset  int
	literal value.Value
}

var (
	floatLiteral   = text.Pattern(`^\d(_?\d)*((\.\d(_?\d)*)?[eE][-+]?\d(_?\d)*|\.\d(_?\d)*)`)
	integerLiteral = text.Pattern(`^(0[bB](_?[01])+|0[oO](_?[0-7])+|0[xX](_?[[:xdigit:]])+|[1-9](_?\d)*|0(_?0)*)`)
	identifier     = text.Pattern(`^[A-Za-z_]\w*`)
	symbol         = text.Pattern(`^(\*\*|//|[=!<>]=|[-+*/%~\[\](){}<>=.:|,])`)
)

type lexer struct {
	source string
	offset int
	// Between {{ and }}, Ansible takes the backslashes of a string literally.
	inTemplate bool
}

func (l *lexer) rest() string { return l.source[l.offset:] }

func (l *lexer) skipSpace() {
	l.offset = len(l.source) - len(strings.TrimLeftFunc(l.rest(), pystr.IsSpaceRune))
}

// tokens reads to the end of the source, or in a template past the closing braces, which are then
// the text of the end token.
func (l *lexer) tokens() ([]token, error) {
	var tokens []token
	openBrackets := 0
	for {
		l.skipSpace()
		next, err := l.next(openBrackets != 0)
		if err != nil {
			return nil, err
		}
		next.offset = l.offset
		l.offset += len(next.text)

		tokens = append(tokens, next)
		if next.kind == endToken {
			return tokens, nil
		}

		switch next.text {
		case "(", "[", "{":
			openBrackets++
		case ")", "]", "}":
			openBrackets--
		}
	}
}

func (l *lexer) next(inBrackets bool) (token, error) {
	rest := l.rest()
	if l.inTemplate && !inBrackets {
		for _, closing := range []string{"}}", "-}}"} {
			if strings.HasPrefix(rest, closing) {
				return token{kind: endToken, text: closing}, nil
			}
		}
	}

	switch {
	case rest == "" && l.inTemplate:
		return token{}, errors.New("a {{ or a bracket after it is never closed")
	case rest == "":
		return token{kind: endToken}, nil
	case rest[0] == '\'' || rest[0] == '"':
		return l.stringToken()
	case '0' <= rest[0] && rest[0] <= '9':
		return l.numberToken()
	}

	if found := identifier().FindString(rest); found != "" {
		return token{kind: nameToken, text: found}, nil
	}
	if found := symbol().FindString(rest); found != "" {
		return token{kind: symbolToken, text: found}, nil
	}
	return token{}, l.unexpectedCharacter()
}

func (l *lexer) numberToken() (token, error) {
	// In a.0.1 the digits are two indexes.
	afterDot := strings.HasSuffix(l.source[:l.offset], ".")
	if found := floatLiteral().FindString(l.rest()); found != "" && !afterDot {
		f, err := strconv.ParseFloat(strings.ReplaceAll(found, "_", ""), 64)
		if err != nil {
			return token{}, pyvalue.ErrFloatRange
		}
		return token{kind: literalToken, text: found, literal: value.Float(f)}, nil
	}

	found := integerLiteral().FindString(l.rest())
	n, err := strconv.ParseInt(found, 0, 64)
	if err != nil {
		return token{}, pyvalue.ErrIntRange
	}
	return token{kind: literalToken, text: found, literal: value.Int(n)}, nil
}

func (l *lexer) stringToken() (token, error) {
	rest := l.rest()
	end := closingQuote(rest)
	if end < 0 {
		return token{}, fmt.Errorf("the string at character %d has no closing quote", column(l.source, l.offset))
	}

	content := rest[1:end]
	if !l.inTemplate {
		var err error
		content, err = pystr.Unescape(content)
		if err != nil {
			return token{}, err
		}
	}
	return token{kind: literalToken, text: rest[:end+1], literal: value.String(content)}, nil
}

// closingQuote finds the end of the string that s starts with, or gives -1.
func closingQuote(s string) int {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case s[0]:
			return i
		}
	}
	return -1
}

func (l *lexer) unexpectedCharacter() error {
	r, _ := utf8.DecodeRuneInString(l.rest())
	advice := "put text in quotes"
	if r == '&' || r == '!' {
		advice = `the logical operators are "and", "or" and "not"`
	}
	return fmt.Errorf("unexpected %s at character %d; %s", text.Quote(string(r)), column(l.source, l.offset), advice)
}

func column(source string, offset int) int { return utf8.RuneCountInString(source[:offset]) + 1 }
