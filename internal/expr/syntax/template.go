package syntax

import (
	"strings"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

var openingDelimiter = text.Pattern(`\{[{%#]`)

// ParseTemplate reads text with {{ }} parts.
func ParseTemplate(source string) (*Tree, error) {
	if err := checkSource(source); err != nil {
		return nil, err
	}
	if strings.HasPrefix(source, "#jinja2:") {
		return nil, limit.Unsupported("a #jinja2: header", "")
	}
	if !openingDelimiter().MatchString(source) {
		return &Tree{Root: &Literal{Value: value.String(source)}}, nil
	}

	template := &Template{FinalBreaks: FinalBreaks(source)}
	tree := &Tree{Root: template}
	lex := &lexer{source: strings.TrimSuffix(unixLines(source), "\n"), inTemplate: true}
	for {
		plain, delimiter := lex.textBeforeDelimiter()
		if plain != "" {
			template.Parts = append(template.Parts, &Literal{Value: value.String(plain)})
		}
		if delimiter == "" {
			return tree, nil
		}
		if delimiter != "{{" {
			return nil, limit.Unsupported(`"`+delimiter+`"`, "; write an expression between {{ and }}")
		}

		part, err := parseExpression(lex, tree)
		if err != nil {
			return nil, err
		}
		markPrinted(part)
		template.Parts = append(template.Parts, part)

		if strings.HasSuffix(lex.source[:lex.offset], "-}}") {
			lex.skipSpace()
		}
	}
}

// textBeforeDelimiter reads past the next opening delimiter, which is "" at the end of the source.
func (l *lexer) textBeforeDelimiter() (plain, delimiter string) {
	rest := l.rest()
	span := openingDelimiter().FindStringIndex(rest)
	if span == nil {
		return rest, ""
	}
	plain = rest[:span[0]]
	delimiter = rest[span[0]:span[1]]
	l.offset += span[1]

	// {{- drops the white space before it, and {{+ keeps it.
	switch {
	case strings.HasPrefix(l.rest(), "-"):
		plain = strings.TrimRightFunc(plain, pystr.IsSpaceRune)
		l.offset++
	case strings.HasPrefix(l.rest(), "+"):
		l.offset++
	}
	return plain, delimiter
}

// FinalBreaks counts the line breaks that s ends in.
func FinalBreaks(s string) int { return len(s) - len(strings.TrimRight(s, "\n")) }
