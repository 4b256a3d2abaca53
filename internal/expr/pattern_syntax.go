package expr

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/text"
)

// Each Unicode class is hundreds of ranges to compile.
const mostClasses = 64

var (
	leadingFlags = regexp.MustCompile(`^\(\?([ims]+)\)`)
	groupOpening = regexp.MustCompile(`^\?(?:([is]*):|P<([A-Za-z_]\w*)>)`)
	countedRange = regexp.MustCompile(`^(\d*)(,?)(\d*)\}`)
)

// traits are the features of a pattern that Go gets right only on some subjects.
type traits struct {
	dollar, boundary, folds bool
	classes                 int
}

// A translator rewrites a Python pattern piece by piece, so that no syntax of Go's own gets through.
type translator struct {
	traits
	rest       string
	out        strings.Builder
	multiline  bool
	repeatable bool // whether a quantifier may come next
	oddCase    bool // whether the pattern names a character that foldsOddly
	names      []string
}

func translate(key patternKey) (string, traits, error) {
	if len(key.source) > longestSource {
		return "", traits{}, fmt.Errorf("there are more than %d bytes", longestSource)
	}
	t := &translator{rest: key.source}
	flags := ""
	if found := leadingFlags.FindStringSubmatch(t.rest); found != nil {
		flags, t.rest = found[1], t.rest[len(found[0]):]
	}
	if key.ignoreCase {
		flags += "i"
	}
	if key.multiline {
		flags += "m"
	}
	t.folds, t.multiline = strings.Contains(flags, "i"), strings.Contains(flags, "m")
	if flags != "" {
		t.out.WriteString("(?" + flags + ")")
	}
	for t.rest != "" {
		if err := t.piece(); err != nil {
			return "", traits{}, err
		}
	}
	if t.folds && t.oddCase {
		return "", traits{}, unsupported("ignoring the case of letters that have no simple pair", "")
	}
	return t.out.String(), t.traits, nil
}

func (t *translator) take() rune {
	r, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	return r
}

func (t *translator) skip(prefix string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, prefix)
	return found
}

func (t *translator) emit(piece string, repeatable bool) {
	t.out.WriteString(piece)
	t.repeatable = repeatable
}

func (t *translator) piece() error {
	switch r := t.take(); r {
	case '\\':
		return t.escape()
	case '[':
		return t.set()
	case '(':
		return t.group()
	case '*', '+', '?':
		return t.quantifier(string(r))
	case '{':
		found := countedRange.FindStringSubmatch(t.rest)
		if found == nil || found[0] == "}" {
			t.emit(t.span(r, r), true)
			return nil
		}
		t.rest = t.rest[len(found[0]):]
		counts := fmt.Sprint(smallNumber(found[1])) + found[2]
		if found[3] != "" {
			counts += fmt.Sprint(smallNumber(found[3]))
		}
		return t.quantifier("{" + counts + "}")
	case '^', '$', '|':
		t.dollar = t.dollar || r == '$' && !t.multiline
		t.emit(string(r), false)
	case '.', ')':
		t.emit(string(r), true)
	default:
		t.emit(t.span(r, r), true)
	}
	return nil
}

func (t *translator) quantifier(quantifier string) error {
	if !t.repeatable {
		return fmt.Errorf("%s has nothing to repeat; put a backslash before it to match it literally", quantifier)
	}
	if t.skip("+") {
		return unsupported("a possessive quantifier", "")
	}
	if t.skip("?") {
		quantifier += "?"
	}
	t.emit(quantifier, false)
	return nil
}

func (t *translator) group() error {
	found := groupOpening.FindStringSubmatch(t.rest)
	switch {
	case !strings.HasPrefix(t.rest, "?"):
		t.emit("(", false)
		return nil
	case t.skip("?<="), t.skip("?<!"):
		return unsupported("a look-behind", "; capture what you need in a group")
	case t.skip("?="), t.skip("?!"):
		return unsupported("a look-ahead", "; capture what you need in a group")
	case t.skip("?P="):
		return unsupported("a back-reference", "")
	case found == nil:
		return unsupported("the group "+text.Quote("("+t.rest), "")
	case found[2] != "" && slices.Contains(t.names, found[2]):
		return fmt.Errorf("two groups are named %s", text.Quote(found[2]))
	}
	t.names = append(t.names, found[2])
	t.folds = t.folds || strings.Contains(found[1], "i")
	t.rest = t.rest[len(found[0]):]
	t.emit("("+found[0], false)
	return nil
}

func (t *translator) escape() error {
	switch {
	case t.skip("A"):
		t.emit(`\A`, false)
	case t.skip("Z"):
		t.emit(`\z`, false)
	case strings.HasPrefix(t.rest, "b"), strings.HasPrefix(t.rest, "B"):
		t.boundary = true
		t.emit(`\`+string(t.take()), false)
	default:
		r, class, err := t.escaped()
		if err != nil {
			return err
		}
		if class == "" {
			class = t.span(r, r)
		}
		t.emit("["+class+"]", true)
	}
	return nil
}

// escaped reads what follows a backslash: one character, or the inside of a set.
func (t *translator) escaped() (r rune, class string, err error) {
	if t.rest == "" {
		return 0, "", errors.New("the last backslash escapes nothing")
	}
	size := 1
	switch c := t.rest[0]; {
	case strings.IndexByte("dDsSwW", c) >= 0:
		if t.classes++; t.classes > mostClasses {
			return 0, "", fmt.Errorf(`there are more than %d classes such as \w; repeat them with {n}`, mostClasses)
		}
		class, err = unicodeClass(c)
	case controlEscape(c) != 0:
		r = controlEscape(c)
	case c == 'x' || c == 'u' || c == 'U':
		r, size, err = hexEscape(t.rest)
	case c == '0':
		r, size = octalEscape(t.rest)
	case c >= '1' && c <= '9':
		err = unsupported("a back-reference", "")
	case isASCIILetter(c):
		err = unsupported(`the escape \`+string(c), "")
	default:
		r, size = utf8.DecodeRuneInString(t.rest)
	}
	t.rest = t.rest[size:]
	return r, class, err
}

func isASCIILetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

// unicodeClass spells out \d, \s, \w or an opposite, which in Go cover only ASCII.
func unicodeClass(letter byte) (string, error) {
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

func (t *translator) set() error {
	t.out.WriteByte('[')
	if t.skip("^") {
		t.out.WriteByte('^')
	}
	for first := true; first || !t.skip("]"); first = false {
		low, class, err := t.setMember()
		if err != nil {
			return err
		}
		high := low
		if !strings.HasPrefix(t.rest, "-]") && t.skip("-") {
			var highClass string
			if high, highClass, err = t.setMember(); err != nil {
				return err
			}
			if class != "" || highClass != "" || high < low {
				return errors.New("a range of characters is invalid; put a literal hyphen last in the set")
			}
		}
		if class == "" {
			class = t.span(low, high)
		}
		t.out.WriteString(class)
	}
	t.emit("]", true)
	return nil
}

func (t *translator) setMember() (r rune, class string, err error) {
	switch {
	case t.rest == "":
		return 0, "", errors.New("a [ is never closed")
	case t.skip(`\`):
		return t.escaped()
	}
	return t.take(), "", nil
}

// span writes a character, or a range for use inside a set.
func (t *translator) span(low, high rune) string {
	if low == high {
		t.oddCase = t.oddCase || foldsOddly(low)
		return fmt.Sprintf(`\x{%x}`, low)
	}
	t.oddCase = t.oddCase || high >= 'İ'
	return fmt.Sprintf(`\x{%x}-\x{%x}`, low, high)
}
