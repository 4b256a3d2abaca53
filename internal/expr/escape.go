package expr

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/text"
)

// unescape reads the backslashes of a Python string literal. An unknown escape keeps its backslash.
func unescape(s string) (string, error) {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(s, `\`)
		out.WriteString(before)
		if !found {
			return out.String(), nil
		}
		size := 1
		switch c := rest[0]; {
		case c == '\n':
		case c == '\\' || c == '\'' || c == '"':
			out.WriteByte(c)
		case controlEscape(c) != 0:
			out.WriteRune(controlEscape(c))
		case c >= '0' && c <= '7':
			var r rune
			r, size = octalEscape(rest)
			out.WriteRune(r)
		case c == 'x' || c == 'u' || c == 'U':
			r, length, err := hexEscape(rest)
			if err != nil {
				return "", err
			}
			out.WriteRune(r)
			size = length
		case c == 'N' || c >= utf8.RuneSelf:
			r, _ := utf8.DecodeRuneInString(rest)
			return "", unsupported("a backslash before "+text.Quote(string(r)), "; double the backslash")
		default:
			out.WriteByte('\\')
			size = 0
		}
		s = rest[size:]
	}
}

// controlEscape is the character that a backslash and this letter mean, or 0.
func controlEscape(letter byte) rune {
	if i := strings.IndexByte("abfnrtv", letter); i >= 0 {
		return rune("\a\b\f\n\r\t\v"[i])
	}
	return 0
}

func octalEscape(s string) (r rune, size int) {
	for size < min(3, len(s)) && s[size] >= '0' && s[size] <= '7' {
		r = r*8 + rune(s[size]-'0')
		size++
	}
	return r, size
}

// hexEscape reads xHH, uHHHH or UHHHHHHHH.
func hexEscape(s string) (r rune, size int, err error) {
	size = 1 + 2<<strings.IndexByte("xuU", s[0])
	if len(s) >= size {
		if code, err := strconv.ParseUint(s[1:size], 16, 31); err == nil && utf8.ValidRune(rune(code)) {
			return rune(code), size, nil
		}
	}
	return 0, 0, fmt.Errorf(`\%c needs the %d hexadecimal digits of a character; double a backslash that is meant literally`, s[0], size-1)
}

// leadingDigits splits s after its ASCII digits.
func leadingDigits(s string) (digits, rest string) {
	rest = strings.TrimLeft(s, "0123456789")
	return s[:len(s)-len(rest)], rest
}

// smallNumber reads digits, and gives more than any limit allows when there are too many.
func smallNumber(digits string) int {
	n := 0
	for _, digit := range digits {
		n = min(n*10+int(digit-'0'), 2*workLimit)
	}
	return n
}
