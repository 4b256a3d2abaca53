package config

import (
	"strings"
	"testing"

	"scw-inventory/internal/address"
)

func TestBastionIsABooleanOrAMap(t *testing.T) {
	type settings struct {
		on        bool
		ifMissing address.IfMissing
		hopArgs   string
	}
	for source, want := range map[string]settings{
		"bastion:":                      {ifMissing: "warn"},
		"bastion: no":                   {ifMissing: "warn"},
		"bastion: true":                 {on: true, ifMissing: "warn"},
		"bastion: {}":                   {on: true, ifMissing: "warn"},
		"bastion: {if_missing: Refuse}": {on: true, ifMissing: "refuse"},
		"bastion:\n  ssh_args: |\r\n    -i 'a;b'\r\n    -4\r\n": {on: true, ifMissing: "warn", hopArgs: "-i 'a;b' -4"},
	} {
		cfg, err := Parse("c.yml", []byte(source), func(string) string { return "" })
		if err != nil {
			t.Errorf("%q: %v", source, err)
			continue
		}

		rules := cfg.Rules.Address
		got := settings{on: rules.Bastion, ifMissing: rules.IfMissing, hopArgs: rules.HopArgs}
		if got != want {
			t.Errorf("%q: got %+v, want %+v", source, got, want)
		}
	}
}

func TestBastionMistakes(t *testing.T) {
	for source, want := range map[string]string{
		"bastion: {if_missing: ignore}":          "warn, refuse or direct",
		"bastion: {ssh_arg: -4}":                 `did you mean "ssh_args"`,
		"bastion: {ssh_args: [-i, key]}":         "not a list",
		"bastion: {ssh_args: ~/.ssh/key}":        "such as -i",
		"bastion: {ssh_args: -i 'key}":           "quote is not closed",
		"bastion: {ssh_args: -i key; -4}":        "put quotes around",
		`bastion: {ssh_args: "-i key # mine"}`:   "put quotes around",
		`bastion: {ssh_args: "-i\u00a0key"}`:     "unusual space",
		"bastion: {}\nprivate_networks: false\n": "cannot go with bastion",
	} {
		_, err := Parse("c.yml", []byte(source), func(string) string { return "" })
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", source, err, want)
		}
	}
}
