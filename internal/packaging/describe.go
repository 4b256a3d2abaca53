package packaging

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/day2"
	"scw-inventory/internal/value"
)

// A Description is what a module's page says. Its texts may hold Ansible's markup, such as C(name).
type Description struct {
	Name    string
	Summary string   // one line, with no full stop
	Notes   []string // paragraphs
	Writes  bool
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
	for _, module := range catalog.Modules() {
		all = append(all, describe(module))
	}
	return all
}

func describe(module catalog.Module) Description {
	description := Description{
		Name:    module.Name,
		Summary: module.Summary,
		Notes:   slices.Concat(generalNotes(module), module.Notes, omissionNotes(module)),
		Writes:  module.Writes(),
		Returns: describeReturns(module),
		Example: example(module),
	}
	for _, option := range day2.OptionsOf(module) {
		_, isOwn := catalog.OptionNamed(module.Options, option.Name)
		description.Options = append(description.Options, describeOption(option, isOwn && module.Kind == catalog.Manage))
	}
	return description
}

// generalNotes says what the module has in common with those of its kind.
func generalNotes(module catalog.Module) []string {
	var notes []string
	switch module.Kind {
	case catalog.Info:
		notes = append(notes, "It never writes. A list holds every page.")
	case catalog.Manage:
		notes = append(notes,
			"It changes the fields that it is given, keeps the others, and writes only when one differs. "+
				"It neither creates nor deletes.",
			"When several hosts share the resource, use C(run_once), or one host's write may undo another's.")
	case catalog.Act:
		notes = append(notes, whenItActs(module),
			"An action is sent again only when the API says that it did not carry it out.")
	case catalog.Custom:
	}

	if module.Writes() && module.Resource.Product != "" {
		notes = append(notes, "Given no id and no name, it takes the id, the zone and the profile of the play's host.")
	}

	permissions := append([]string{module.Permission()}, module.AlsoNeeds...)
	return append(notes, "The key needs "+strings.Join(permissions, ", ")+".")
}

func whenItActs(module catalog.Module) string {
	var always []string
	for _, action := range module.Actions {
		showsEnd := action.State != "" || action.Shows != nil || len(module.Uses) > 0 || action.Removes
		if action.Restarts || !showsEnd {
			always = append(always, "C("+action.Name+")")
		}
	}

	const leftAlone = "A resource that is already where the action leads is left alone"
	switch len(always) {
	case 0:
		return leftAlone + "."
	case len(module.Actions):
		return "It acts each time that it runs."
	}
	return leftAlone + ", but " + strings.Join(always, " and ") + " acts each time."
}

func omissionNotes(module catalog.Module) []string {
	var notes []string
	for _, omitted := range module.Omits {
		notes = append(notes, fmt.Sprintf("Not sent: C(%s), since %s.", strings.Join(omitted.Names, "), C("), omitted.Why))
	}
	return notes
}

// describeOption describes an option. isField says that a Manage module writes the option to the API.
func describeOption(option catalog.Option, isField bool) OptionDescription {
	description := OptionDescription{
		Name:     option.Name,
		Aliases:  option.Aliases,
		Help:     []string{option.Help},
		Type:     day2.AnsibleType(option),
		Required: option.Required,
		Default:  option.Default,
		Choices:  option.Choices,
	}
	if option.List {
		description.Elements = description.Type
		description.Type = "list"
	}

	say := func(applies bool, sentence string) {
		if applies {
			description.Help = append(description.Help, sentence)
		}
	}
	say(option.Refers != nil, "It takes an id, or a map that has the key C(id).")
	say(isField && option.OneOf, "Setting it unsets its alternatives.")
	say(isField && option.Options != nil && !option.List, "The keys that are not given are kept.")
	say(isField && option.Type == catalog.StringMap, `The keys that are not given are kept, and C("") removes one.`)
	say(isField && day2.EmptySpelling(option) != "", "C("+day2.EmptySpelling(option)+") clears it.")

	for _, key := range option.Options {
		description.Suboptions = append(description.Suboptions, describeOption(key, isField && !option.List))
	}
	return description
}

func example(module catalog.Module) string {
	place := "zone: fr-par-1"
	if module.API.Regional {
		place = "region: fr-par"
	}

	var example strings.Builder
	fmt.Fprintf(&example, "- name: %s\n  scw.day2.%s:\n", module.Summary, module.Name)
	for _, line := range append([]string{place}, module.Example...) {
		fmt.Fprintf(&example, "    %s\n", line)
	}
	if !module.Writes() {
		example.WriteString("  register: found\n")
	}
	if module.Text != "" {
		example.WriteString("  no_log: true\n")
	}
	return example.String()
}
