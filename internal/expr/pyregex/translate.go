package pyregex

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"scw-inventory/internal/expr/limit"
	"scw-inventory/internal/expr/pystr"
	"scw-inventory/internal/text"
)

var (
	leadingFlags = regexp.MustCompile(`^\(\?([ims]+)\)`)
	groupOpening = regexp.MustCompile(`^\?(?:([is]*):|P<([A-Za-z_]\w*)>)`)
	countedRange = regexp.MustCompile(`^(\d*)(,?)(\d*)\}`)
)

// features are the parts of a pattern that Go gets right only on some texts.
type features struct {
	dollar      bool // a $ that Python also matches before a final line break
	boundary    bool // \b or \B
	ignoresCase bool
	classes     int // \d, \s, \w and their opposites
}

// A translator rewrites a Python pattern piece by piece, so that no syntax of Go's own gets through.
type translator struct {
	rest       string
	out        strings.Builder
	features   features
	multiline  bool
	repeatable bool // whether a quantifier may come next
	oddCase    bool // whether the pattern names a character that foldsOddly
	groupNames []string
}

func translate(source Source) (string, features, error) {
	if len(source.Text) > limit.Source {
		return "", features{}, fmt.Errorf("there are more than %d bytes", limit.Source)
	}

	t := &translator{rest: source.Text}
	t.flags(source)
	for t.rest != "" {
		if err := t.piece(); err != nil {
			return "", features{}, err
		}
	}

	if t.features.ignoresCase && t.oddCase {
		return "", features{}, limit.Unsupported("ignoring the case of letters that have no simple pair", "")
	}
	return t.out.String(), t.features, nil
}

// flags joins those at the start of the pattern with those given beside it.
func (t *translator) flags(source Source) {
	flags := ""
	if found := leadingFlags.FindStringSubmatch(t.rest); found != nil {
		flags = found[1]
		t.rest = t.rest[len(found[0]):]
	}
	if source.IgnoreCase {
		flags += "i"
	}
	if source.Multiline {
		flags += "m"
	}

	t.features.ignoresCase = strings.Contains(flags, "i")
	t.multiline = strings.Contains(flags, "m")
	if flags != "" {
		t.out.WriteString("(?" + flags + ")")
	}
}

func (t *translator) take() rune {
	r, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	return r
}

func (t *translator) at(prefix string) bool { return strings.HasPrefix(t.rest, prefix) }

// accept takes prefix if it comes next.
func (t *translator) accept(prefix string) bool {
	rest, found := strings.CutPrefix(t.rest, prefix)
	t.rest = rest
	return found
}

// writeAtom writes something that a quantifier may follow.
func (t *translator) writeAtom(atom string) {
	t.out.WriteString(atom)
	t.repeatable = true
}

// writeOperator writes something that no quantifier may follow.
func (t *translator) writeOperator(operator string) {
	t.out.WriteString(operator)
	t.repeatable = false
}

func (t *translator) piece() error {
	r := t.take()
	switch r {
	case '\\':
		return t.escape()
	case '[':
		return t.set()
	case '(':
		return t.group()
	case '*', '+', '?':
		return t.quantifier(string(r))
	case '{':
		return t.brace()
	case '$':
		t.features.dollar = !t.multiline
		t.writeOperator("$")
	case '^', '|':
		t.writeOperator(string(r))
	case '.', ')':
		t.writeAtom(string(r))
	default:
		t.writeAtom(t.character(r))
	}
	return nil
}

// brace reads a count such as {2,5}. Any other brace stands for itself.
func (t *translator) brace() error {
	found := countedRange.FindStringSubmatch(t.rest)
	if found == nil || found[0] == "}" {
		t.writeAtom(t.character('{'))
		return nil
	}
	t.rest = t.rest[len(found[0]):]

	least, comma, most := found[1], found[2], found[3]
	counts := strconv.Itoa(pystr.SmallNumber(least)) + comma
	if most != "" {
		counts += strconv.Itoa(pystr.SmallNumber(most))
	}
	return t.quantifier("{" + counts + "}")
}

func (t *translator) quantifier(quantifier string) error {
	if !t.repeatable {
		return fmt.Errorf("%s has nothing to repeat; put a backslash before it to match it literally", quantifier)
	}
	if t.at("+") {
		return limit.Unsupported("a possessive quantifier", "")
	}

	if t.accept("?") {
		quantifier += "?"
	}
	t.writeOperator(quantifier)
	return nil
}

func (t *translator) group() error {
	switch {
	case !t.at("?"):
		t.writeOperator("(")
		return nil
	case t.at("?<="), t.at("?<!"):
		return limit.Unsupported("a look-behind", "; capture what you need in a group")
	case t.at("?="), t.at("?!"):
		return limit.Unsupported("a look-ahead", "; capture what you need in a group")
	case t.at("?P="):
		return errBackReference
	}

	found := groupOpening.FindStringSubmatch(t.rest)
	if found == nil {
		return limit.Unsupported("the group "+text.Quote("("+t.rest), "")
	}
	opening, flags, name := found[0], found[1], found[2]
	if name != "" && slices.Contains(t.groupNames, name) {
		return fmt.Errorf("two groups are named %s", text.Quote(name))
	}

	t.groupNames = append(t.groupNames, name)
	if strings.Contains(flags, "i") {
		t.features.ignoresCase = true
	}
	t.rest = t.rest[len(opening):]
	t.writeOperator("(" + opening)
	return nil
}
