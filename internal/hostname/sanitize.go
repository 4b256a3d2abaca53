package hostname

import (
	"net/netip"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Sanitize leaves nothing in a name that Ansible would read as a template or a pattern, or ssh as an option.
func Sanitize(name string) string {
	address, err := netip.ParseAddr(name)
	if err == nil && address.Zone() == "" {
		return name
	}

	name = replaceSigns(norm.NFC.String(name))

	// Ansible would load all of host_vars/., or of its parent, for a host of that name.
	if name == "." || name == ".." {
		return strings.Repeat("_", len(name))
	}
	if rest, isOption := strings.CutPrefix(name, "-"); isOption {
		return "_" + rest
	}
	return name
}

func replaceSigns(name string) string {
	inWord := false

	return strings.Map(func(r rune) rune {
		// Many scripts write their vowels as marks on a letter.
		inWord = unicode.IsLetter(r) || (inWord && unicode.IsMark(r))
		if inWord || unicode.IsDigit(r) || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, name)
}
