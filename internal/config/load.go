package config

import (
	"bytes"
	"slices"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/migrate"
)

// The two values of the plugin key that mean a config of our own.
const (
	ScriptPlugin     = migrate.OwnPlugin
	CollectionPlugin = "scw.day2.inventory"
)

// Load reads a config file, ours or another plugin's. With no path, the config is the default one.
// What is opened replaces what the file holds. Every error is an *Error.
func Load(path string, opened Opened, getenv func(string) string) (*Config, error) {
	source, err := sourceOf(path, opened)
	if err != nil {
		return nil, err
	}

	config, _, err := parse(path, source, opened, getenv)
	return config, err
}

func sourceOf(path string, opened Opened) ([]byte, error) {
	decrypted, given := opened.values[wholeFileKey]

	switch {
	case given && path == "":
		return nil, fileError(standardInput, "it holds a config's text; name that config's file too")
	case given:
		return bytes.TrimPrefix([]byte(decrypted), []byte("\ufeff")), nil
	case path == "":
		return nil, nil
	}
	return readFile(path)
}

// Parse reads a config's text. The path is for messages and relative paths.
func Parse(path string, source []byte, getenv func(string) string) (*Config, error) {
	config, _, err := parse(path, source, Opened{}, getenv)
	return config, err
}

// Migrate returns another plugin's config as one of ours, and the config that it stands for.
func Migrate(path string, getenv func(string) string) ([]byte, *Config, error) {
	source, err := readFile(path)
	if err != nil {
		return nil, nil, err
	}

	config, translation, err := parse(path, source, Opened{}, getenv)
	if err != nil {
		return nil, nil, err
	}
	if translation == nil {
		return nil, nil, fileError(path, "there is nothing to migrate: its plugin key names none of %s",
			migrate.PluginList())
	}

	printed, err := translation.Print()
	return printed, config, err
}

func parse(path string, source []byte, opened Opened, getenv func(string) string) (
	*Config, *migrate.Translation, error,
) {
	root, err := parseDocument(path, source)
	if err != nil {
		return nil, nil, err
	}

	d := &decoder{config: Default(), source: source, getenv: getenv, lines: map[string]int{}}
	d.config.Path = path

	d.refuseTags(root)
	if len(d.mistakes) > 0 {
		return nil, nil, &Error{Path: path, mistakes: d.mistakes}
	}
	spreadUnsafe(root)

	translation := migrate.Translate(root, func(variable string) bool { return getenv(variable) != "" })
	if translation != nil {
		root = translation.Root
		for _, warning := range translation.Warnings {
			d.warn(warning.Line, warning.Text)
		}
	}

	d.decodeSection("", root, d.config.keys())
	d.useOpened(opened)
	d.crossCheck()
	if len(d.mistakes) > 0 {
		return nil, nil, &Error{Path: path, mistakes: slices.Compact(d.mistakes)}
	}

	if d.lines["plugin"] == 0 && bytes.HasPrefix(source, []byte("#!")) {
		d.warn(1, "add the line `plugin: scw-inventory`: without it, Ansible hides this program's errors "+
			"and carries on with no hosts")
	}
	return d.config, translation, nil
}

// pluginName checks the plugin key. Another plugin's config has been translated by now, so the names
// of those plugins only serve as hints.
func pluginName() binding {
	ours := []string{ScriptPlugin, CollectionPlugin}

	decode := func(d *decoder, name string, node *yaml.Node) {
		word, ok := d.scalar(name, node)
		if !ok || word == "" {
			return
		}
		if _, err := oneOf(ours...).parse(word); err != nil {
			d.fail(node, "%s: %v", name, unknownValue(word, append(migrate.Plugins(), ours...)))
		}
	}
	return binding{decode: decode, schema: &schema{Enum: ours}}
}
