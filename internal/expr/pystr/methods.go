package pystr

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/expr/limit"
)

var errEmptySeparator = errors.New("the separator is empty")

// Reverse is s[::-1].
func Reverse(s string) string {
	chars := []rune(s)
	slices.Reverse(chars)
	return string(chars)
}

// Find is str.find: the position of part in characters, or -1.
func Find(s, part string) int { return inCharacters(s, strings.Index(s, part)) }

// RFind is str.rfind.
func RFind(s, part string) int { return inCharacters(s, strings.LastIndex(s, part)) }

func inCharacters(s string, offset int) int {
	if offset < 0 {
		return -1
	}
	return utf8.RuneCountInString(s[:offset])
}

// Replace is str.replace. A negative count replaces every occurrence.
func Replace(meter *limit.Meter, s, old, replacement string, count int) (string, error) {
	count = occurrences(s, old, count)
	if err := meter.Spend(count, len(replacement)); err != nil {
		return "", err
	}
	return strings.Replace(s, old, replacement, count), nil
}

// occurrences counts part in s, up to most unless that is negative.
func occurrences(s, part string, most int) int {
	found := strings.Count(s, part)
	if most < 0 {
		return found
	}
	return min(found, most)
}

// ZFill is str.zfill.
func ZFill(meter *limit.Meter, s string, width int) (string, error) {
	if err := meter.Spend(width, 1); err != nil {
		return "", err
	}

	zeros := strings.Repeat("0", max(width-utf8.RuneCountInString(s), 0))
	if strings.HasPrefix(s, "-") || strings.HasPrefix(s, "+") {
		return s[:1] + zeros + s[1:], nil
	}
	return zeros + s, nil
}

// Split is str.split. A nil separator stands for any white space, and negative cuts for no limit.
func Split(meter *limit.Meter, s string, separator *string, cuts int) ([]string, error) {
	if separator == nil {
		return splitOnSpace(meter, s, cuts)
	}
	if *separator == "" {
		return nil, errEmptySeparator
	}

	cuts = occurrences(s, *separator, cuts)
	if err := meter.SpendOnItems(cuts); err != nil {
		return nil, err
	}
	return strings.SplitN(s, *separator, cuts+1), nil
}

// RSplit is str.rsplit. It splits the mirror image, since a separator may overlap itself.
func RSplit(meter *limit.Meter, s string, separator *string, cuts int) ([]string, error) {
	if separator != nil {
		separator = new(Reverse(*separator))
	}
	parts, err := Split(meter, Reverse(s), separator, cuts)
	if err != nil {
		return nil, err
	}

	slices.Reverse(parts)
	for i, part := range parts {
		parts[i] = Reverse(part)
	}
	return parts, nil
}

func splitOnSpace(meter *limit.Meter, s string, cuts int) ([]string, error) {
	var parts []string
	for {
		s = strings.TrimLeftFunc(s, IsSpaceRune)
		if s == "" {
			return parts, nil
		}

		end := strings.IndexFunc(s, IsSpaceRune)
		if end < 0 || len(parts) == cuts {
			return append(parts, s), nil
		}
		if err := meter.SpendOnItems(1); err != nil {
			return nil, err
		}
		parts = append(parts, s[:end])
		s = s[end:]
	}
}

// Partition is str.partition.
func Partition(s, separator string) ([]string, error) {
	if separator == "" {
		return nil, errEmptySeparator
	}

	before, after, found := strings.Cut(s, separator)
	if !found {
		return []string{s, "", ""}, nil
	}
	return []string{before, separator, after}, nil
}

// RPartition is str.rpartition.
func RPartition(s, separator string) ([]string, error) {
	if separator == "" {
		return nil, errEmptySeparator
	}

	offset := strings.LastIndex(s, separator)
	if offset < 0 {
		return []string{"", "", s}, nil
	}
	return []string{s[:offset], separator, s[offset+len(separator):]}, nil
}
