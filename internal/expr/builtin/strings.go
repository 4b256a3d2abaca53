package builtin

import (
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/expr/pyvalue"
	"scw-inventory/internal/value"
)

// A stringFunc is an applyFunc whose input is text.
type stringFunc func(r *Run, s string, args arguments) (value.Value, error)

// A stringReader makes text of a value. A filter prints any value, and a method needs a string.
type stringReader func(value.Value) (string, error)

// onText gives apply any input, printed.
func onText(apply stringFunc) applyFunc { return readingWith(pyvalue.Str, apply) }

// onString gives apply an input that must be a string.
func onString(apply stringFunc) applyFunc { return readingWith(pyvalue.NeedString, apply) }

func readingWith(read stringReader, apply stringFunc) applyFunc {
	return func(r *Run, input value.Value, args arguments) (value.Value, error) {
		s, err := read(input)
		if err != nil {
			return nil, err
		}
		return apply(r, s, args)
	}
}

func toString(_ *Run, s string, _ arguments) (value.Value, error) { return value.String(s), nil }

func converter(convert func(string) (string, error)) stringFunc {
	return func(_ *Run, s string, _ arguments) (value.Value, error) {
		converted, err := convert(s)
		return value.String(converted), err
	}
}

func stringTest(test func(string) (bool, error)) stringFunc {
	return func(_ *Run, s string, _ arguments) (value.Value, error) {
		holds, err := test(s)
		return value.Bool(holds), err
	}
}

// jinjaTitle is the title filter, for which a word starts after a space, a hyphen or an opening bracket.
func jinjaTitle(s string) (string, error) {
	separates := func(r rune) bool { return pystr.IsSpaceRune(r) || strings.ContainsRune("-({[<", r) }

	var out strings.Builder
	for s != "" {
		_, firstSize := utf8.DecodeRuneInString(s)
		end := strings.IndexFunc(s, separates)
		if end < 0 {
			end = len(s)
		}
		end = max(end, firstSize) // a separator is a word of its own

		head, err := pystr.Upper(s[:firstSize])
		if err != nil {
			return "", err
		}
		tail, err := pystr.Lower(s[firstSize:end])
		if err != nil {
			return "", err
		}
		out.WriteString(head)
		out.WriteString(tail)
		s = s[end:]
	}
	return out.String(), nil
}

func stripBoth(r *Run, s string, args arguments) (value.Value, error) {
	return strip(r, s, args.at(0), strings.TrimFunc)
}

func stripLeft(r *Run, s string, args arguments) (value.Value, error) {
	return strip(r, s, args.at(0), strings.TrimLeftFunc)
}

func stripRight(r *Run, s string, args arguments) (value.Value, error) {
	return strip(r, s, args.at(0), strings.TrimRightFunc)
}

func strip(r *Run, s string, chars value.Value, trim func(string, func(rune) bool) string) (value.Value, error) {
	if pyvalue.Absent(chars) {
		return value.String(trim(s, pystr.IsSpaceRune)), nil
	}

	unwanted, err := pyvalue.NeedString(chars)
	if err != nil {
		return nil, err
	}
	if err := r.Meter.Spend(len(s), len(unwanted)/limit.ItemCost); err != nil {
		return nil, err
	}
	return value.String(trim(s, func(c rune) bool { return strings.ContainsRune(unwanted, c) })), nil
}

func affixRemover(trim func(s, affix string) string) stringFunc {
	return func(_ *Run, s string, args arguments) (value.Value, error) {
		affix, err := pyvalue.NeedString(args.at(0))
		return value.String(trim(s, affix)), err
	}
}

func affixTest(has func(s, affix string) bool) stringFunc {
	return func(_ *Run, s string, args arguments) (value.Value, error) {
		choices, isTuple := args.at(0).(pyvalue.Tuple)
		if !isTuple {
			choices = pyvalue.Tuple{args.at(0)}
		}

		for _, choice := range choices {
			affix, ok := choice.(value.String)
			if !ok {
				return nil, pyvalue.WrongKind("a string or a tuple of strings", choice)
			}
			if has(s, string(affix)) {
				return value.Bool(true), nil
			}
		}
		return value.Bool(false), nil
	}
}

func finder(find func(s, part string) int) stringFunc {
	return func(_ *Run, s string, args arguments) (value.Value, error) {
		part, err := pyvalue.NeedString(args.at(0))
		return value.Int(find(s, part)), err
	}
}

func replaceFilter(r *Run, s string, args arguments) (value.Value, error) {
	// The filter takes none for no limit, and the method does not.
	count := args.at(2)
	if pyvalue.Absent(count) {
		count = nil
	}
	return replace(r, s, pyvalue.Str, args.at(0), args.at(1), count)
}

func replaceMethod(r *Run, s string, args arguments) (value.Value, error) {
	return replace(r, s, pyvalue.NeedString, args.at(0), args.at(1), args.at(2))
}

func replace(r *Run, s string, read stringReader, old, replacement, count value.Value) (value.Value, error) {
	from, err := read(old)
	if err != nil {
		return nil, err
	}
	to, err := read(replacement)
	if err != nil {
		return nil, err
	}
	most, err := pyvalue.NeedCount(count, -1)
	if err != nil {
		return nil, err
	}

	replaced, err := pystr.Replace(&r.Meter, s, from, to, most)
	return value.String(replaced), err
}

func zeroFill(r *Run, s string, args arguments) (value.Value, error) {
	width, err := pyvalue.NeedCount(args.at(0), 0)
	if err != nil {
		return nil, err
	}

	filled, err := pystr.ZFill(&r.Meter, s, width)
	return value.String(filled), err
}

func joinFilter(r *Run, input value.Value, args arguments) (value.Value, error) {
	separator, err := pyvalue.Str(args.or(0, value.String("")))
	if err != nil {
		return nil, err
	}
	items, err := r.items(input)
	if err != nil {
		return nil, err
	}
	items, err = attributeOfEach(r, items, args.at(1))
	if err != nil {
		return nil, err
	}
	return join(r, items, pyvalue.Str, separator)
}

func joinMethod(r *Run, separator string, args arguments) (value.Value, error) {
	items, err := r.items(args.at(0))
	if err != nil {
		return nil, err
	}
	return join(r, items, pyvalue.NeedString, separator)
}

func join(r *Run, items []value.Value, read stringReader, separator string) (value.Value, error) {
	if err := r.Meter.Spend(len(items), len(separator)); err != nil {
		return nil, err
	}

	texts := make([]string, len(items))
	for i, item := range items {
		s, err := read(item)
		if err != nil {
			return nil, err
		}
		texts[i] = s
	}
	return value.String(strings.Join(texts, separator)), nil
}

func splitter(split func(meter *limit.Meter, s string, separator *string, cuts int) ([]string, error)) stringFunc {
	return func(r *Run, s string, args arguments) (value.Value, error) {
		cuts, err := pyvalue.NeedCount(args.at(1), -1)
		if err != nil {
			return nil, err
		}

		var separator *string
		if !pyvalue.Absent(args.at(0)) {
			given, err := pyvalue.NeedString(args.at(0))
			if err != nil {
				return nil, err
			}
			separator = &given
		}

		parts, err := split(&r.Meter, s, separator, cuts)
		return value.Strings(parts), err
	}
}

func partitioner(partition func(s, separator string) ([]string, error)) stringFunc {
	return func(_ *Run, s string, args arguments) (value.Value, error) {
		separator, err := pyvalue.NeedString(args.at(0))
		if err != nil {
			return nil, err
		}

		parts, err := partition(s, separator)
		return pyvalue.Tuple(value.Strings(parts)), err
	}
}
