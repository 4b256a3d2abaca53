package pyvalue

import (
	"math"
	"strconv"
	"strings"

	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/value"
)

// Text is Str for where a doubtful character does not matter.
func Text(v value.Value) string {
	s, _ := Str(v)
	return s
}

// Str is str(). It also gives an error if Python might print a character in another way.
func Str(v value.Value) (string, error) {
	if s, ok := v.(value.String); ok {
		return string(s), nil
	}
	return Repr(v)
}

// Repr is repr(), with the same error as Str.
func Repr(v value.Value) (string, error) {
	var p printer
	p.print(v)
	return p.out.String(), p.err
}

type printer struct {
	out strings.Builder
	err error // the first doubtful character
}

func (p *printer) print(v value.Value) {
	switch v := v.(type) {
	case value.Null:
		p.out.WriteString("None")
	case value.Bool:
		if v {
			p.out.WriteString("True")
		} else {
			p.out.WriteString("False")
		}
	case value.Int:
		p.out.WriteString(strconv.FormatInt(int64(v), 10))
	case value.Float:
		p.out.WriteString(floatText(float64(v)))
	case value.String:
		p.printString(string(v))
	case value.List:
		p.printSequence("[", v, "]")
	case Tuple:
		if len(v) == 1 {
			p.printSequence("(", v, ",)")
		} else {
			p.printSequence("(", v, ")")
		}
	case value.Map:
		p.printMap(v)
	}
}

func (p *printer) printString(s string) {
	if p.err == nil {
		p.err = pystr.CheckAssigned(s)
	}
	pystr.WriteQuoted(&p.out, s)
}

func (p *printer) printSequence(opening string, items []value.Value, closing string) {
	p.out.WriteString(opening)
	for i, item := range items {
		if i > 0 {
			p.out.WriteString(", ")
		}
		p.print(item)
	}
	p.out.WriteString(closing)
}

func (p *printer) printMap(entries value.Map) {
	p.out.WriteByte('{')
	for i, entry := range entries {
		if i > 0 {
			p.out.WriteString(", ")
		}
		p.printString(entry.Key)
		p.out.WriteString(": ")
		p.print(entry.Value)
	}
	p.out.WriteByte('}')
}

func floatText(f float64) string {
	size := math.Abs(f)
	if size != 0 && (size < 1e-4 || size >= 1e16) {
		return strconv.FormatFloat(f, 'e', -1, 64)
	}

	s := strconv.FormatFloat(f, 'f', -1, 64)
	if !strings.Contains(s, ".") {
		s += ".0"
	}
	return s
}
