package expr

import (
	"errors"
	"slices"
	"strings"

	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

func formatFilter(r *run, in value.Value, args arguments) (value.Value, error) {
	format, err := str(in)
	if err != nil {
		return nil, err
	}
	if len(args.call.keywords) > 0 {
		return r.percent(format, args.keywords())
	}
	return r.percent(format, tuple(args.further()))
}

func checkFormatFilter(c *call) error {
	if len(c.keywords) > 0 && len(c.args) > len(c.keywords) {
		return errors.New("give the values either by position or by name, not both")
	}
	if slices.Contains(c.keywords, "value") || slices.Contains(c.keywords, "instance") {
		return errors.New(`ansible keeps the keywords "value" and "instance" for itself; use another name`)
	}
	return nil
}

// percent is Python's format % operand.
func (r *run) percent(format string, operand value.Value) (value.Value, error) {
	pending, ok := operand.(tuple)
	if !ok {
		pending = tuple{operand}
	}
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(format, "%")
		out.WriteString(before)
		if !found {
			break
		}
		if format, found = strings.CutPrefix(rest, "%"); found {
			out.WriteByte('%')
			continue
		}
		if keyed, ok := strings.CutPrefix(rest, "("); ok {
			var key string
			key, rest, _ = strings.Cut(keyed, ")")
			entries, _ := operand.(value.Map)
			v, ok := entries.Get(key)
			if !ok || strings.Contains(key, "(") {
				return nil, noValueNamed(key)
			}
			r.left -= len(entries)
			pending = tuple{v}
		}
		if len(pending) == 0 {
			return nil, errFewValues
		}
		printed, after, err := r.percentField(rest, pending[0])
		if err != nil {
			return nil, err
		}
		out.WriteString(printed)
		format, pending = after, pending[1:]
	}
	// Python takes a list or a map for a source of named values, which need not all be used.
	if len(pending) > 0 && !is[value.List](operand) && !is[value.Map](operand) {
		return nil, errors.New("the format has fewer fields than there are values")
	}
	return value.String(out.String()), nil
}

// percentField prints v by the flags, width, precision and verb that s starts with.
func (r *run) percentField(s string, v value.Value) (printed, rest string, err error) {
	rest = strings.TrimLeft(s, "-+ 0")
	flags := s[:len(s)-len(rest)]
	digits, rest := leadingDigits(rest)
	f := field{fill: " ", width: smallNumber(digits), precision: -1}
	if after, ok := strings.CutPrefix(rest, "."); ok {
		digits, rest = leadingDigits(after)
		f.precision = smallNumber(digits)
	}
	if rest == "" || !strings.ContainsAny(rest[:1], "srdifexXo") {
		return "", "", unsupported("the format "+text.Quote("%"+s), "; write %% for a percent sign")
	}
	f.verb = rest[0]
	if strings.Contains(flags, "-") {
		f.align = '<'
	} else if strings.Contains(flags, "0") && f.verb != 's' && f.verb != 'r' {
		f.fill, f.align = "0", '='
	}
	if strings.Contains(flags, "+") {
		f.plus = "+"
	} else if strings.Contains(flags, " ") {
		f.plus = " "
	}
	if number, ok := v.(value.Float); ok && (f.verb == 'd' || f.verb == 'i') {
		whole, err := truncate(float64(number))
		if err != nil {
			return "", "", err
		}
		v = value.Int(whole)
	}
	printed, err = r.render(f, v)
	return printed, rest[1:], err
}
