package config

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/address"
	"scw-inventory/internal/hostkey"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/rule"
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
		key("bastion", "Reach private addresses through the network's Public Gateway, or a jump host of your own",
			bastion(address)),
		key("host_keys", "How ssh checks the key of each host",
			hostKeys(&c.Rules.HostKeys)),
	}
}

func hostKeys(policy *hostkey.Policy) binding {
	*policy = hostkey.ByAddress
	return one(policy, oneOf(hostkey.ByAddress, hostkey.ByID, hostkey.Verified, hostkey.VerifiedOnly))
}

// widenScopeForSSH reads what the jumps and the checks of host keys need.
func (c *Config) widenScopeForSSH() {
	rules := c.Rules.Address
	c.Scope.Gateways = rules.Bastion && rules.Via == nil
	c.Scope.Extras = c.Scope.Extras || rules.Via != nil // the age of the jump hosts
	c.Scope.HostKeys = c.Rules.HostKeys.Verifies()
}

// missingSSHSetting returns the setting without which no host has a variable, or "".
func (c *Config) missingSSHSetting(variable string) string {
	switch {
	case variable == hostvars.Bastion && !c.Rules.Address.Bastion:
		return "bastion: true"
	case variable == hostkey.OfHost.Method && !c.Rules.HostKeys.UsesIDs():
		return "host_keys: by_id or verified"
	case variable == hostkey.OfHost.Keys && !c.Rules.HostKeys.Verifies():
		return "host_keys: verified"
	}
	return ""
}

// bastion binds a boolean, or a map of settings, which turns the bastion on.
func bastion(rules *address.Rules) binding {
	rules.IfMissing = address.WarnIfMissing
	rules.HopPort = 22

	asBoolean := one(&rules.Bastion, boolean)
	asMap := section(
		key("if_missing", "What to do about a private address that has no jump",
			one(&rules.IfMissing, oneOf(address.WarnIfMissing, address.RefuseIfMissing, address.DirectIfMissing))),
		key("ssh_args", "Options of ssh for the connection to the bastion itself, such as -i KEY",
			one(&rules.HopArgs, sshOptions)),
		key("via", "An expression that picks jump hosts among your machines, in place of gateways",
			condition(&rules.Via)),
		key("user", "The user on a jump host, in place of its scaleway_ssh_user",
			one(&rules.HopUser, sshUser)),
		key("port", "The port of a jump host's sshd",
			one(&rules.HopPort, number(1, math.MaxUint16))),
	)

	decode := func(d *decoder, name string, node *yaml.Node) {
		if node.Kind != yaml.MappingNode {
			asBoolean.decode(d, name, node)
			return
		}
		rules.Bastion = true
		asMap.decode(d, name, node)
		d.checkJumpHostKeys(name)
	}
	return binding{
		decode:       decode,
		schema:       &schema{AnyOf: slices.Concat(asBoolean.schema.AnyOf, []*schema{asMap.schema})},
		subkeys:      asMap.subkeys,
		defaultValue: asBoolean.defaultValue,
	}
}

// checkJumpHostKeys refuses a setting that a gateway's bastion would ignore.
func (d *decoder) checkJumpHostKeys(section string) {
	if _, hasVia := d.lines[section+".via"]; hasVia {
		return
	}
	for _, name := range []string{section + ".user", section + ".port"} {
		if line, isSet := d.lines[name]; isSet {
			d.failAt(line, "%s goes with %s.via; a gateway's bastion has its own", name, section)
		}
	}
}

// condition binds one expression that sees what filters see.
func condition(target **rule.Rule) binding {
	decode := func(d *decoder, name string, node *yaml.Node) { *target = d.expressionRule(name, node, beforeNaming) }
	return binding{decode: decode, schema: textSchema()}
}

var sshUser = scalarType[string]{
	schema: textSchema(),
	parse: func(name string) (string, error) {
		if !openssh.IsPlainUser(name) {
			return "", errors.New(text.Quote(name) + " is not a user's name: use letters, digits and ._-@")
		}
		return name, nil
	},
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
