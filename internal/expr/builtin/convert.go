package builtin

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// What Python's float() and int() accept, in lower case.
var (
	floatSyntax = text.Pattern(
		`^[-+]?((\d(_?\d)*(\.(\d(_?\d)*)?)?|\.\d(_?\d)*)(e[-+]?\d(_?\d)*)?|inf|infinity|nan)$`)
	separatedDigits = text.Pattern(`^[-+]?[0-9a-f](_?[0-9a-f])*$`)
)

var basePrefixes = map[value.Int]string{2: "0b", 8: "0o", 10: "", 16: "0x"}

func toBool(_ *Run, input value.Value, _ arguments) (value.Value, error) {
	s, ok := input.(value.String)
	if !ok {
		return value.Bool(pyvalue.Equal(input, value.Int(1))), nil
	}

	switch strings.ToLower(string(s)) {
	case "yes", "on", "true", "1":
		return value.Bool(true), nil
	}
	return value.Bool(false), nil
}

func toFloat(_ *Run, input value.Value, args arguments) (value.Value, error) {
	f, ok := pyvalue.AsFloat(input)
	if s, isString := input.(value.String); isString {
		number, err := normalizeNumber(string(s))
		if err != nil {
			return nil, err
		}
		f, ok = parseFloat(number)
	}

	if !ok {
		return args.or(0, value.Float(0)), nil
	}
	return pyvalue.Finite(f)
}

func toInt(_ *Run, input value.Value, args arguments) (value.Value, error) {
	if n, ok := pyvalue.AsInt(input); ok {
		return value.Int(n), nil
	}

	f, ok := pyvalue.AsFloat(input)
	if s, isString := input.(value.String); isString {
		number, err := normalizeNumber(string(s))
		if err != nil {
			return nil, err
		}
		n, err := parseInt(number, args.or(1, value.Int(10)))
		if !errors.Is(err, strconv.ErrSyntax) {
			return value.Int(n), err
		}
		f, ok = parseFloat(number)
	}

	if !ok || math.IsNaN(f) || math.IsInf(f, 0) {
		return args.or(0, value.Int(0)), nil
	}
	n, err := pyvalue.Truncate(f)
	return value.Int(n), err
}

// normalizeNumber trims s and puts it in lower case, or gives "" if it cannot be a number.
func normalizeNumber(s string) (string, error) {
	s = strings.TrimSpace(s)
	if pystr.IsASCII(s) {
		return strings.ToLower(s), nil
	}

	isOtherDigit := func(r rune) bool { return r > unicode.MaxASCII && unicode.IsDigit(r) }
	if strings.ContainsFunc(s, isOtherDigit) {
		return "", pystr.ErrOtherDigits
	}
	return "", pystr.CheckAssigned(s)
}

// parseFloat may give an infinity, as Python's float() does.
func parseFloat(s string) (float64, bool) {
	if !floatSyntax().MatchString(s) {
		return 0, false
	}
	if strings.HasSuffix(s, "nan") {
		return math.NaN(), true
	}

	f, err := strconv.ParseFloat(strings.ReplaceAll(s, "_", ""), 64)
	return f, err == nil || errors.Is(err, strconv.ErrRange)
}

// parseInt fails with strconv.ErrSyntax if s is not an integer in that base.
func parseInt(s string, base value.Value) (int64, error) {
	radix, _ := base.(value.Int)
	prefix, ok := basePrefixes[radix]
	if !ok {
		return 0, limit.Unsupported("a base other than 2, 8, 10 or 16", "")
	}

	// A zero takes the place of the prefix, since an underscore may follow either.
	unsigned := strings.TrimLeft(s, "+-")
	sign := s[:len(s)-len(unsigned)]
	if digits, found := strings.CutPrefix(unsigned, prefix); found && prefix != "" && digits != "" {
		s = sign + "0" + digits
	}
	if strings.Contains(s, "_") && separatedDigits().MatchString(s) {
		s = strings.ReplaceAll(s, "_", "")
	}

	// ParseInt reports an overflow before it has seen a bad digit further on.
	validDigits := "0123456789abcdef"[:radix]
	if strings.Trim(s[len(sign):], validDigits) != "" {
		return 0, strconv.ErrSyntax
	}

	n, err := strconv.ParseInt(s, int(radix), 64)
	if errors.Is(err, strconv.ErrRange) {
		return 0, pyvalue.ErrIntRange
	}
	return n, err
}
