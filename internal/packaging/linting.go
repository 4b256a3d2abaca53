package packaging

import (
	"scw-inventory/internal/catalog"
	"scw-inventory/internal/day2"
)

// lintedOption is what plugins/plugin_utils/linting.py knows of an option.
type lintedOption struct {
	Aliases []string                `json:"aliases,omitempty"`
	Choices []string                `json:"choices,omitempty"`
	Unknown string                  `json:"unknown,omitempty"` // a choice that is taken, and not offered
	Options map[string]lintedOption `json:"options,omitempty"`
}

func (c contents) addLintedOptions() error {
	modules := map[string]map[string]lintedOption{}
	for _, module := range catalog.Modules() {
		modules[module.Name] = lintedOptions(day2.OptionsOf(module))
	}
	return c.addJSON("meta/options.json", modules)
}

func lintedOptions(options []catalog.Option) map[string]lintedOption {
	linted := map[string]lintedOption{}
	for _, option := range options {
		keys := lintedOptions(option.Options)
		for _, name := range option.ReadOnly {
			keys[name] = lintedOption{}
		}

		linted[option.Name] = lintedOption{
			Aliases: option.Aliases,
			Choices: option.Choices,
			Unknown: option.Unknown,
			Options: keys,
		}
	}
	return linted
}
