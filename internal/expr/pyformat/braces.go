package pyformat

import (
	"errors"
	"regexp"
	"strings"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Braces is str.format.
func Braces(meter *limit.Meter, format string, positional []value.Value, named value.Map) (string, error) {
	values := fieldValues{positional: positional, named: named}
	var out strings.Builder
	for {
		i := strings.IndexAny(format, "{}")
		if i < 0 {
			return out.String() + format, nil
		}
		out.WriteString(format[:i])

		brace, rest := format[i:i+1], format[i+1:]
		if strings.HasPrefix(rest, brace) {
			out.WriteString(brace)
			format = rest[1:]
			continue
		}

		inside, after, closed := strings.Cut(rest, "}")
		if brace == "}" || !closed || strings.Contains(inside, "{") {
			return "", limit.Unsupported("a single or nested brace in a format",
				"; double a brace that is meant literally")
		}
		printed, err := values.print(meter, inside)
		if err != nil {
			return "", err
		}
		out.WriteString(printed)
		format = after
	}
}

// fieldValues hands the arguments of str.format to its fields.
type fieldValues struct {
	positional []value.Value
	named      value.Map
	automatic  int // how many {} were seen
	numbered   bool
}

// print renders what stands between a pair of braces.
func (f *fieldValues) print(meter *limit.Meter, inside string) (string, error) {
	name, spec, _ := strings.Cut(inside, ":")
	v, err := f.take(name)
	if err != nil {
		return "", err
	}

	field, ok := readSpec(spec, pyvalue.Is[value.String](v))
	if !ok {
		return "", limit.Unsupported("the format "+text.Quote("{:"+spec+"}")+" for "+pyvalue.KindOf(v), "")
	}
	return field.render(meter, v)
}

func (f *fieldValues) take(name string) (value.Value, error) {
	digits, rest := pystr.LeadingDigits(name)
	if rest != "" {
		return f.takeNamed(name)
	}

	position := pystr.SmallNumber(digits)
	if name == "" {
		position = f.automatic
		f.automatic++
	} else {
		f.numbered = true
	}

	if f.numbered && f.automatic > 0 {
		return nil, errors.New("number all the fields of a format, or none")
	}
	if position >= len(f.positional) {
		return nil, errTooFewValues
	}
	return f.positional[position], nil
}

func (f *fieldValues) takeNamed(name string) (value.Value, error) {
	if strings.ContainsAny(name, ".[!") {
		return nil, limit.Unsupported("the field "+text.Quote("{"+name+"}"), "; pass the value itself")
	}

	v, ok := f.named.Get(name)
	if !ok {
		return nil, noValueNamed(name)
	}
	return v, nil
}

var formatSpec = regexp.MustCompile(`^(?:(.)?([<>^]))?([-+ ])?(0)?(\d*)(?:\.(\d+))?([sdfexXob])?$`)

// readSpec reads what follows the colon of a field. It gives false for what is not supported.
func readSpec(spec string, ofString bool) (field, bool) {
	f := field{fill: " ", precision: noPrecision, verb: 's'}
	if spec == "" {
		return f, true
	}

	parts := formatSpec.FindStringSubmatch(spec)
	if parts == nil {
		return field{}, false
	}
	fill, align, sign, zero := parts[1], parts[2], parts[3], parts[4]
	width, precision, verb := parts[5], parts[6], parts[7]

	switch {
	case ofString && sign == "" && (verb == "" || verb == "s"):
		f.align = '<'
	case verb == "f" || verb == "e":
		f.verb = verb[0]
	case ofString || verb == "s" || precision != "":
		return field{}, false
	case verb == "":
		f.verb = 'd'
	default:
		f.verb = verb[0]
	}

	if zero != "" {
		f.fill = zero
		if f.verb != 's' {
			f.align = '='
		}
	}
	if fill != "" {
		f.fill = fill
	}
	if align != "" {
		f.align = align[0]
	}
	if precision != "" {
		f.precision = pystr.SmallNumber(precision)
	}
	f.plus = strings.TrimPrefix(sign, "-")
	f.width = pystr.SmallNumber(width)
	return f, true
}
