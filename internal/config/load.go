package config

import (
	"bytes"
	"slices"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/migrate"
)

// Load reads a config file, ours or another plugin's. Every error is an *Error.
func Load(path string, getenv func(string) string) (*Config, error) {
	source, err := readFile(path)
	if err != nil {
		return nil, err
	}
	return Parse(path, source, getenv)
}

// Parse reads a config's text. The path is for messages.
func Parse(path string, source []byte, getenv func(string) string) (*Config, error) {
	config, _, err := parse(path, source, getenv)
	return config, err
}

// Migrate returns another plugin's config as one of ours, and the config that it stands for.
func Migrate(path string, getenv func(string) string) ([]byte, *Config, error) {
	source, err := readFile(path)
	if err != nil {
		return nil, nil, err
	}
	config, translation, err := parse(path, source, getenv)
	if err != nil {
		return nil, nil, err
	}
	if translation == nil {
		return nil, nil, fileError(path, "there is nothing to migrate: its plugin key names none of %s", migrate.PluginList())
	}
	printed, err := translation.Print()
	return printed, config, err
}

func parse(path string, source []byte, getenv func(string) string) (*Config, *migrate.Translation, error) {
	root, err := parseDocument(path, source)
	if err != nil {
		return nil, nil, err
	}
	r := &reader{config: Default(), source: source, getenv: getenv, lines: map[string]int{}}
	r.config.Path = path
	if r.refuseTags(root); len(r.mistakes) > 0 {
		return nil, nil, &Error{path, r.mistakes}
	}
	translation := migrate.Translate(root, func(variable string) bool { return getenv(variable) != "" })
	if translation != nil {
		root = translation.Root
		for _, warning := range translation.Warnings {
			r.warn(warning.Line, warning.Text)
		}
	}
	section(r.config.keys()).read(r, "", root)
	r.crossCheck()
	if r.lines["plugin"] == 0 && bytes.HasPrefix(source, []byte("#!")) {
		r.warn(1, "add the line `plugin: scw-inventory`: without it, Ansible hides this program's errors and carries on with no hosts")
	}
	if len(r.mistakes) > 0 {
		return nil, nil, &Error{path, slices.Compact(r.mistakes)}
	}
	return r.config, translation, nil
}

const noVault = "Ansible's vault cannot be opened from here; put the secret key in SCW_SECRET_KEY or in Scaleway's config file"

// refuseTags finds YAML tags, which would otherwise be read past in silence.
func (r *reader) refuseTags(node *yaml.Node) {
	switch {
	case node.Tag == "!vault" || node.Tag == "!vault-encrypted":
		r.fail(node, "!vault: %s", noVault)
	case len(node.Tag) > 1 && node.Tag[1] != '!' && node.Tag != "!unsafe":
		r.fail(node, "a value starts with !, which YAML reads as a tag; put it in quotes (to leave machines out, use exclude)")
	}
	for _, child := range node.Content {
		r.refuseTags(child)
	}
}
