package packaging

import (
	"fmt"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/config"
)

const fragmentFile = `class ModuleDocFragment:
    DOCUMENTATION = %s
`

// addDocFragments adds the parts of the plugins' pages that come from the config's keys and from the catalog.
func (c contents) addDocFragments() error {
	keys := keyPages(config.Keys())
	keys["plugin"] = optionPage{
		Description: []string{"Hands the file to this plugin."},
		Type:        "str",
		Required:    true,
		Choices:     []string{config.CollectionPlugin},
	}

	fragments := map[string]documentation{
		"config": {Options: keys},
	}
	for name, fragment := range fragments {
		page, err := yaml.Marshal(fragment)
		if err != nil {
			return err
		}
		c["plugins/doc_fragments/"+name+".py"] = fmt.Appendf(nil, fragmentFile, pythonText(string(page)))
	}
	return nil
}

func keyPages(keys []config.KeyDoc) map[string]optionPage {
	pages := map[string]optionPage{}
	for _, key := range keys {
		page := optionPage{
			Description: []string{key.Help + "."},
			Type:        key.Type,
			Elements:    key.Elements,
			Choices:     key.Choices,
			Default:     rawYAML(key.Default),
			Suboptions:  keyPages(key.Subkeys),
		}
		if key.Credential {
			page.Description = append(page.Description, "It may be a C(!vault) value, or hold any lookup.")
		}
		pages[key.Name] = page
	}
	return pages
}

func credentialKeys() []string {
	var names []string
	for _, key := range config.Keys() {
		if key.Credential {
			names = append(names, key.Name)
		}
	}
	return names
}
