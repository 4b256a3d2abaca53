package expr

import (
	"regexp"
	"strings"

	"scw-inventory/internal/value"
)

var opening = regexp.MustCompile(`\{[{%#]`)

type template struct {
	parts []node
	// Jinja drops a final line break, and Ansible gives a string result as many as the source had.
	finalBreaks int
}

func parseTemplate(source string) (node, error) {
	if strings.HasPrefix(source, "#jinja2:") {
		return nil, unsupported("a #jinja2: header", "")
	}
	if !opening.MatchString(source) {
		return constant{value.String(source)}, nil
	}
	result := &template{finalBreaks: finalBreaks(source)}
	lex := lexer{source: strings.TrimSuffix(unixLines(source), "\n"), inTemplate: true}
	for {
		rest := lex.source[lex.offset:]
		span := opening.FindStringIndex(rest)
		if span == nil {
			result.addText(rest)
			return result, nil
		}
		if delimiter := rest[span[0]:span[1]]; delimiter != "{{" {
			return nil, unsupported(`"`+delimiter+`"`, "; write an expression between {{ and }}")
		}
		before, inside := rest[:span[0]], rest[span[1]:]
		lex.offset += span[1]
		if strings.HasPrefix(inside, "-") {
			before = strings.TrimRightFunc(before, isSpace)
			lex.offset++
		} else if strings.HasPrefix(inside, "+") {
			lex.offset++
		}
		result.addText(before)
		if err := result.addExpression(&lex); err != nil {
			return nil, err
		}
	}
}

func (t *template) addText(s string) {
	if s != "" {
		t.parts = append(t.parts, constant{value.String(s)})
	}
}

// addExpression reads up to and past the closing braces.
func (t *template) addExpression(lex *lexer) error {
	tokens, err := lex.tokens()
	if err != nil {
		return err
	}
	part, err := parse(lex.source, tokens)
	if err != nil {
		return err
	}
	t.parts = append(t.parts, printed(part))
	closing := tokens[len(tokens)-1].text
	after := lex.source[lex.offset+len(closing):]
	if closing == "-}}" {
		after = strings.TrimLeftFunc(after, isSpace)
	}
	lex.offset = len(lex.source) - len(after)
	return nil
}

// eval leaves out the parts that are none. If one part remains, it keeps its type.
func (t *template) eval(r *run) (value.Value, error) {
	values := make([]value.Value, 0, 8)
	for _, part := range t.parts {
		v, err := r.settled(part)
		if err != nil {
			return nil, err
		}
		if !is[value.Null](v) {
			values = append(values, v)
		}
	}
	switch {
	case len(values) == 0:
		return value.Null{}, nil
	case len(values) == 1 && !is[value.String](values[0]):
		if lone, ok := values[0].(*noElse); ok {
			return nil, lone.missing
		}
		return values[0], nil
	}
	var out strings.Builder
	for _, v := range values {
		s, err := str(plain(v))
		if err != nil {
			return nil, err
		}
		out.WriteString(s)
	}
	out.WriteString(strings.Repeat("\n", max(t.finalBreaks-finalBreaks(out.String()), 0)))
	return value.String(out.String()), nil
}

func finalBreaks(s string) int { return len(s) - len(strings.TrimRight(s, "\n")) }
