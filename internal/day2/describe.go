package day2

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/value"
)

// A Description is what a module's page says. Its texts may hold Ansible's markup, such as C(name).
type Description struct {
	Name    string
	Summary string   // one line, with no full stop
	Notes   []string // paragraphs
	Options []OptionDescription
	Returns []ReturnDescription
	Example string // a list of tasks, in YAML
}

// An OptionDescription is one option on a page.
type OptionDescription struct {
	Name       string
	Aliases    []string
	Help       []string // paragraphs
	Type       string   // Ansible's name for it: str, int, float, bool, list, dict or raw
	Elements   string   // the type of a list's items
	Required   bool
	Default    value.Value // nil when it has none
	Choices    []string
	Suboptions []OptionDescription
}

// A ReturnDescription is one key of a module's result.
type ReturnDescription struct {
	Name     string
	Help     string
	Type     string
	Returned string // when it is there, such as "always"
}

// Describe returns every module, by name.
func Describe() []Description {
	var all []Description
	for _, m := range modules() {
		all = append(all, m.describe())
	}
	return all
}

func (m module) describe() Description {
	description := Description{
		Name:    m.name,
		Summary: m.summary,
		Notes:   m.notes,
		Returns: m.describeReturns(),
		Example: m.example(),
	}
	for _, o := range m.allOptions() {
		hasName := func(field option) bool { return field.name == o.name }
		isField := m.method == m.resource.method && slices.ContainsFunc(m.resource.fields, hasName)
		description.Options = append(description.Options, o.describe(isField))
	}
	return description
}

func (m module) describeReturns() []ReturnDescription {
	const failed = "when a call failed"
	returns := []ReturnDescription{
		{Name: m.resource.one, Type: "dict", Returned: "for one resource",
			Help: "The resource as the API last showed it, less its secret fields."},
		{Name: "operation", Type: "str", Returned: failed, Help: "What was being done."},
		{Name: "status_code", Type: "int", Returned: failed, Help: "The HTTP status, or 0 if no answer came."},
		{Name: "request_id", Type: "str", Returned: failed, Help: "The id that Scaleway's support asks for."},
		{Name: "api_type", Type: "str", Returned: failed, Help: "The API's name for the error."},
	}
	if m.method == "" {
		returns = append(returns, ReturnDescription{Name: m.resource.many, Type: "list",
			Returned: "when no resource is named", Help: "Every resource that passes the filters."})
	}
	return returns
}

func (o option) describe(isField bool) OptionDescription {
	description := OptionDescription{
		Name:     o.name,
		Help:     []string{o.doc},
		Type:     o.kind.ansible,
		Required: o.required,
		Default:  o.preset,
		Choices:  o.choices,
	}
	if o.kind == list {
		description.Elements = word.ansible
	}

	switch {
	case isField && o.kind.cleared != "":
		description.Help = append(description.Help, "C("+o.kind.cleared+") clears it.")
	case isField:
		description.Help = append(description.Help, "It cannot be cleared.")
	}

	if o.fields != nil {
		description.Help = append(description.Help, "The keys that are not given are kept.")
	}
	for _, field := range o.fields {
		description.Suboptions = append(description.Suboptions, field.describe(isField))
	}
	return description
}

func (m module) example() string {
	var names []string
	if r := m.resource; r.parent != nil && r.item == "" {
		names = append(names, r.parent.stem+"_id")
	}
	names = append(names, m.resource.stem+"_id")
	if m.method != "" {
		names = append(names, m.options[0].name)
	}

	var example strings.Builder
	fmt.Fprintf(&example, "- name: %s\n  scw.day2.%s:\n    zone: fr-par-1\n", m.summary, m.name)
	for _, name := range names {
		fmt.Fprintf(&example, "    %s: \"{{ my_%[1]s }}\"\n", name)
	}
	return example.String()
}
