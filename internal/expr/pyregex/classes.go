package pyregex

import (
	"errors"
	"fmt"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pystr"
)

// Each Unicode class is hundreds of ranges to compile.
const maxClasses = 64

var errBackReference = limit.Unsupported("a back-reference", "")

// A member of a set is one character, or else a class, written as the inside of a set.
type member struct {
	char  rune
	class string
}

// escape translates what follows a backslash outside a set.
func (t *translator) escape() error {
	switch {
	case t.accept("A"):
		t.writeOperator(`\A`)
	case t.accept("Z"):
		t.writeOperator(`\z`)
	case t.at("b"), t.at("B"):
		t.features.boundary = true
		t.writeOperator(`\` + string(t.take()))
	default:
		escaped, err := t.escapedMember()
		if err != nil {
			return err
		}
		t.writeAtom("[" + t.spell(escaped) + "]")
	}
	return nil
}

// escapedMember reads what follows a backslash.
func (t *translator) escapedMember() (member, error) {
	if t.rest == "" {
		return member{}, errors.New("the last backslash escapes nothing")
	}

	var m member
	var err error
	size := 1
	c := t.rest[0]
	switch {
	case strings.IndexByte("dDsSwW", c) >= 0:
		m.class, err = t.unicodeClass(c)
	case pystr.ControlEscape(c) != 0:
		m.char = pystr.ControlEscape(c)
	case c == 'x' || c == 'u' || c == 'U':
		m.char, size, err = pystr.HexEscape(t.rest)
	case c == '0':
		m.char, size = pystr.OctalEscape(t.rest)
	case '1' <= c && c <= '9':
		err = errBackReference
	case pystr.IsASCIILetter(c):
		err = limit.Unsupported(`the escape \`+string(c), "")
	default:
		m.char, size = utf8.DecodeRuneInString(t.rest)
	}

	t.rest = t.rest[size:]
	return m, err
}

// unicodeClass spells out \d, \s, \w or an opposite, which in Go cover only ASCII.
func (t *translator) unicodeClass(letter byte) (string, error) {
	t.features.classes++
	if t.features.classes > maxClasses {
		return "", fmt.Errorf(`there are more than %d classes such as \w; repeat them with {n}`, maxClasses)
	}

	class := `\pL\pN_`
	switch letter {
	case 'd', 'D':
		class = `\p{Nd}`
	case 's', 'S':
		class = `\t-\r\x1c-\x1f\x85\pZ`
	}
	if letter >= 'a' {
		return class, nil
	}

	// A set cannot hold the opposite of a union, except as ranges.
	opposite, err := syntax.Parse("[^"+class+"]", syntax.Perl)
	if err != nil {
		return "", err
	}
	var ranges strings.Builder
	for ends := range slices.Chunk(opposite.Rune, 2) {
		fmt.Fprintf(&ranges, `\x{%x}-\x{%x}`, ends[0], ends[1])
	}
	return ranges.String(), nil
}

// set translates what follows a [. A ] that comes first is a member.
func (t *translator) set() error {
	t.out.WriteByte('[')
	if t.accept("^") {
		t.out.WriteByte('^')
	}

	for {
		item, err := t.setItem()
		if err != nil {
			return err
		}
		t.out.WriteString(item)

		if t.accept("]") {
			t.writeAtom("]")
			return nil
		}
	}
}

// setItem translates one member, or a range.
func (t *translator) setItem() (string, error) {
	low, err := t.setMember()
	if err != nil {
		return "", err
	}
	if !t.at("-") || t.at("-]") {
		return t.spell(low), nil
	}

	t.take()
	high, err := t.setMember()
	if err != nil {
		return "", err
	}
	if low.class != "" || high.class != "" || high.char < low.char {
		return "", errors.New("a range of characters is invalid; put a literal hyphen last in the set")
	}
	return t.characterRange(low.char, high.char), nil
}

func (t *translator) setMember() (member, error) {
	switch {
	case t.rest == "":
		return member{}, errors.New("a [ is never closed")
	case t.accept(`\`):
		return t.escapedMember()
	}
	return member{char: t.take()}, nil
}

func (t *translator) spell(m member) string {
	if m.class != "" {
		return m.class
	}
	return t.character(m.char)
}

func (t *translator) character(r rune) string {
	if foldsOddly(r) {
		t.oddCase = true
	}
	return fmt.Sprintf(`\x{%x}`, r)
}

func (t *translator) characterRange(low, high rune) string {
	if low == high {
		return t.character(low)
	}
	if high >= 'İ' {
		t.oddCase = true
	}
	return fmt.Sprintf(`\x{%x}-\x{%x}`, low, high)
}
