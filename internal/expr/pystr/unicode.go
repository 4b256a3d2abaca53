// Package pystr is Python's str: its classes of characters, its cases, its escapes and its ways to split.
// Where Python's answer depends on its version of Unicode, a function fails rather than guess.
package pystr

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/text"
)

// ErrOtherDigits refuses the digits of other scripts, which Python reads as numbers.
var ErrOtherDigits = limit.Unsupported("a digit other than 0 to 9", "")

// IsASCII tells whether s holds nothing but ASCII.
func IsASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// IsASCIILetter is true of a to z and A to Z.
func IsASCIILetter(c byte) bool { return ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') }

// IsSpaceRune is true of white space, which in Python includes the four ASCII separators.
func IsSpaceRune(r rune) bool { return unicode.IsSpace(r) || (0x1c <= r && r <= 0x1f) }

// IsAlnumRune is true of letters and numbers.
func IsAlnumRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func isLowerRune(r rune) bool { return unicode.IsLower(r) || unicode.Is(unicode.Other_Lowercase, r) }

func isUpperRune(r rune) bool { return unicode.IsUpper(r) || unicode.Is(unicode.Other_Uppercase, r) }

func isCased(r rune) bool { return isLowerRune(r) || isUpperRune(r) || unicode.IsTitle(r) }

// CheckAssigned refuses characters that Go's tables lack, since Python's may be newer.
func CheckAssigned(s string) error {
	for _, r := range s {
		if r >= utf8.RuneSelf && !isAssigned(r) {
			return fmt.Errorf("the properties of the character %s depend on the version of unicode",
				text.Quote(string(r)))
		}
	}
	return nil
}

func isAssigned(r rune) bool {
	const reclassified = 0x1171e // by Unicode 16
	if r == reclassified {
		return false
	}
	return unicode.IsGraphic(r) || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Z)
}

// IsAlpha is str.isalpha.
func IsAlpha(s string) (bool, error) { return consistsOf(s, unicode.IsLetter) }

// IsAlnum is str.isalnum.
func IsAlnum(s string) (bool, error) { return consistsOf(s, IsAlnumRune) }

// IsDigit is str.isdigit.
func IsDigit(s string) (bool, error) {
	// Python counts some of these, such as ², and Go's tables do not say which.
	isOtherNumber := func(r rune) bool { return unicode.Is(unicode.No, r) }
	if !IsASCII(s) && strings.ContainsFunc(s, isOtherNumber) {
		return false, ErrOtherDigits
	}
	return consistsOf(s, unicode.IsDigit)
}

// IsLower is str.islower.
func IsLower(s string) (bool, error) { return allInCase(s, isLowerRune) }

// IsUpper is str.isupper.
func IsUpper(s string) (bool, error) { return allInCase(s, isUpperRune) }

// consistsOf tells whether s is not empty and has only characters of the class.
func consistsOf(s string, class func(rune) bool) (bool, error) {
	return s != "" && strings.TrimLeftFunc(s, class) == "", CheckAssigned(s)
}

// allInCase tells whether s has letters with case, and all of them in this one.
func allInCase(s string, inCase func(rune) bool) (bool, error) {
	inOtherCase := func(r rune) bool { return isCased(r) && !inCase(r) }
	return strings.ContainsFunc(s, inCase) && !strings.ContainsFunc(s, inOtherCase), CheckAssigned(s)
}
