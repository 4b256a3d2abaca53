package packaging

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/value"
)

const author = "scw-inventory"

// documentation is a plugin's DOCUMENTATION, or a fragment of one.
type documentation struct {
	Module      string                   `yaml:"module,omitempty"`
	Summary     string                   `yaml:"short_description,omitempty"`
	Description []string                 `yaml:"description,omitempty"`
	Author      string                   `yaml:"author,omitempty"`
	Attributes  map[string]attributePage `yaml:"attributes,omitempty"`
	Options     map[string]optionPage    `yaml:"options"`
	Notes       []string                 `yaml:"notes,omitempty"`
}

type attributePage struct {
	Description string `yaml:"description"`
	Support     string `yaml:"support"`
	Details     string `yaml:"details,omitempty"`
}

type optionPage struct {
	Description []string              `yaml:"description"`
	Type        string                `yaml:"type"`
	Elements    string                `yaml:"elements,omitempty"`
	Required    bool                  `yaml:"required,omitempty"`
	Default     rawYAML               `yaml:"default,omitempty"`
	Choices     []string              `yaml:"choices,omitempty"`
	Aliases     []string              `yaml:"aliases,omitempty"`
	Suboptions  map[string]optionPage `yaml:"suboptions,omitempty"`
}

type returnPage struct {
	Description string `yaml:"description"`
	Type        string `yaml:"type"`
	Returned    string `yaml:"returned"`
}

// ansible-doc lists only the modules that have a .py file.
const moduleFile = `# This is only the page. The action plugin of the same name runs scw-day2.

DOCUMENTATION = %s

EXAMPLES = %s

RETURN = %s
`

// modulePage is what ansible-doc shows for the module.
func modulePage(module Description) ([]byte, error) {
	const closing = "The module runs on the controller."
	page, err := yaml.Marshal(documentation{
		Module:      module.Name,
		Summary:     module.Summary,
		Description: slices.Concat([]string{module.Summary + "."}, module.Notes, []string{closing}),
		Author:      author,
		Attributes:  attributePages(module),
		Options:     optionPages(module.Options),
	})
	if err != nil {
		return nil, err
	}

	keys := map[string]returnPage{}
	for _, key := range module.Returns {
		keys[key.Name] = returnPage{Description: key.Help, Type: key.Type, Returned: key.Returned}
	}
	returns, err := yaml.Marshal(keys)
	if err != nil {
		return nil, err
	}

	file := fmt.Sprintf(moduleFile, pythonText(string(page)), pythonText(module.Example), pythonText(string(returns)))
	return []byte(file), nil
}

func attributePages(module Description) map[string]attributePage {
	check := attributePage{Description: "With C(--check), says what would change, and writes nothing.", Support: "full"}
	diff := attributePage{Description: "With C(--diff), shows what changes.", Support: "full"}
	if !module.Writes {
		diff.Support = "N/A"
		diff.Details = "The module changes nothing."
	}
	return map[string]attributePage{"check_mode": check, "diff_mode": diff}
}

func optionPages(options []OptionDescription) map[string]optionPage {
	pages := map[string]optionPage{}
	for _, option := range options {
		page := optionPage{
			Description: option.Help,
			Type:        option.Type,
			Elements:    option.Elements,
			Required:    option.Required,
			Choices:     option.Choices,
			Aliases:     option.Aliases,
			Suboptions:  optionPages(option.Suboptions),
		}
		if option.Default != nil {
			page.Default = rawYAML(value.JSON(option.Default))
		}
		pages[option.Name] = page
	}
	return pages
}

// rawYAML is a value that is already written in YAML, or in JSON.
type rawYAML string

func (r rawYAML) MarshalYAML() (any, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(r), &document); err != nil {
		return nil, err
	}
	return document.Content[0], nil
}

var pythonEscapes = strings.NewReplacer(`\`, `\\`, `"""`, `\"\"\"`)

// pythonText is a string literal that holds these lines.
func pythonText(lines string) string {
	return `"""` + "\n" + pythonEscapes.Replace(strings.TrimRight(lines, "\n")) + "\n" + `"""`
}
