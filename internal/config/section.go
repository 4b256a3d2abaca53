package config

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/match"
	"scw-inventory/internal/text"
)

// A setting is one key of a config.
type setting struct {
	name  string
	help  string
	value binding
}

func key(name, help string, value binding) setting {
	return setting{name: name, help: help, value: value}
}

// section binds a map with known keys. A key with no value keeps its default.
func section(settings ...setting) binding {
	described := &schema{Type: []string{"object"}, Properties: map[string]*schema{}, AllowOthers: new(false)}
	for _, s := range settings {
		described.Properties[s.name] = s.value.schema.optional(s.help)
	}

	return binding{
		schema:  described,
		subkeys: settings,
		decode: func(d *decoder, name string, node *yaml.Node) {
			d.decodeSection(name, node, settings)
		},
	}
}

func (d *decoder) decodeSection(name string, node *yaml.Node, settings []setting) {
	names := settingNames(settings)
	if node.Kind != yaml.MappingNode {
		d.fail(node, "%s takes `key: value` lines, indented under it, with the keys %s", name, strings.Join(names, ", "))
		return
	}

	for _, e := range d.entries(name, node, normalize) {
		index := slices.Index(names, e.name)
		if index < 0 {
			d.failUnknownKey(name, e.key, settings)
			continue
		}
		if isEmpty(e.value) {
			continue
		}

		dottedName := strings.TrimPrefix(name+"."+e.name, ".")
		d.lines[dottedName] = e.key.Line
		d.config.Rules.Origins[dottedName] = position(d.config.Path, e.key.Line)
		settings[index].value.decode(d, dottedName, e.value)
	}
}

func settingNames(settings []setting) []string {
	names := make([]string, len(settings))
	for i, s := range settings {
		names[i] = s.name
	}
	return names
}

var uuid = text.Pattern(`[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}`)

const ownCache = "this inventory has a cache of its own, set by cache, cache_timeout and cache_dir"

// ansibleKeys says what stands for the keys that Ansible's own inventory plugins share.
var ansibleKeys = map[string]string{
	"cache_plugin":     ownCache,
	"cache_connection": ownCache,
	"cache_prefix":     ownCache,
	"use_extra_vars":   "expressions do not see extra variables, but any other value can read the environment",
}

func (d *decoder) failUnknownKey(sectionName string, keyNode *yaml.Node, settings []setting) {
	// A secret key lands in a key's place when the space after its colon is forgotten.
	typed, _, _ := strings.Cut(uuid().ReplaceAllString(keyNode.Value, "..."), ":")
	names := settingNames(settings)
	hint := match.Hint(typed, names)

	if sectionName != "" {
		hint = cmp.Or(hint, "; it takes "+cmp.Or(text.Or(names), "none"))
		d.fail(keyNode, "%s: unknown key %s%s", sectionName, text.Quote(typed), hint)
		return
	}

	if ours, isAnsibles := ansibleKeys[normalize(typed)]; isAnsibles {
		d.fail(keyNode, "unknown key %s; %s", text.Quote(typed), ours)
		return
	}

	for _, parent := range settings {
		subkey := strings.TrimPrefix(typed, parent.name+".")
		if slices.Contains(settingNames(parent.value.subkeys), subkey) && !parent.value.schema.isList() {
			d.fail(keyNode, "unknown key %s; indent %s under %s, or write %[3]s: {%[2]s: ...}",
				text.Quote(typed), subkey, parent.name)
			return
		}
	}
	d.fail(keyNode, "unknown key %s%s", text.Quote(typed), cmp.Or(hint, "; scw-inventory --schema lists the keys"))
}
