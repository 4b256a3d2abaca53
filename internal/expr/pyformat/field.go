// Package pyformat is Python's two ways to format text: the % operator and str.format.
package pyformat

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

var errTooFewValues = errors.New("the format has more fields than there are values")

func noValueNamed(name string) error {
	return fmt.Errorf("the format needs a value named %s", text.Quote(name))
}

const noPrecision = -1

// A field says how to print one value, for both % and str.format.
type field struct {
	fill      string
	align     byte   // <, >, ^, or = to pad after the sign
	plus      string // stands before a number that is not negative
	width     int
	precision int
	verb      byte
}

func (f field) render(meter *limit.Meter, v value.Value) (string, error) {
	if err := meter.Spend(f.width+max(f.precision, 0), len(f.fill)); err != nil {
		return "", err
	}
	// A named field can print one value many times.
	if err := pyvalue.Weigh(meter, v); err != nil {
		return "", err
	}

	sign, body, err := f.convert(v)
	if err != nil {
		return "", err
	}

	gap := max(f.width-len(sign)-utf8.RuneCountInString(body), 0)
	switch f.align {
	case '<':
		return sign + body + strings.Repeat(f.fill, gap), nil
	case '^':
		return strings.Repeat(f.fill, gap/2) + sign + body + strings.Repeat(f.fill, gap-gap/2), nil
	case '=':
		return sign + strings.Repeat(f.fill, gap) + body, nil
	}
	return strings.Repeat(f.fill, gap) + sign + body, nil
}

// convert prints v with no padding.
func (f field) convert(v value.Value) (sign, body string, err error) {
	switch f.verb {
	case 's':
		body, err = pyvalue.Str(v)
		return "", f.truncate(body), err
	case 'r':
		body, err = pyvalue.Repr(v)
		return "", f.truncate(body), err
	case 'f', 'e':
		return f.convertFloat(v)
	}
	return f.convertInt(v)
}

func (f field) truncate(s string) string {
	if f.precision == noPrecision || f.precision >= utf8.RuneCountInString(s) {
		return s
	}
	return string([]rune(s)[:f.precision])
}

func (f field) convertFloat(v value.Value) (sign, digits string, err error) {
	number, ok := pyvalue.AsFloat(v)
	if !ok {
		return "", "", pyvalue.WrongKind("a number to format", v)
	}

	precision := f.precision
	if precision == noPrecision {
		precision = 6
	}
	sign, digits = f.cutSign(strconv.FormatFloat(number, f.verb, precision, 64))
	return sign, digits, nil
}

func (f field) convertInt(v value.Value) (sign, digits string, err error) {
	number, ok := pyvalue.AsInt(v)
	if !ok {
		return "", "", pyvalue.WrongKind("an integer to format", v)
	}

	sign, digits = f.cutSign(formatInt(number, f.verb))
	zeros := strings.Repeat("0", max(f.precision-len(digits), 0))
	return sign, zeros + digits, nil
}

func (f field) cutSign(number string) (sign, digits string) {
	if digits, negative := strings.CutPrefix(number, "-"); negative {
		return "-", digits
	}
	return f.plus, number
}

func formatInt(n int64, verb byte) string {
	switch verb {
	case 'b':
		return strconv.FormatInt(n, 2)
	case 'o':
		return strconv.FormatInt(n, 8)
	case 'x':
		return strconv.FormatInt(n, 16)
	case 'X':
		return strings.ToUpper(strconv.FormatInt(n, 16))
	}
	return strconv.FormatInt(n, 10)
}
