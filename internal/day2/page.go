package day2

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/value"
)

type optionPage struct {
	Description []string              `yaml:"description"`
	Type        string                `yaml:"type"`
	Elements    string                `yaml:"elements,omitempty"`
	Required    bool                  `yaml:"required,omitempty"`
	Default     *yaml.Node            `yaml:"default,omitempty"`
	Choices     []string              `yaml:"choices,omitempty"`
	Suboptions  map[string]optionPage `yaml:"suboptions,omitempty"`
}

type returnPage struct {
	Description string `yaml:"description"`
	Type        string `yaml:"type"`
	Returned    string `yaml:"returned"`
}

// page is what ansible-doc shows for the module.
func (m module) page() ([]byte, error) {
	type documentation struct {
		Module      string                `yaml:"module"`
		Summary     string                `yaml:"short_description"`
		Description []string              `yaml:"description"`
		Author      string                `yaml:"author"`
		Options     map[string]optionPage `yaml:"options"`
	}
	r, options := m.resource, map[string]optionPage{}
	for _, o := range m.allOptions() {
		isField := m.method == r.method && slices.ContainsFunc(r.fields, func(field option) bool { return field.name == o.name })
		options[o.name] = o.page(isField)
	}
	const failed = "when a call failed"
	returns := map[string]returnPage{
		r.one:         {"The resource as the API last showed it, less its secret fields.", "dict", "for one resource"},
		"operation":   {"What was being done.", "str", failed},
		"status_code": {"The HTTP status, or 0 if no answer came.", "int", failed},
		"request_id":  {"The id that Scaleway's support asks for.", "str", failed},
		"api_type":    {"The API's name for the error.", "str", failed},
	}
	if m.method == "" {
		returns[r.many] = returnPage{"Every resource that passes the filters.", "list", "when no resource is named"}
	}
	description := slices.Concat([]string{m.summary + "."}, m.notes, []string{"It runs on the controller, and supports check mode."})
	return yaml.Marshal(struct {
		Documentation documentation         `yaml:"DOCUMENTATION"`
		Examples      string                `yaml:"EXAMPLES"`
		Return        map[string]returnPage `yaml:"RETURN"`
	}{documentation{m.name, m.summary, description, "scw-inventory", options}, m.example(), returns})
}

func (o option) page(isField bool) optionPage {
	page := optionPage{Description: []string{o.doc}, Type: o.kind.ansible, Required: o.required, Choices: o.choices}
	switch {
	case isField && o.kind.cleared != "":
		page.Description = append(page.Description, "C("+o.kind.cleared+") clears it.")
	case isField:
		page.Description = append(page.Description, "It cannot be cleared.")
	}
	if o.kind == list {
		page.Elements = word.ansible
	}
	if o.preset != nil {
		page.Default = &yaml.Node{Kind: yaml.ScalarNode, Value: strings.Trim(value.JSON(o.preset), `"`)}
	}
	if o.fields != nil {
		page.Description, page.Suboptions = append(page.Description, "The keys that are not given are kept."), map[string]optionPage{}
	}
	for _, field := range o.fields {
		page.Suboptions[field.name] = field.page(isField)
	}
	return page
}

func (m module) example() string {
	example := fmt.Sprintf("- name: %s\n  scw.day2.%s:\n    zone: fr-par-1\n", m.summary, m.name)
	line := func(name string) { example += fmt.Sprintf("    %s: \"{{ my_%[1]s }}\"\n", name) }
	if r := m.resource; r.parent != nil && r.item == "" {
		line(r.parent.stem + "_id")
	}
	if line(m.resource.stem + "_id"); m.method != "" {
		line(m.options[0].name)
	}
	return example
}
