// Package groups names groups, and puts a host in those that its facts give it.
package groups

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"scw-inventory/internal/models"
)

// Group is a group, as one source spelled it.
type Group struct {
	Name     string
	Spelling string // before it was made safe; two spellings of one name collide
	Source   string // the axis or the rule
}

// Namer makes groups, each only once however many hosts it has.
type Namer struct {
	sanitize bool
	made     map[[3]string]*Group
}

// NewNamer makes a Namer that follows sanitize_group_names.
func NewNamer(sanitize bool) *Namer { return &Namer{sanitize, map[[3]string]*Group{}} }

// Group returns the group called prefix and then word.
func (n *Namer) Group(source, prefix, word string) *Group {
	key := [3]string{source, prefix, word}
	if n.made[key] == nil {
		group := &Group{Name: Sanitize(prefix+word, n.sanitize), Source: source}
		// env=prod and env:prod are one label, so one spelling.
		if label, ok := models.ParseLabel(word); ok {
			word = label.Key + "=" + label.Value
		}
		group.Spelling = norm.NFC.String(prefix + word)
		n.made[key] = group
	}
	return n.made[key]
}

// Sanitize makes a name that Ansible takes without a warning. Unless fully is set, it only removes
// what could be a template, and keeps what other plugins keep.
func Sanitize(name string, fully bool) string {
	kept := "-=.: "
	if name == "." || name == ".." { // Ansible would load all of group_vars/., or of its parent, for that group
		kept = ""
	}
	if fully {
		kept, name = "", withoutLatinAccents(name)
		if first, _ := utf8.DecodeRuneInString(name); unicode.IsDigit(first) {
			name = "_" + name
		}
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(kept, r) {
			return r
		}
		return '_'
	}, norm.NFC.String(name))
}

// withoutLatinAccents leaves other scripts alone: there a mark often makes another letter.
func withoutLatinAccents(name string) string {
	onLatin := false
	return strings.Map(func(r rune) rune {
		if !unicode.Is(unicode.Mn, r) {
			onLatin = unicode.Is(unicode.Latin, r)
		} else if onLatin {
			return -1
		}
		return r
	}, norm.NFD.String(name))
}
