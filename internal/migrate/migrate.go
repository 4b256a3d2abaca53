// Package migrate translates the configs of three other Scaleway inventory plugins into ours, so
// that nothing past it knows a dialect. A translation keeps the old scope, host names, groups and
// variables: finding more machines than before would point `hosts: all` at them.
package migrate

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/text"
)

// The two values of the plugin key that mean a config of our own.
const (
	ScriptPlugin     = "scw-inventory"
	CollectionPlugin = "scw.day2.inventory"
)

var dialects = map[string]func(*translator){
	"scaleway":                      community,
	"community.general.scaleway":    community,
	"scaleway.scaleway.scaleway":    official,
	"stephrobert.scaleway.compute":  stephrobert,
	"stephrobert.scaleway.scaleway": stephrobert,
}

// Plugins returns the plugins whose configs are understood.
func Plugins() []string { return slices.Sorted(maps.Keys(dialects)) }

// Environment is what a translation needs besides the file.
type Environment struct {
	Getenv func(variable string) string
	// PlainValue returns a value with its lookups filled in. When it cannot, it reports why itself.
	PlainValue func(key string, node *yaml.Node) (value string, ok bool)
}

// Translation is a config of ours, with what is known of how it differs from the old plugin.
type Translation struct {
	Root     *yaml.Node // its nodes keep the lines of the old file, so errors point there
	Warnings []Warning

	// UnlistedZones are the zones that the old plugin read and the translation does not.
	UnlistedZones []string

	plugin      string
	pluginLine  int
	differences []difference
	oldAccount  oldAccount
}

// Warning is something that the user must know about a line of the old file.
type Warning struct {
	Line int
	Text string
}

// Translate returns nil unless root, a map without aliases, is another plugin's config.
func Translate(root *yaml.Node, environment Environment) *Translation {
	t := &translator{Translation: Translation{Root: mapping()}, environment: environment, old: map[string]pair{}}
	for _, p := range pairs(root) {
		t.old[strings.ToLower(p.key.Value)] = p // as in Ansible, the last of two wins
	}

	plugin := t.take("plugin")
	if plugin == nil || dialects[strings.ToLower(plugin.Value)] == nil {
		return nil
	}
	t.plugin = strings.ToLower(plugin.Value)
	t.pluginLine = plugin.Line

	t.set("plugin", scalar(ScriptPlugin),
		"Translated from "+t.plugin+", with its machines, host names, groups and variables.")
	dialects[t.plugin](t)
	t.carryOurKeys()
	t.warnOfIgnoredKeys(root)

	slices.SortFunc(t.Warnings, func(a, b Warning) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Text, b.Text))
	})
	return &t.Translation
}

// carryOurKeys obeys the keys of ours that never add a machine. The old plugins ignore them, so one
// file can serve both while they are compared.
func (t *translator) carryOurKeys() {
	t.carry("private_networks", "min_hosts", "facts", "audit")
}

func (t *translator) warnOfIgnoredKeys(root *yaml.Node) {
	for name, p := range t.old {
		t.warn(p.key, text.Quote(name)+" has no effect: "+t.plugin+" ignored it too. "+
			"If scw-inventory has this key, add it to the file that --migrate prints")
	}

	for _, p := range pairs(root) {
		name := strings.ToLower(p.key.Value)
		_, isIgnored := t.old[name]
		if name != p.key.Value && name != "plugin" && !isIgnored {
			t.warn(p.key, text.Quote(p.key.Value)+" is obeyed here, but "+t.plugin+" ignored it for its capitals; "+
				"write "+name+", or remove it")
		}
	}
}
