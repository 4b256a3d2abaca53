// Package hostname chooses a host's inventory name.
package hostname

import (
	"fmt"
	"strings"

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

	for i, source := range sources {
		choice.Tried = sources[:i+1]

		var err error
		switch {
		case source.Template != nil:
			outcome := budget.Apply(source.Template, variables())
			if outcome.Err == nil {
				choice.Given, outcome.Err = fromValue(outcome.Value)
			}
			choice.Outcomes = append(choice.Outcomes, outcome)
		case source.Tag != "":
			choice.Given, err = fromTag(host, source.Tag)
		default:
			choice.Given = fromField(host, source.Field)
		}
		if err != nil {
			return choice, err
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

	switch len(values) {
	case 0:
		return "", nil
	case 1:
		return values[0], nil
	}
	return "", fmt.Errorf("its tags give %s two values, %s and %s; remove one",
		text.Quote(key), text.Quote(values[0]), text.Quote(values[1]))
}

func fromValue(result value.Value) (string, error) {
	switch result.(type) {
	case value.String, value.Int:
		return expr.Text(result), nil
	case value.Null:
		return "", nil
	}
	return "", fmt.Errorf("a name must be a string, not a %s", result.Kind())
}
