package expr

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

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
	floatLiteral   = regexp.MustCompile(`^\d(_?\d)*((\.\d(_?\d)*)?[eE][-+]?\d(_?\d)*|\.\d(_?\d)*)`)
	integerLiteral = regexp.MustCompile(`^(0[bB](_?[01])+|0[oO](_?[0-7])+|0[xX](_?[[:xdigit:]])+|[1-9](_?\d)*|0(_?0)*)`)
	identifier     = regexp.MustCompile(`^[A-Za-z_]\w*`)
	symbol         = regexp.MustCompile(`^(\*\*|//|[=!<>]=|[-+*/%~\[\](){}<>=.:|,])`)
)

type lexer struct {
	source string
	offset int
	// Between {{ and }}, Ansible takes the backslashes of a string literally.
	inTemplate bool
}

// tokens reads to the end of the source, or in a template to the closing braces, which are then
// the text of the end token.
func (l *lexer) tokens() ([]token, error) {
	var tokens []token
	open := 0
	for {
		rest := strings.TrimLeftFunc(l.source[l.offset:], isSpace)
		l.offset = len(l.source) - len(rest)
		if l.inTemplate && open == 0 {
			for _, closing := range []string{"}}", "-}}"} {
				if strings.HasPrefix(rest, closing) {
					return append(tokens, token{text: closing, offset: l.offset}), nil
				}
			}
		}
		if rest == "" {
			if l.inTemplate {
				return nil, errors.New("a {{ or a bracket after it is never closed")
			}
			return append(tokens, token{offset: l.offset}), nil
		}
		next, err := l.token(rest)
		if err != nil {
			return nil, err
		}
		switch next.text {
		case "(", "[", "{":
			open++
		case ")", "]", "}":
			open--
		}
		next.offset = l.offset
		l.offset += len(next.text)
		tokens = append(tokens, next)
	}
}

func (l *lexer) token(rest string) (token, error) {
	if rest[0] == '\'' || rest[0] == '"' {
		return l.stringToken(rest)
	}
	// In a.0.1 the digits are two indexes.
	if found := floatLiteral.FindString(rest); found != "" && !strings.HasSuffix(l.source[:l.offset], ".") {
		f, err := strconv.ParseFloat(strings.ReplaceAll(found, "_", ""), 64)
		if err != nil {
			return token{}, errFloatRange
		}
		return token{kind: literalToken, text: found, literal: value.Float(f)}, nil
	}
	if found := integerLiteral.FindString(rest); found != "" {
		n, err := strconv.ParseInt(found, 0, 64)
		if err != nil {
			return token{}, errIntRange
		}
		return token{kind: literalToken, text: found, literal: value.Int(n)}, nil
	}
	if found := identifier.FindString(rest); found != "" {
		return token{kind: nameToken, text: found}, nil
	}
	if found := symbol.FindString(rest); found != "" {
		return token{kind: symbolToken, text: found}, nil
	}
	_, size := utf8.DecodeRuneInString(rest)
	advice := "; put text in quotes"
	if strings.ContainsAny(rest[:size], "&!") {
		advice = `; the logical operators are "and", "or" and "not"`
	}
	return token{}, fmt.Errorf("unexpected %s at character %d%s", text.Quote(rest[:size]), column(l.source, l.offset), advice)
}

func (l *lexer) stringToken(rest string) (token, error) {
	for i := 1; i < len(rest); i++ {
		switch rest[i] {
		case '\\':
			i++
		case rest[0]:
			content := rest[1:i]
			var err error
			if !l.inTemplate {
				content, err = unescape(content)
			}
			return token{kind: literalToken, text: rest[:i+1], literal: value.String(content)}, err
		}
	}
	return token{}, fmt.Errorf("the string at character %d has no closing quote", column(l.source, l.offset))
}

func column(source string, offset int) int { return utf8.RuneCountInString(source[:offset]) + 1 }
