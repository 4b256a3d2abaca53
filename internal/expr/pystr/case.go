package pystr

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/text"
)

// Lower is str.lower.
func Lower(s string) (string, error) {
	if IsASCII(s) {
		return strings.ToLower(s), nil
	}
	return changeCase(s, func([]rune, int) int { return unicode.LowerCase })
}

// Upper is str.upper.
func Upper(s string) (string, error) {
	if IsASCII(s) {
		return strings.ToUpper(s), nil
	}
	return changeCase(s, func([]rune, int) int { return unicode.UpperCase })
}

// Capitalize is str.capitalize.
func Capitalize(s string) (string, error) {
	return changeCase(s, func(_ []rune, i int) int {
		if i == 0 {
			return unicode.TitleCase
		}
		return unicode.LowerCase
	})
}

// Title is str.title, for which a word starts after anything that has no case.
func Title(s string) (string, error) {
	return changeCase(s, func(chars []rune, i int) int {
		if i == 0 || !isCased(chars[i-1]) {
			return unicode.TitleCase
		}
		return unicode.LowerCase
	})
}

// HasIrregularCase is true of the letters whose upper case is several letters, or is newer than Go's tables.
func HasIrregularCase(r rune) bool {
	switch {
	case 0x1e96 <= r && r <= 0x1e9a: // Latin letters with a mark
		return true
	case 0x1f50 <= r && r <= 0x1ffc: // polytonic Greek
		return true
	case 0xfb00 <= r && r <= 0xfb17: // ligatures
		return true
	}
	return strings.ContainsRune("\u0149\u01f0\u0390\u03b0\u0587\u019b\u0264", r)
}

// changeCase maps each character to the case that caseAt gives for its position.
func changeCase(s string, caseAt func(chars []rune, i int) int) (string, error) {
	if err := CheckAssigned(s); err != nil {
		return "", err
	}

	var out strings.Builder
	out.Grow(len(s))
	chars := []rune(s)
	for i, r := range chars {
		to := caseAt(chars, i)
		switch {
		case to == unicode.LowerCase && r == 'İ':
			out.WriteString("i\u0307")
		case to == unicode.LowerCase && r == 'Σ' && endsWord(chars, i):
			out.WriteRune('ς')
		case to == unicode.UpperCase && r == 'ß':
			out.WriteString("SS")
		case to == unicode.TitleCase && r == 'ß':
			out.WriteString("Ss")
		case to != unicode.LowerCase && r >= utf8.RuneSelf && HasIrregularCase(r):
			return "", limit.Unsupported("the upper case of "+text.Quote(string(r)), "")
		default:
			out.WriteRune(unicode.To(to, r))
		}
	}
	return out.String(), nil
}

// endsWord is Unicode's condition for a final sigma: a letter with case comes before, and none after.
func endsWord(chars []rune, i int) bool {
	for _, r := range chars[i+1:] {
		if isCaseIgnorable(r) {
			continue
		}
		if isCased(r) {
			return false
		}
		break
	}

	for _, r := range slices.Backward(chars[:i]) {
		if !isCaseIgnorable(r) {
			return isCased(r)
		}
	}
	return false
}

func isCaseIgnorable(r rune) bool {
	const insideWords = "'.:\u00b7\u0387\u055f\u05f4\u2018\u2019\u2024\u2027\ufe13\ufe52\ufe55\uff07\uff0e\uff1a"
	return unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf, unicode.Lm, unicode.Sk) ||
		strings.ContainsRune(insideWords, r)
}
