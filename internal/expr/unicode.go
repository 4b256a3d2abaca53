package expr

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"scw-inventory/internal/text"
)

var errOtherDigits = unsupported("a digit other than 0 to 9", "")

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Python counts the four ASCII separators as white space.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r >= 0x1c && r <= 0x1f }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
func isLower(r rune) bool        { return unicode.IsLower(r) || unicode.Is(unicode.Other_Lowercase, r) }
func isUpper(r rune) bool        { return unicode.IsUpper(r) || unicode.Is(unicode.Other_Uppercase, r) }
func isCased(r rune) bool        { return isLower(r) || isUpper(r) || unicode.IsTitle(r) }

// checkAssigned refuses characters that Go's tables lack, since Python's may be newer.
func checkAssigned(s string) error {
	const reclassified = 0x1171e // by Unicode 16
	for _, r := range s {
		if r == reclassified || r >= utf8.RuneSelf && !unicode.IsGraphic(r) && !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Z) {
			return fmt.Errorf("the properties of the character %s depend on the version of unicode", text.Quote(string(r)))
		}
	}
	return nil
}

// irregularCase covers the letters whose upper case is several letters, or is newer than Go's tables.
func irregularCase(r rune) bool {
	return strings.ContainsRune("ŉǰΐΰևƛɤ", r) || r >= 0x1e96 && r <= 0x1e9a || r >= 0x1f50 && r <= 0x1ffc || r >= 0xfb00 && r <= 0xfb17
}

// recase maps each character to the case that pick gives for its position.
func recase(s string, pick func(chars []rune, i int) int) (string, error) {
	if err := checkAssigned(s); err != nil {
		return "", err
	}
	var out strings.Builder
	out.Grow(len(s))
	chars := []rune(s)
	for i, r := range chars {
		switch to := pick(chars, i); {
		case to == unicode.LowerCase && r == 'İ':
			out.WriteString("i\u0307")
		case to == unicode.LowerCase && r == 'Σ' && endsWord(chars, i):
			out.WriteRune('ς')
		case to == unicode.UpperCase && r == 'ß':
			out.WriteString("SS")
		case to == unicode.TitleCase && r == 'ß':
			out.WriteString("Ss")
		case to != unicode.LowerCase && r >= utf8.RuneSelf && irregularCase(r):
			return "", unsupported("the upper case of "+text.Quote(string(r)), "")
		default:
			out.WriteRune(unicode.To(to, r))
		}
	}
	return out.String(), nil
}

// endsWord is Unicode's condition for a final sigma.
func endsWord(chars []rune, i int) bool {
	counts := func(r rune) bool {
		return !unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Lm, unicode.Sk) &&
			!strings.ContainsRune("'.:\u00b7\u0387\u055f\u05f4\u2018\u2019\u2024\u2027\ufe13\ufe52\ufe55\uff07\uff0e\uff1a", r)
	}
	if next := slices.IndexFunc(chars[i+1:], counts); next >= 0 && isCased(chars[i+1+next]) {
		return false
	}
	for _, r := range slices.Backward(chars[:i]) {
		if counts(r) {
			return isCased(r)
		}
	}
	return false
}

func lower(s string) (string, error) {
	if isASCII(s) {
		return strings.ToLower(s), nil
	}
	return recase(s, func([]rune, int) int { return unicode.LowerCase })
}

func upper(s string) (string, error) {
	if isASCII(s) {
		return strings.ToUpper(s), nil
	}
	return recase(s, func([]rune, int) int { return unicode.UpperCase })
}

func capitalize(s string) (string, error) {
	return recase(s, func(_ []rune, i int) int {
		if i == 0 {
			return unicode.TitleCase
		}
		return unicode.LowerCase
	})
}

// pythonTitle is the method, for which a word starts after anything that has no case.
func pythonTitle(s string) (string, error) {
	return recase(s, func(chars []rune, i int) int {
		if i == 0 || !isCased(chars[i-1]) {
			return unicode.TitleCase
		}
		return unicode.LowerCase
	})
}

// jinjaTitle is the filter, for which a word starts after a space, a hyphen or an opening bracket.
func jinjaTitle(s string) (string, error) {
	separates := func(r rune) bool { return isSpace(r) || strings.ContainsRune("-({[<", r) }
	var out strings.Builder
	for s != "" {
		first, size := utf8.DecodeRuneInString(s)
		end := size
		if !separates(first) {
			end = len(s) - len(strings.TrimLeftFunc(s, func(r rune) bool { return !separates(r) }))
		}
		head, err := upper(s[:size])
		if err != nil {
			return "", err
		}
		tail, err := lower(s[size:end])
		if err != nil {
			return "", err
		}
		out.WriteString(head)
		out.WriteString(tail)
		s = s[end:]
	}
	return out.String(), nil
}

// consistsOf makes the test that a string is not empty and has only such characters.
func consistsOf(class func(rune) bool) func(string) (bool, error) {
	return func(s string) (bool, error) {
		return s != "" && strings.TrimLeftFunc(s, class) == "", checkAssigned(s)
	}
}

func isDigits(s string) (bool, error) {
	// Python counts some of these, such as ², and Go's tables do not say which.
	if !isASCII(s) && strings.ContainsFunc(s, func(r rune) bool { return unicode.Is(unicode.No, r) }) {
		return false, errOtherDigits
	}
	return s != "" && strings.TrimLeftFunc(s, unicode.IsDigit) == "", checkAssigned(s)
}

// allInCase makes the test that a string has letters with case, and all of them in this one.
func allInCase(inCase func(rune) bool) func(string) (bool, error) {
	return func(s string) (bool, error) {
		other := strings.ContainsFunc(s, func(r rune) bool { return isCased(r) && !inCase(r) })
		return !other && strings.ContainsFunc(s, inCase), checkAssigned(s)
	}
}
