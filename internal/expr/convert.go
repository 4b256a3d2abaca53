package expr

import (
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"scw-inventory/internal/value"
)

// What Python's float() and int() accept, in lower case.
var (
	floatSyntax     = regexp.MustCompile(`^[-+]?((\d(_?\d)*(\.(\d(_?\d)*)?)?|\.\d(_?\d)*)(e[-+]?\d(_?\d)*)?|inf|infinity|nan)$`)
	separatedDigits = regexp.MustCompile(`^[-+]?[0-9a-f](_?[0-9a-f])*$`)
)

func toBool(_ *run, in value.Value, _ arguments) (value.Value, error) {
	if s, ok := in.(value.String); ok {
		word := strings.ToLower(string(s))
		return value.Bool(word == "yes" || word == "on" || word == "true" || word == "1"), nil
	}
	return value.Bool(equal(in, value.Int(1))), nil
}

func toFloat(_ *run, in value.Value, args arguments) (value.Value, error) {
	f, ok := asFloat(in)
	if s, isString := in.(value.String); isString {
		number, err := numeral(string(s))
		if err != nil {
			return nil, err
		}
		f, ok = readFloat(number)
	}
	if !ok {
		return given(args.at[0], value.Float(0)), nil
	}
	return finite(f)
}

func toInt(_ *run, in value.Value, args arguments) (value.Value, error) {
	if n, ok := asInt(in); ok {
		return value.Int(n), nil
	}
	f, ok := asFloat(in)
	if s, isString := in.(value.String); isString {
		number, err := numeral(string(s))
		if err != nil {
			return nil, err
		}
		if n, err := readInt(number, given(args.at[1], value.Int(10))); !errors.Is(err, strconv.ErrSyntax) {
			return value.Int(n), err
		}
		f, ok = readFloat(number)
	}
	if !ok || math.IsNaN(f) || math.IsInf(f, 0) {
		return given(args.at[0], value.Int(0)), nil
	}
	n, err := truncate(f)
	return value.Int(n), err
}

func truncate(f float64) (int64, error) {
	if f < -(1<<63) || f >= 1<<63 {
		return 0, errIntRange
	}
	return int64(f), nil
}

// numeral trims s and puts it in lower case, or gives "" if it cannot be a number.
func numeral(s string) (string, error) {
	s = strings.TrimSpace(s)
	if isASCII(s) {
		return strings.ToLower(s), nil
	}
	if strings.ContainsFunc(s, func(r rune) bool { return r > unicode.MaxASCII && unicode.IsDigit(r) }) {
		return "", errOtherDigits
	}
	return "", checkAssigned(s)
}

// readFloat may give an infinity, as Python's float() does.
func readFloat(s string) (float64, bool) {
	if !floatSyntax.MatchString(s) {
		return 0, false
	}
	if strings.HasSuffix(s, "nan") {
		return math.NaN(), true
	}
	f, err := strconv.ParseFloat(strings.ReplaceAll(s, "_", ""), 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}

// readInt fails with strconv.ErrSyntax if s is not an integer in that base.
func readInt(s string, base value.Value) (int64, error) {
	radix, _ := base.(value.Int)
	prefix := ""
	switch radix {
	case 2:
		prefix = "0b"
	case 8:
		prefix = "0o"
	case 16:
		prefix = "0x"
	case 10:
	default:
		return 0, unsupported("a base other than 2, 8, 10 or 16", "")
	}
	unsigned := strings.TrimLeft(s, "+-")
	if digits, ok := strings.CutPrefix(unsigned, prefix); ok && prefix != "" && digits != "" {
		s = s[:len(s)-len(unsigned)] + "0" + digits
	}
	if strings.Contains(s, "_") && separatedDigits.MatchString(s) {
		s = strings.ReplaceAll(s, "_", "")
	}
	// ParseInt reports an overflow before it has seen a bad digit further on.
	if strings.Trim(strings.TrimLeft(s, "+-"), "0123456789abcdef"[:radix]) != "" {
		return 0, strconv.ErrSyntax
	}
	n, err := strconv.ParseInt(s, int(radix), 64)
	if errors.Is(err, strconv.ErrRange) {
		return 0, errIntRange
	}
	return n, err
}
