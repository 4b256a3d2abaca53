package packaging

import (
	"slices"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/day2"
	"scw-inventory/internal/value"
)

type documentation struct {
	Module      string                `yaml:"module"`
	Summary     string                `yaml:"short_description"`
	Description []string              `yaml:"description"`
	Author      string                `yaml:"author"`
	Options     map[string]optionPage `yaml:"options"`
}

type optionPage struct {
	Description []string              `yaml:"description"`
	Type        string                `yaml:"type"`
	Elements    string                `yaml:"elements,omitempty"`
	Required    bool                  `yaml:"required,omitempty"`
	Default     *yaml.Node            `yaml:"default,omitempty"`
	Choices     []string              `yaml:"choices,omitempty"`
	Aliases     []string              `yaml:"aliases,omitempty"`
	Suboptions  map[string]optionPage `yaml:"suboptions,omitempty"`
}

type returnPage struct {
	Description string `yaml:"description"`
	Type        string `yaml:"type"`
	Returned    string `yaml:"returned"`
}

// modulePage is what ansible-doc shows for the module.
func modulePage(module day2.Description) ([]byte, error) {
	returns := map[string]returnPage{}
	for _, key := range module.Returns {
		returns[key.Name] = returnPage{Description: key.Help, Type: key.Type, Returned: key.Returned}
	}
	const closing = "It runs on the controller, and supports check mode."
	return yaml.Marshal(map[string]any{
		"DOCUMENTATION": documentation{
			Module:      module.Name,
			Summary:     module.Summary,
			Description: slices.Concat([]string{module.Summary + "."}, module.Notes, []string{closing}),
			Author:      "scw-inventory",
			Options:     optionPages(module.Options),
		},
		"EXAMPLES": module.Example,
		"RETURN":   returns,
	})
}

func optionPages(options []day2.OptionDescription) map[string]optionPage {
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
			var document yaml.Node
			if yaml.Unmarshal([]byte(value.JSON(option.Default)), &document) == nil {
				page.Default = document.Content[0]
			}
		}
		pages[option.Name] = page
	}
	return pages
}
