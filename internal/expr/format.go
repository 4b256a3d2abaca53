package expr

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

var errFewValues = errors.New("the format has more fields than there are values")

func noValueNamed(name string) error {
	return fmt.Errorf("the format needs a value named %s", text.Quote(name))
}

// A field says how to print one value, for both % and str.format.
type field struct {
	fill      string
	align     byte   // <, >, ^, or = to pad after the sign
	plus      string // stands before a number that is not negative
	width     int
	precision int // -1 if not given
	verb      byte
}

func (r *run) render(f field, v value.Value) (string, error) {
	if err := r.spend(f.width+max(f.precision, 0), len(f.fill)); err != nil {
		return "", err
	}
	// A named field can print one value many times.
	if err := r.weigh(v); err != nil {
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

func (f field) convert(v value.Value) (sign, body string, err error) {
	switch f.verb {
	case 's', 'r':
		if f.verb == 's' {
			body, err = str(v)
		} else {
			body, err = repr(v)
		}
		if f.precision >= 0 && f.precision < utf8.RuneCountInString(body) {
			body = string([]rune(body)[:f.precision])
		}
		return "", body, err
	case 'f', 'e':
		number, ok := asFloat(v)
		if !ok {
			return "", "", wrongKind("a number to format", v)
		}
		if f.precision < 0 {
			f.precision = 6
		}
		body = strconv.FormatFloat(number, f.verb, f.precision, 64)
	default:
		number, ok := asInt(v)
		if !ok {
			return "", "", wrongKind("an integer to format", v)
		}
		body = integerDigits(number, f.verb)
	}
	body, negative := strings.CutPrefix(body, "-")
	if f.verb != 'f' && f.verb != 'e' {
		body = strings.Repeat("0", max(f.precision-len(body), 0)) + body
	}
	if negative {
		return "-", body, nil
	}
	return f.plus, body, nil
}

func integerDigits(n int64, verb byte) string {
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
