package pystr

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/text"
)

// Unescape reads the backslashes of a string literal, which cannot end in a lone one.
func Unescape(s string) (string, error) {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(s, `\`)
		out.WriteString(before)
		if !found {
			return out.String(), nil
		}

		meaning, size, err := readEscape(rest)
		if err != nil {
			return "", err
		}
		out.WriteString(meaning)
		s = rest[size:]
	}
}

// readEscape reads what follows a backslash. An unknown escape keeps its backslash.
func readEscape(s string) (meaning string, size int, err error) {
	c := s[0]
	switch {
	case c == '\n':
		return "", 1, nil
	case c == '\\' || c == '\'' || c == '"':
		return s[:1], 1, nil
	case ControlEscape(c) != 0:
		return string(ControlEscape(c)), 1, nil
	case isOctalDigit(c):
		r, size := OctalEscape(s)
		return string(r), size, nil
	case c == 'x' || c == 'u' || c == 'U':
		r, size, err := HexEscape(s)
		return string(r), size, err
	case c == 'N' || c >= utf8.RuneSelf:
		r, _ := utf8.DecodeRuneInString(s)
		return "", 0, limit.Unsupported("a backslash before "+text.Quote(string(r)), "; double the backslash")
	}
	return `\`, 0, nil
}

// ControlEscape is the character that a backslash and this letter mean, or 0.
func ControlEscape(letter byte) rune {
	const letters, controls = "abfnrtv", "\a\b\f\n\r\t\v"
	i := strings.IndexByte(letters, letter)
	if i < 0 {
		return 0
	}
	return rune(controls[i])
}

func isOctalDigit(c byte) bool { return '0' <= c && c <= '7' }

// OctalEscape reads up to three octal digits.
func OctalEscape(s string) (r rune, size int) {
	for size < min(3, len(s)) && isOctalDigit(s[size]) {
		r = r*8 + rune(s[size]-'0')
		size++
	}
	return r, size
}

// HexEscape reads xHH, uHHHH or UHHHHHHHH.
func HexEscape(s string) (r rune, size int, err error) {
	digits := 2
	switch s[0] {
	case 'u':
		digits = 4
	case 'U':
		digits = 8
	}

	size = 1 + digits
	if len(s) >= size {
		code, err := strconv.ParseUint(s[1:size], 16, 31)
		if err == nil && utf8.ValidRune(rune(code)) {
			return rune(code), size, nil
		}
	}
	return 0, 0, fmt.Errorf(
		`\%c needs the %d hexadecimal digits of a character; double a backslash that is meant literally`, s[0], digits)
}

// WriteQuoted writes s as repr() does.
func WriteQuoted(out *strings.Builder, s string) {
	quote := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		quote = '"'
	}

	out.WriteRune(quote)
	for _, r := range s {
		switch {
		case r == quote || r == '\\':
			out.WriteByte('\\')
			out.WriteRune(r)
		case unicode.IsPrint(r):
			out.WriteRune(r)
		case r == '\n':
			out.WriteString(`\n`)
		case r == '\r':
			out.WriteString(`\r`)
		case r == '\t':
			out.WriteString(`\t`)
		case r <= 0xff:
			fmt.Fprintf(out, `\x%02x`, r)
		case r <= 0xffff:
			fmt.Fprintf(out, `\u%04x`, r)
		default:
			fmt.Fprintf(out, `\U%08x`, r)
		}
	}
	out.WriteRune(quote)
}

// LeadingDigits splits s after its ASCII digits.
func LeadingDigits(s string) (digits, rest string) {
	rest = strings.TrimLeft(s, "0123456789")
	return s[:len(s)-len(rest)], rest
}

// SmallNumber reads ASCII digits. When there are too many, it gives more than any limit allows.
func SmallNumber(digits string) int {
	n := 0
	for _, digit := range digits {
		n = min(n*10+int(digit-'0'), 2*limit.Work)
	}
	return n
}
