// Package hostname chooses a host's inventory name.
package hostname

import (
	"fmt"
	"net/netip"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"scw-inventory/internal/expr"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Source is an entry of hostnames. One of its fields is set.
type Source struct {
	Field    string // one of Fields
	Tag      string
	Template *rule.Rule
}

// Fields returns the sources that are a plain word.
func Fields() []string {
	fields := []string{"name", "hostname", "id"}
	for _, family := range models.Families() {
		fields = append(fields, string(family))
	}
	return fields
}

func (s Source) String() string {
	switch {
	case s.Template != nil:
		return s.Template.Expr.String()
	case s.Tag != "":
		return "tag:" + s.Tag
	}
	return s.Field
}

// Choice is the name chosen, and where it came from.
type Choice struct {
	Name     string   // "" when no source has a value
	Given    string   // before it was made safe
	Tried    []Source // the last one gave the name, if there is one
	Outcomes []rule.Outcome
}

// Choose takes the first source that has a value. It fails when a tag gives two.
func Choose(host *models.Host, sources []Source, variables func() value.Map, budget *rule.Budget) (Choice, error) {
	var choice Choice
	var err error
	for i, source := range sources {
		choice.Tried = sources[:i+1]
		switch {
		case source.Template != nil:
			outcome := budget.Apply(source.Template, variables())
			choice.Given = fromOutcome(&outcome)
			choice.Outcomes = append(choice.Outcomes, outcome)
		case source.Tag != "":
			if choice.Given, err = fromTag(host, source.Tag); err != nil {
				return choice, err
			}
		default:
			choice.Given = fromField(host, source.Field)
		}
		if strings.TrimSpace(choice.Given) != "" {
			choice.Name = Sanitize(choice.Given)
			break
		}
	}
	return choice, nil
}

func fromField(host *models.Host, field string) string {
	switch field {
	case "name":
		return host.Name
	case "hostname":
		return host.Hostname
	case "id":
		return host.ID
	}
	for _, address := range host.Addresses {
		if string(address.Family()) == field {
			return address.Addr.String()
		}
	}
	return ""
}

func fromTag(host *models.Host, key string) (string, error) {
	values := host.LabelValues(key)
	if len(values) > 1 {
		return "", fmt.Errorf("its tags give %s two values, %s and %s; remove one", text.Quote(key), text.Quote(values[0]), text.Quote(values[1]))
	}
	return strings.Join(values, ""), nil
}

func fromOutcome(outcome *rule.Outcome) string {
	if outcome.Err != nil {
		return ""
	}
	switch result := outcome.Value.(type) {
	case value.String, value.Int:
		return expr.Text(result)
	case value.Null:
	default:
		outcome.Err = fmt.Errorf("a name must be a string, not a %s", result.Kind())
	}
	return ""
}

// Sanitize leaves nothing in a name that Ansible would read as a template or a pattern, or ssh as an option.
func Sanitize(name string) string {
	if address, err := netip.ParseAddr(name); err == nil && address.Zone() == "" {
		return name
	}
	inWord := false
	name = strings.Map(func(r rune) rune {
		// Many scripts write their vowels as marks on a letter.
		inWord = unicode.IsLetter(r) || (inWord && unicode.IsMark(r))
		if inWord || unicode.IsDigit(r) || r == '.' || r == '-' {
			return r
		}
		return '_'
	}, norm.NFC.String(name))
	if name == "." || name == ".." { // Ansible would load all of host_vars/., or of its parent, for that host
		return strings.Repeat("_", len(name))
	}
	if rest, isOption := strings.CutPrefix(name, "-"); isOption {
		return "_" + rest
	}
	return name
}
