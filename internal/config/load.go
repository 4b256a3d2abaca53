package config

import (
	"bytes"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/migrate"
)

// CollectionPlugin is the plugin key of a config that the collection's inventory plugin reads.
const CollectionPlugin = migrate.CollectionPlugin

// Load reads a config file, ours or another plugin's. With no path, the config is the default one.
// What Ansible decrypted replaces what the file holds. Every error is an *Error.
func Load(path string, decrypted Decrypted, getenv func(string) string) (*Config, error) {
	source, err := sourceOf(path, decrypted)
	if err != nil {
		return nil, err
	}
	return parse(path, source, decrypted, getenv)
}

func sourceOf(path string, decrypted Decrypted) ([]byte, error) {
	wholeFile, given := decrypted.values[wholeFileKey]

	switch {
	case given && path == "":
		return nil, fileError(standardInput, "it holds a config's text; name that config's file too")
	case given:
		return bytes.TrimPrefix([]byte(wholeFile), []byte("\ufeff")), nil
	case path == "":
		return nil, nil
	}
	return readFile(path)
}

// Parse reads a config's text. The path is for messages and relative paths.
func Parse(path string, source []byte, getenv func(string) string) (*Config, error) {
	return parse(path, source, Decrypted{}, getenv)
}

// Migrate returns another plugin's config as one of ours, and the config that it stands for.
func Migrate(path string, getenv func(string) string) ([]byte, *Config, error) {
	config, err := Load(path, Decrypted{}, getenv)
	if err != nil {
		return nil, nil, err
	}
	if config.translation == nil {
		return nil, nil, fileError(path, "there is nothing to migrate: its plugin key names none of %s",
			strings.Join(migrate.Plugins(), ", "))
	}

	printed, err := config.translation.Print(config.credentials.needAnsible())
	return printed, config, err
}

func parse(path string, source []byte, decrypted Decrypted, getenv func(string) string) (*Config, error) {
	root, err := parseDocument(path, source)
	if err != nil {
		return nil, err
	}

	d := &decoder{config: Default(), source: source, getenv: getenv, lines: map[string]int{}}
	d.config.Path = path

	extraVariables, forPlugin := decrypted.values[extraVariablesKey]
	d.extraVariables = strings.Fields(extraVariables)
	d.config.ForPlugin = forPlugin

	d.refuseTags(root)
	if len(d.mistakes) > 0 {
		return nil, &Error{Path: path, mistakes: d.mistakes}
	}
	spreadUnsafe(root)

	translation := migrate.Translate(root, migrate.Environment{Getenv: getenv, PlainValue: d.plainValue})
	if translation != nil {
		root = translation.Root
		d.config.translation = translation
		d.config.Warnings = d.config.withPositions(translation.Warnings)
	}

	d.decodeSection("", root, d.config.keys())
	d.useDecrypted(decrypted)
	d.crossCheck()
	if len(d.mistakes) > 0 {
		return nil, &Error{Path: path, mistakes: slices.Compact(d.mistakes)}
	}

	if d.lines["plugin"] == 0 && bytes.HasPrefix(source, []byte("#!")) {
		d.warn(1, "add the line `plugin: scw-inventory`: without it, Ansible hides this program's errors "+
			"and carries on with no hosts")
	}
	return d.config, nil
}

// pluginName checks the plugin key. Another plugin's config has been translated by now, so the names
// of those plugins only serve as hints.
func pluginName() binding {
	ours := []string{migrate.ScriptPlugin, CollectionPlugin}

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
