package groups

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Style is a value of group_spelling. All but the first keep the names that another plugin gave.
type Style string

// The styles. The zero Style is Standard.
const (
	Standard    Style = "standard"
	Verbatim    Style = "verbatim"    // a tag is its group's name, as in community.general and scaleway.scaleway
	Stephrobert Style = "stephrobert" // the scw_ groups of stephrobert.scaleway
)

// Styles returns the values of group_spelling.
func Styles() []Style { return []Style{Standard, Verbatim, Stephrobert} }

// Signs that neither Ansible nor a shell evaluates.
const (
	unsanitizedSigns = "-=.: "
	verbatimSigns    = unsanitizedSigns + "/@+,%^"
)

// Sanitize makes a name that Ansible takes without a warning. Unless fully is set, it keeps accents,
// a leading digit and the commonest signs.
func Sanitize(name string, fully bool) string {
	if !fully {
		return keepSigns(name, unsanitizedSigns)
	}

	name = withoutLatinAccents(name)
	first, _ := utf8.DecodeRuneInString(name)
	if unicode.IsDigit(first) {
		name = "_" + name
	}
	return keepSigns(name, "")
}

// IsSafe tells whether some config could give a group this name.
func IsSafe(name string) bool {
	return name != "" && name == verbatim(name)
}

func verbatim(name string) string {
	// Ansible reads group_vars/NAME, so a name must not lead to another folder, or to another group's file.
	leavesFolder := func(segment string) bool { return segment == "" || isDotPath(segment) }
	if slices.ContainsFunc(strings.Split(name, "/"), leavesFolder) {
		return keepSigns(name, unsanitizedSigns)
	}
	return keepSigns(name, verbatimSigns)
}

// keepSigns replaces by _ all but letters, digits and these signs.
func keepSigns(name, signs string) string {
	if isDotPath(name) {
		signs = "" // Ansible would load all of group_vars/., or of its parent, for that group
	}

	return strings.Map(func(r rune) rune {
		if isLetterOrDigit(r) || strings.ContainsRune(signs, r) {
			return r
		}
		return '_'
	}, norm.NFC.String(name))
}

func isDotPath(name string) bool { return name == "." || name == ".." }

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// withoutLatinAccents leaves other scripts alone: there a mark often makes another letter.
func withoutLatinAccents(name string) string {
	afterLatin := false

	return strings.Map(func(r rune) rune {
		isMark := unicode.Is(unicode.Mn, r)
		if isMark && afterLatin {
			return -1
		}
		if !isMark {
			afterLatin = unicode.Is(unicode.Latin, r)
		}
		return r
	}, norm.NFD.String(name))
}

var (
	nonASCII   = regexp.MustCompile(`[^[:ascii:]]`)
	asciiWords = regexp.MustCompile(`[[:alnum:]]+`)
)

// collapseSigns spells a value as stephrobert.scaleway does: its ASCII words joined by one _.
func collapseSigns(value string) string {
	ascii := nonASCII.ReplaceAllString(norm.NFKD.String(value), "")
	joined := strings.Join(asciiWords.FindAllString(ascii, -1), "_")

	switch {
	case joined == "":
		return "inconnu" // its name for a value with no word
	case unicode.IsDigit(rune(joined[0])):
		return "_" + joined
	}
	return joined
}
