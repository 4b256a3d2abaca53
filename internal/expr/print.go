package expr

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"scw-inventory/internal/value"
)

// Text is Python's str().
func Text(v value.Value) string {
	s, _ := str(v)
	return s
}

// str is Text, with an error if Python might print a character in another way.
func str(v value.Value) (string, error) {
	if s, ok := v.(value.String); ok {
		return string(s), nil
	}
	return repr(v)
}

func repr(v value.Value) (string, error) {
	var p printer
	p.print(v)
	return p.String(), p.doubt
}

type printer struct {
	strings.Builder
	doubt error
}

func (p *printer) print(v value.Value) {
	switch v := v.(type) {
	case value.Null:
		p.WriteString("None")
	case value.Bool:
		if v {
			p.WriteString("True")
		} else {
			p.WriteString("False")
		}
	case value.Int:
		p.WriteString(strconv.FormatInt(int64(v), 10))
	case value.Float:
		p.WriteString(floatText(float64(v)))
	case value.String:
		p.quote(string(v))
	case value.List:
		p.sequence("[", v, "]")
	case tuple:
		if len(v) == 1 {
			p.sequence("(", v, ",)")
		} else {
			p.sequence("(", v, ")")
		}
	case value.Map:
		p.WriteByte('{')
		for i, entry := range v {
			if i > 0 {
				p.WriteString(", ")
			}
			p.quote(entry.Key)
			p.WriteString(": ")
			p.print(entry.Value)
		}
		p.WriteByte('}')
	}
}

func (p *printer) sequence(opening string, items []value.Value, closing string) {
	p.WriteString(opening)
	for i, item := range items {
		if i > 0 {
			p.WriteString(", ")
		}
		p.print(item)
	}
	p.WriteString(closing)
}

func (p *printer) quote(s string) {
	if p.doubt == nil {
		p.doubt = checkAssigned(s)
	}
	quote := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		quote = '"'
	}
	p.WriteRune(quote)
	for _, r := range s {
		switch {
		case r == quote || r == '\\':
			p.WriteByte('\\')
			p.WriteRune(r)
		case unicode.IsPrint(r):
			p.WriteRune(r)
		case r == '\n':
			p.WriteString(`\n`)
		case r == '\r':
			p.WriteString(`\r`)
		case r == '\t':
			p.WriteString(`\t`)
		case r <= 0xff:
			fmt.Fprintf(p, `\x%02x`, r)
		case r <= 0xffff:
			fmt.Fprintf(p, `\u%04x`, r)
		default:
			fmt.Fprintf(p, `\U%08x`, r)
		}
	}
	p.WriteRune(quote)
}

func floatText(f float64) string {
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e16) {
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	s := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(s, ".") {
		s += ".0"
	}
	return s
}
