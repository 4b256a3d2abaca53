package expr

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

var (
	errFewValues = errors.New("the format has more fields than there are values")
	formatSpec   = regexp.MustCompile(`^(?:(.)?([<>^]))?([-+ ])?(0)?(\d*)(?:\.(\d+))?([sdfexXob])?$`)
)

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
	if rest == "" || !strings.Contains("srdifexXo", rest[:1]) {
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
		whole, err := truncate(math.Trunc(float64(number)))
		if err != nil {
			return "", "", err
		}
		v = value.Int(whole)
	}
	printed, err = r.render(f, v)
	return printed, rest[1:], err
}

func noValueNamed(name string) error {
	return fmt.Errorf("the format needs a value named %s", text.Quote(name))
}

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
