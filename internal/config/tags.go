package config

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/text"
)

// unsafeTag is Ansible's way to say that a value is text, whatever it looks like.
const unsafeTag = "!unsafe"

func isVault(node *yaml.Node) bool {
	return node.Tag == "!vault" || node.Tag == "!vault-encrypted"
}

// refuseTags finds the YAML tags that would otherwise be read past in silence.
func (d *decoder) refuseTags(root *yaml.Node) {
	// The last two are community.general's names for secret_key and profile.
	mayBeVaulted := append(credentialKeys(), "oauth_token", "scw_profile")

	for i := 0; i < len(root.Content); i += 2 {
		keyNode, value := root.Content[i], root.Content[i+1]
		d.refuseTagsUnder(keyNode)
		if !isVault(value) || !slices.Contains(mayBeVaulted, normalize(keyNode.Value)) {
			d.refuseTagsUnder(value)
		}
	}
}

func (d *decoder) refuseTagsUnder(node *yaml.Node) {
	isCustom := len(node.Tag) > 1 && !strings.HasPrefix(node.Tag, "!!")

	switch {
	case isVault(node):
		d.fail(node, "only %s may be a !vault value; write this one in the clear, or vault the whole file",
			text.Or(credentialKeys()))
	case isCustom && node.Tag != unsafeTag:
		d.fail(node, "a value starts with !, which YAML reads as a tag; put it in quotes "+
			"(to leave machines out, use exclude)")
	}

	for _, child := range node.Content {
		d.refuseTagsUnder(child)
	}
}

// spreadUnsafe makes !unsafe on a list or a map cover all that it holds, as in Ansible.
func spreadUnsafe(node *yaml.Node) {
	for _, child := range node.Content {
		mayHoldTemplate := child.Kind != yaml.ScalarNode || strings.Contains(child.Value, "{{")
		if node.Tag == unsafeTag && mayHoldTemplate {
			child.Tag = unsafeTag
		}
		spreadUnsafe(child)
	}
}
