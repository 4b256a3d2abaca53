package expr

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/value"
)

var errEmptySeparator = errors.New("the separator is empty")

type stringFunc func(r *run, s string, args arguments) (value.Value, error)

// onText gives apply any input, printed.
func onText(apply stringFunc) applyFunc { return readingWith(str, apply) }

// onString gives apply an input that must be a string.
func onString(apply stringFunc) applyFunc { return readingWith(needString, apply) }

func readingWith(read func(value.Value) (string, error), apply stringFunc) applyFunc {
	return func(r *run, in value.Value, args arguments) (value.Value, error) {
		s, err := read(in)
		if err != nil {
			return nil, err
		}
		return apply(r, s, args)
	}
}

func unchanged(_ *run, s string, _ arguments) (value.Value, error) { return value.String(s), nil }

func mapped(change func(string) (string, error)) stringFunc {
	return func(_ *run, s string, _ arguments) (value.Value, error) {
		s, err := change(s)
		return value.String(s), err
	}
}

func checked(test func(string) (bool, error)) stringFunc {
	return func(_ *run, s string, _ arguments) (value.Value, error) {
		result, err := test(s)
		return value.Bool(result), err
	}
}

func strip(left, right bool) stringFunc {
	return func(r *run, s string, args arguments) (value.Value, error) {
		unwanted := isSpace
		if !absent(args.at[0]) {
			chars, err := needString(args.at[0])
			if err != nil {
				return nil, err
			}
			if err := r.spend(len(s), len(chars)/itemCost); err != nil {
				return nil, err
			}
			unwanted = func(c rune) bool { return strings.ContainsRune(chars, c) }
		}
		if left {
			s = strings.TrimLeftFunc(s, unwanted)
		}
		if right {
			s = strings.TrimRightFunc(s, unwanted)
		}
		return value.String(s), nil
	}
}

func remove(trim func(s, affix string) string) stringFunc {
	return func(_ *run, s string, args arguments) (value.Value, error) {
		affix, err := needString(args.at[0])
		return value.String(trim(s, affix)), err
	}
}

func hasAffix(has func(s, affix string) bool) stringFunc {
	return func(_ *run, s string, args arguments) (value.Value, error) {
		choices, ok := args.at[0].(tuple)
		if !ok {
			choices = args.at
		}
		for _, choice := range choices {
			affix, ok := choice.(value.String)
			if !ok {
				return nil, wrongKind("a string or a tuple of strings", choice)
			}
			if has(s, string(affix)) {
				return value.Bool(true), nil
			}
		}
		return value.Bool(false), nil
	}
}

func locate(search func(s, part string) int) stringFunc {
	return func(_ *run, s string, args arguments) (value.Value, error) {
		part, err := needString(args.at[0])
		offset := search(s, part)
		if offset > 0 {
			offset = utf8.RuneCountInString(s[:offset])
		}
		return value.Int(offset), err
	}
}

func replaceFilter(r *run, s string, args arguments) (value.Value, error) {
	count := args.at[2]
	if absent(count) {
		count = nil
	}
	return r.replace(s, str, args.at[0], args.at[1], count)
}

func replaceMethod(r *run, s string, args arguments) (value.Value, error) {
	return r.replace(s, needString, args.at[0], args.at[1], args.at[2])
}

func (r *run) replace(s string, read func(value.Value) (string, error), old, replacement, limit value.Value) (value.Value, error) {
	from, err := read(old)
	if err != nil {
		return nil, err
	}
	to, err := read(replacement)
	if err != nil {
		return nil, err
	}
	count, err := needCount(limit, -1)
	if err != nil {
		return nil, err
	}
	if found := strings.Count(s, from); count < 0 || count > found {
		count = found
	}
	if err := r.spend(count, len(to)); err != nil {
		return nil, err
	}
	return value.String(strings.Replace(s, from, to, count)), nil
}

