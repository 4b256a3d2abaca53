package config

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/address"
	"scw-inventory/internal/text"
)

func (c *Config) addressKeys() []setting {
	address := &c.Rules.Address

	return []setting{
		key("address_priority", "Where ansible_host comes from, in order",
			listOrNone(&address.Priority, preference)),
		key("address", "Limits on ansible_host", section(
			key("private_network", "The only network whose addresses are eligible, by name or id",
				one(&address.Network, nonEmptyString)),
		)),
		key("require_address", "Leave out the hosts that have no ansible_host",
			one(&address.Required, boolean)),
		key("bastion", "Reach private addresses through the network's Public Gateway",
			bastion(address)),
	}
}

// bastion binds a boolean, or a map of settings, which turns the bastion on.
func bastion(rules *address.Rules) binding {
	rules.IfMissing = address.WarnIfMissing

	asBoolean := one(&rules.Bastion, boolean)
	asMap := section(
		key("if_missing", "What to do about a private address that has no jump",
			one(&rules.IfMissing, oneOf(address.WarnIfMissing, address.RefuseIfMissing, address.DirectIfMissing))),
		key("ssh_args", "Options of ssh for the connection to the bastion itself, such as -i KEY",
			one(&rules.HopArgs, sshOptions)),
	)

	decode := func(d *decoder, name string, node *yaml.Node) {
		if node.Kind != yaml.MappingNode {
			asBoolean.decode(d, name, node)
			return
		}
		rules.Bastion = true
		asMap.decode(d, name, node)
	}
	return binding{
		decode:       decode,
		schema:       &schema{AnyOf: slices.Concat(asBoolean.schema.AnyOf, []*schema{asMap.schema})},
		subkeys:      asMap.subkeys,
		defaultValue: asBoolean.defaultValue,
	}
}

// What a shell takes literally: an escaped character, or a quoted string.
var shellQuoted = regexp.MustCompile(`\\.|'[^']*'|"(?:[^"\\]|\\.)*"`)

// sshOptions is part of a command line. A mistake in it would only show as "Connection closed" on every host.
var sshOptions = scalarType[string]{
	schema: &schema{Type: []string{"string"}},
	parse: func(typed string) (string, error) {
		options := strings.TrimSpace(strings.NewReplacer("\n", " ", "\t", " ").Replace(typed))
		unquoted := shellQuoted.ReplaceAllString(options, "x")

		switch {
		case !strings.HasPrefix(options, "-"):
			return "", errors.New("it takes options of ssh, such as -i ~/.ssh/key, with no command and no host")
		case text.Safe(options) != options:
			return "", errors.New("it holds a control character or an unusual space; type it again")
		case strings.ContainsAny(unquoted, `'"\`):
			return "", errors.New("a quote is not closed, or it ends with a backslash")
		case strings.ContainsAny(unquoted, ";&|<>") || strings.Contains(unquoted, " #"):
			return "", errors.New("a shell reads these options, so put quotes around a value that holds ; & | < > or #")
		}
		return options, nil
	},
}
