package pyformat

import (
	"errors"
	"strings"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Percent is format % operand.
func Percent(meter *limit.Meter, format string, operand value.Value) (string, error) {
	pending, ok := operand.(pyvalue.Tuple)
	if !ok {
		pending = pyvalue.Tuple{operand}
	}

	var out strings.Builder
	for {
		before, rest, found := strings.Cut(format, "%")
		out.WriteString(before)
		if !found {
			break
		}
		if strings.HasPrefix(rest, "%") {
			out.WriteByte('%')
			format = rest[1:]
			continue
		}

		if strings.HasPrefix(rest, "(") {
			key, afterKey, _ := strings.Cut(rest[1:], ")")
			named, err := valueNamed(meter, operand, key)
			if err != nil {
				return "", err
			}
			pending = pyvalue.Tuple{named}
			rest = afterKey
		}
		if len(pending) == 0 {
			return "", errTooFewValues
		}

		printed, after, err := printConversion(meter, rest, pending[0])
		if err != nil {
			return "", err
		}
		out.WriteString(printed)
		format = after
		pending = pending[1:]
	}

	// Python takes a list or a map for a source of named values, which need not all be used.
	if len(pending) > 0 && !pyvalue.Is[value.List](operand) && !pyvalue.Is[value.Map](operand) {
		return "", errors.New("the format has fewer fields than there are values")
	}
	return out.String(), nil
}

func valueNamed(meter *limit.Meter, operand value.Value, key string) (value.Value, error) {
	entries, _ := operand.(value.Map)
	v, ok := entries.Get(key)
	if !ok || strings.Contains(key, "(") {
		return nil, noValueNamed(key)
	}
	return v, meter.Spend(len(entries), 1)
}

// printConversion prints v by the conversion that s starts with.
func printConversion(meter *limit.Meter, s string, v value.Value) (printed, rest string, err error) {
	f, rest, err := readConversion(s)
	if err != nil {
		return "", "", err
	}

	if number, ok := v.(value.Float); ok && (f.verb == 'd' || f.verb == 'i') {
		whole, err := pyvalue.Truncate(float64(number))
		if err != nil {
			return "", "", err
		}
		v = value.Int(whole)
	}

	printed, err = f.render(meter, v)
	return printed, rest, err
}

// readConversion reads the flags, the width, the precision and the verb that s starts with.
func readConversion(s string) (f field, rest string, err error) {
	rest = strings.TrimLeft(s, "-+ 0")
	flags := s[:len(s)-len(rest)]

	digits, rest := pystr.LeadingDigits(rest)
	f = field{fill: " ", width: pystr.SmallNumber(digits), precision: noPrecision}
	if strings.HasPrefix(rest, ".") {
		digits, rest = pystr.LeadingDigits(rest[1:])
		f.precision = pystr.SmallNumber(digits)
	}

	if rest == "" || !strings.ContainsAny(rest[:1], "srdifexXo") {
		return field{}, "", limit.Unsupported("the format "+text.Quote("%"+s), "; write %% for a percent sign")
	}
	f.verb = rest[0]

	switch {
	case strings.Contains(flags, "-"):
		f.align = '<'
	case strings.Contains(flags, "0") && f.verb != 's' && f.verb != 'r':
		f.fill = "0"
		f.align = '='
	}
	switch {
	case strings.Contains(flags, "+"):
		f.plus = "+"
	case strings.Contains(flags, " "):
		f.plus = " "
	}
	return f, rest[1:], nil
}
