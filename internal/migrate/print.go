package migrate

import (
	"bytes"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/text"
)

// bareLookup matches a template that names where a key is kept, and so holds no key: it has no default.
var bareLookup = text.Pattern(`^\{\{\s*lookup\s*\([^|=]*\)\s*\}\}$`)

// Print writes the translation as a config. It leaves out a key that is written in the clear.
// With needsAnsible, the config is for the collection's plugin, which can open its credentials.
func (t *Translation) Print(needsAnsible bool) ([]byte, error) {
	var out bytes.Buffer
	if !needsAnsible {
		out.WriteString("#!/usr/bin/env scw-inventory\n")
	}

	printed := mapping()
	printed.FootComment = t.Root.FootComment
	for _, p := range pairs(t.Root) {
		name := p.key.Value
		switch {
		case name == "plugin" && needsAnsible:
			printed.Content = append(printed.Content, p.key, scalar(CollectionPlugin))
		case name == "secret_key" && isInTheClear(p.value):
			out.WriteString("# The old file held a secret key, which is not copied: put it in SCW_SECRET_KEY.\n")
		case name == "access_key" && isInTheClear(p.value):
			// It is never sent, and it may be a secret key in the wrong place.
		default:
			removeComments(p.value)
			printed.Content = append(printed.Content, p.key, p.value)
		}
	}

	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	if err := encoder.Encode(printed); err != nil {
		return nil, err
	}
	if err := encoder.Close(); err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func isInTheClear(node *yaml.Node) bool {
	isVaulted := node.Tag == "!vault" || node.Tag == "!vault-encrypted"
	return !isVaulted && !bareLookup().MatchString(node.Value)
}

// removeComments drops the old file's comments, where an old key is often kept.
func removeComments(node *yaml.Node) {
	node.HeadComment = ""
	node.LineComment = ""
	node.FootComment = ""

	for _, child := range node.Content {
		removeComments(child)
	}
}
