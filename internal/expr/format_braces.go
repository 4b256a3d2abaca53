package expr

import (
	"errors"
	"regexp"
	"strings"

	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

var formatSpec = regexp.MustCompile(`^(?:(.)?([<>^]))?([-+ ])?(0)?(\d*)(?:\.(\d+))?([sdfexXob])?$`)

// formatMethod is Python's str.format.
func formatMethod(r *run, format string, args arguments) (value.Value, error) {
	values := fieldValues{positional: args.further(), named: args.keywords()}
	var out strings.Builder
	for {
		i := strings.IndexAny(format, "{}")
		if i < 0 {
			return value.String(out.String() + format), nil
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
			return nil, unsupported("a single or nested brace in a format", "; double a brace that is meant literally")
		}
		name, spec, _ := strings.Cut(inside, ":")
		v, err := values.take(name)
		if err != nil {
			return nil, err
		}
		printed, err := r.braceField(spec, v)
		if err != nil {
			return nil, err
		}
		out.WriteString(printed)
		format = after
	}
}

type fieldValues struct {
	positional []value.Value
	named      value.Map
	automatic  int // how many {} were seen
	numbered   bool
}

func (f *fieldValues) take(name string) (value.Value, error) {
	digits, rest := leadingDigits(name)
	if rest != "" {
		if strings.ContainsAny(name, ".[!") {
			return nil, unsupported("the field "+text.Quote("{"+name+"}"), "; pass the value itself")
		}
		if v, ok := f.named.Get(name); ok {
			return v, nil
		}
		return nil, noValueNamed(name)
	}
	i := smallNumber(digits)
	if name == "" {
		i = f.automatic
		f.automatic++
	} else {
		f.numbered = true
	}
	if f.numbered && f.automatic > 0 {
		return nil, errors.New("number all the fields of a format, or none")
	}
	if i >= len(f.positional) {
		return nil, errFewValues
	}
	return f.positional[i], nil
}

func (r *run) braceField(spec string, v value.Value) (string, error) {
	f := field{fill: " ", precision: -1, verb: 's'}
	if spec == "" {
		return r.render(f, v)
	}
	refused := func() (string, error) {
		return "", unsupported("the format "+text.Quote("{:"+spec+"}")+" for "+kindOf(v), "")
	}
	parts := formatSpec.FindStringSubmatch(spec)
	if parts == nil {
		return refused()
	}
	fill, align, sign, zero, width, precision, verb := parts[1], parts[2], parts[3], parts[4], parts[5], parts[6], parts[7]
	switch {
	case is[value.String](v) && sign == "" && (verb == "" || verb == "s"):
		f.align = '<'
	case verb == "f" || verb == "e":
		f.verb = verb[0]
	case verb != "s" && precision == "" && !is[value.String](v):
		f.verb = (verb + "d")[0]
	default:
		return refused()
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
		f.precision = smallNumber(precision)
	}
	f.plus, f.width = strings.TrimPrefix(sign, "-"), smallNumber(width)
	return r.render(f, v)
}