func zeroFill(r *run, s string, args arguments) (value.Value, error) {
	width, err := needCount(args.at[0], 0)
	if err != nil {
		return nil, err
	}
	if err := r.spend(width, 1); err != nil {
		return nil, err
	}
	zeros := strings.Repeat("0", max(width-utf8.RuneCountInString(s), 0))
	if strings.HasPrefix(s, "-") || strings.HasPrefix(s, "+") {
		return value.String(s[:1] + zeros + s[1:]), nil
	}
	return value.String(zeros + s), nil
}

func joinFilter(r *run, in value.Value, args arguments) (value.Value, error) {
	separator, err := str(given(args.at[0], value.String("")))
	if err != nil {
		return nil, err
	}
	items, err := r.items(in)
	if err != nil {
		return nil, err
	}
	if items, err = r.pluck(items, args.at[1]); err != nil {
		return nil, err
	}
	return r.join(items, str, separator)
}

func joinMethod(r *run, separator string, args arguments) (value.Value, error) {
	items, err := r.items(args.at[0])
	if err != nil {
		return nil, err
	}
	return r.join(items, needString, separator)
}

func (r *run) join(items []value.Value, read func(value.Value) (string, error), separator string) (value.Value, error) {
	if err := r.spend(len(items), len(separator)); err != nil {
		return nil, err
	}
	texts := make([]string, len(items))
	for i, item := range items {
		var err error
		if texts[i], err = read(item); err != nil {
			return nil, err
		}
	}
	return value.String(strings.Join(texts, separator)), nil
}

func split(r *run, s string, args arguments) (value.Value, error) {
	parts, err := r.split(s, args.at[0], args.at[1])
	return value.Strings(parts), err
}

// splitFromEnd splits the mirror image, since a separator may overlap itself.
func splitFromEnd(r *run, s string, args arguments) (value.Value, error) {
	separator := args.at[0]
	if sep, ok := separator.(value.String); ok {
		separator = value.String(mirror(string(sep)))
	}
	parts, err := r.split(mirror(s), separator, args.at[1])
	slices.Reverse(parts)
	for i, part := range parts {
		parts[i] = mirror(part)
	}
	return value.Strings(parts), err
}

func mirror(s string) string {
	chars := []rune(s)
	slices.Reverse(chars)
	return string(chars)
}

func (r *run) split(s string, separator, limit value.Value) ([]string, error) {
	cuts, err := needCount(limit, -1)
	if err != nil {
		return nil, err
	}
	if absent(separator) {
		return r.splitOnSpace(s, cuts)
	}
	sep, err := needString(separator)
	if err != nil {
		return nil, err
	}
	if sep == "" {
		return nil, errEmptySeparator
	}
	if found := strings.Count(s, sep); cuts < 0 || cuts > found {
		cuts = found
	}
	if err := r.spend(cuts, itemCost); err != nil {
		return nil, err
	}
	return strings.SplitN(s, sep, cuts+1), nil
}

func (r *run) splitOnSpace(s string, cuts int) ([]string, error) {
	var parts []string
	for {
		if s = strings.TrimLeftFunc(s, isSpace); s == "" {
			return parts, nil
		}
		end := strings.IndexFunc(s, isSpace)
		if end < 0 || len(parts) == cuts {
			return append(parts, s), nil
		}
		if err := r.spend(1, itemCost); err != nil {
			return nil, err
		}
		parts, s = append(parts, s[:end]), s[end:]
	}
}

func partition(fromEnd bool) stringFunc {
	return func(_ *run, s string, args arguments) (value.Value, error) {
		sep, err := needString(args.at[0])
		if err != nil {
			return nil, err
		}
		if sep == "" {
			return nil, errEmptySeparator
		}
		offset, parts := strings.Index(s, sep), []string{s, "", ""}
		if fromEnd {
			offset, parts = strings.LastIndex(s, sep), []string{"", "", s}
		}
		if offset >= 0 {
			parts = []string{s[:offset], sep, s[offset+len(sep):]}
		}
		return tuple(value.Strings(parts)), nil
	}
}
