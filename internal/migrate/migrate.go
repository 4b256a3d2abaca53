// Package migrate translates the configs of three other Scaleway inventory plugins into ours, so
// that nothing past it knows a dialect. A translation keeps the old scope, host names, groups and
// variables: finding more machines than before would point `hosts: all` at them.
package migrate

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/text"
)

// OwnPlugin is the plugin key of our own configs.
const OwnPlugin = "scw-inventory"

var dialects = map[string]func(*translator){
	"scaleway":                      community,
	"community.general.scaleway":    community,
	"scaleway.scaleway.scaleway":    official,
	"stephrobert.scaleway.compute":  stephrobert,
	"stephrobert.scaleway.scaleway": stephrobert,
}

// Plugins returns the plugins whose configs are understood.
func Plugins() []string { return slices.Sorted(maps.Keys(dialects)) }

// PluginList is Plugins for a message.
func PluginList() string { return strings.Join(Plugins(), ", ") }

// Translation is a config of ours. Its nodes keep the lines of the old file, so errors point there.
type Translation struct {
	Root     *yaml.Node
	Warnings []Warning
}

// Warning is something in the old file that has no effect.
type Warning struct {
	Line int
	Text string
}

// Translate returns nil unless root, a map without aliases, is another plugin's config.
// isSet tells whether an environment variable has a value.
func Translate(root *yaml.Node, isSet func(variable string) bool) *Translation {
	t := &translator{old: map[string]pair{}, isSet: isSet, Translation: Translation{Root: mapping()}}
	for _, p := range pairs(root) {
		t.old[strings.ToLower(p.key.Value)] = p // as in Ansible, the last of two wins
	}
	plugin := t.take("plugin")
	if plugin == nil || dialects[strings.ToLower(plugin.Value)] == nil {
		return nil
	}
	t.plugin, t.line = strings.ToLower(plugin.Value), plugin.Line
	t.set("plugin", scalar(OwnPlugin), "Translated from "+t.plugin+", with its machines, host names, groups and variables.")
	dialects[t.plugin](t)
	for name, p := range t.old {
		t.warn(p.key, text.Quote(name)+" has no effect: "+t.plugin+" ignored it too. If scw-inventory has this key, add it to the file that --migrate prints")
	}
	slices.SortFunc(t.Warnings, func(a, b Warning) int { return cmp.Or(a.Line-b.Line, cmp.Compare(a.Text, b.Text)) })
	return &t.Translation
}

// Print writes the translation as an executable config. It leaves a literal key out.
func (t *Translation) Print() ([]byte, error) {
	printed, notes := mapping(), ""
	for _, p := range pairs(t.Root) {
		if isKey := p.key.Value == "secret_key" || p.key.Value == "access_key"; !isKey || strings.HasPrefix(p.content.Value, "{{") {
			printed.Content = append(printed.Content, p.key, uncommented(p.content))
		} else if p.key.Value == "secret_key" {
			notes = "# The old file held a secret key, which is not copied: put it in SCW_SECRET_KEY.\n"
		}
	}
	out := bytes.NewBufferString("#!/usr/bin/env scw-inventory\n" + notes)
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	if err := encoder.Encode(printed); err != nil {
		return nil, err
	}
	return out.Bytes(), encoder.Close()
}

// uncommented drops the old file's comments, where an old key is often kept.
func uncommented(node *yaml.Node) *yaml.Node {
	node.HeadComment, node.LineComment, node.FootComment = "", "", ""
	for _, child := range node.Content {
		uncommented(child)
	}
	return node
}
