package config

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func getenv(name string) string { return map[string]string{"HOME": "/home/me", "KEY": "hunter2"}[name] }

// writeConfig writes c.yml in a new working directory.
func writeConfig(t *testing.T, source string) string {
	t.Chdir(t.TempDir())
	if err := os.WriteFile("c.yml", []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	return "c.yml"
}

func load(t *testing.T, source string) (*Config, error) {
	return Load(writeConfig(t, source), Decrypted{}, getenv)
}

// summary is all that the clean config below sets.
func summary(c *Config) string {
	return fmt.Sprint(
		c.Scope,
		c.Rules.Filter,
		c.Rules.Address,
		c.Rules.Hostnames,
		c.Rules.Groups,
		c.Timeout,
		c.Cache,
		c.CacheDir,
	)
}

func TestFileAsPeopleSaveOrTypeIt(t *testing.T) {
	const clean = `products: [instance, dedibox]
zones: [fr-par-1, nl-ams-2]
regions: [pl-waw]
tags: ["2024"]
states: [stopped in place]
exclude:
  names: [old-*]
address_priority: [public_ipv4, "network:Back End"]
hostnames: ["tag:Name", id]
timeout: 90
cache: true
cache_dir: /home/me/kept
`
	want, err := load(t, clean)
	if err != nil || want.Timeout != 90*time.Second || want.Rules.Hostnames[0].Tag != "Name" {
		t.Fatal(want, err)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, source := range map[string]string{
		"CRLF and a BOM":   "\ufeff" + edit("\n", "\r\n"),
		"UTF-16":           utf16,
		"document markers": "---\n" + clean + "...\n---\n",
		"letter case":      edit("products", "Products", "instance", "INSTANCE", "fr-par-1", "FR-PAR-1", "true", "Yes", "tag:", "Tag:", "public_ipv4", "Public_IPv4"),
		"one value":        edit(`["2024"]`, "2024", "[old-*]", "old-*", "[pl-waw]", "pl-waw"),
		"commas":           edit("[fr-par-1, nl-ams-2]", "fr-par-1, nl-ams-2", "[instance, dedibox]", "dedibox,instance"),
		"other spellings":  edit("fr-par-1", "par1", "nl-ams-2", "nl_ams_2", "pl-waw", "waw1", "stopped in place", "stopped_in_place", "90", "1m30s", "/home/me", "~"),
		"empty keys":       clean + "group_by:\nprojects: []\non_collision:\nretries: ''\n",
		"anchors":          edit("exclude:\n", "compose: &none {}\nexclude:\n  <<: [*none, {names: other}]\n"),
	} {
		if got, err := load(t, source); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(summary(want), summary(got)); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestMistakes(t *testing.T) {
	aliases := "a0: &a0 [x, x, x, x, x, x, x, x]\n"
	for n := 1; n < 12; n++ {
		aliases += fmt.Sprintf("a%d: &a%[1]d [%s]\n", n, strings.Repeat(fmt.Sprintf("*a%d, ", n-1), 8))
	}
	for _, c := range [][2]string{
		{"tags: a\nzone: fr-par-1\ngroup_by: [tag]", "c.yml:2: unknown key \"zone\"; did you mean \"zones\"?\nc.yml:3: group_by: unknown value \"tag\"; did you mean \"tags\"?"},
		{"exclude: {x: 1}", "it takes states, tags or names"},
		{"zones: paris", `unknown value "paris"`},
		{"zones: fr-par", "put it under regions"},
		{"regions: fr-par-2", "put it under zones"},
		{"states: runningg", `did you mean "running"`},
		{"tags: a\nTags: b", "set twice"},
		{"tags: a, b", "one value or several"},
		{"tags:\n  - a\n   - b", "badly indented list"},
		{"tags:\n  -a", "badly indented list"},
		{"tags: [env: prod]", "such as env=prod"},
		{"on_collision.groups: merge", "write on_collision: {groups: ...}"},
		{"exclude:\nnames: a", "indent names under exclude"},
		{"groups:\n  a: true\n  b: true\n  web: 'web' in scaleway_tags\n  c: true\n", "c.yml:4: not valid YAML"},
		{"compose: {python: /usr/bin/python3}", `write "'/usr/bin/python3'"`},
		{"secret_key: ${hunter2}", "lookup('env'"},
		{"cache_dir: $HOME/kept", "write ~"},
		{"tags: [a, ~]", "no value"},
		{"tags: “a”", "typographic"},
		{"tags: !prod", "use exclude"},
		{"hostnames: {{ scaleway_name }}", "bare {{"},
		{"exclude:\n\ttags: a", "c.yml:2: this line is indented with a tab"},
		{"\nexclude: {names: *-old}\n\n", "c.yml:2: a value starts with *"},
		{"exclude: {names: '[a'}", "not a valid glob"},
		{"exclude: [a]", "`key: value` lines"},
		{"tags: \xe9", "save it as UTF-8"},
		{"tags: a\n---\ntags: b", "second YAML document"},
		{"cache: maybe", "neither true nor false"},
		{"timeout: 0", "above zero"},
		{"concurrency: 0", "from 1 to"},
		{"organizations: acme", "UUID"},
		{"plugin: aws_ec2", "scw-inventory"},
		{"profile: a\nprofiles: [b]", "cannot go with profiles"},
		{"projects: a\ndefault_project_only: true", "cannot go with projects"},
		{"private_networks: false\nbastion: true", "reads no network"},
		{"secret_key:hunter2", "space after the colon"},
		{"{secret_key:hunter2}", "unknown key"},
		{"secret_key: *hunter2", "alias"},
		{"compose: {ansible_user: ubuntu}", `write "'ubuntu'"`},
		{"compose: {a: zone}", `did you mean "scaleway_zone"`},
		{"compose: {a: 1, b: a}", "cannot read another"},
		{"compose: {a: 1}\nfilters: a", "only set after"},
		{"compose: {a: scaleway_raw.name}", "include_raw: true"},
		{"compose: {my-var: 1}", "not a variable's name"},
		{"compose: {a: scaleway_name | ipaddr}", "ansible.builtin.constructed"},
		{"groups: {all: true}", "reserves"},
		{"keyed_groups: [{prefix: a}]", "needs a key"},
		{"keyed_groups: [{key: scaleway_zone, seperator: ''}]", `did you mean "separator"`},
		{"keyed_groups: [{key: scaleway_zone, default_value: a, trailing_separator: no}]", "exclude each other"},
		{strings.Repeat("#", 2<<20), "1 MiB"},
		{aliases, "1 MiB"},
		{"tags: &self [*self]", "1 MiB"},
	} {
		_, err := load(t, c[0])
		_, ours := errors.AsType[*Error](err)
		if !ours || !strings.Contains(err.Error(), c[1]) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.60q gave %v, want %q", c[0], err, c[1])
		}
	}
}

func TestDashInsideANameIsNoMistake(t *testing.T) {
	if c, err := load(t, "projects: Shop - Prod"); err != nil || c.Scope.Projects[0] != "Shop - Prod" {
		t.Error(err)
	}
}

func TestGuardedNameIsAllowed(t *testing.T) {
	if _, err := load(t, "compose: {a: nope | default(1)}\ngroups: {g: nope is defined and a}"); err != nil {
		t.Error(err)
	}
}

func TestSecretFromTheEnvironmentStaysHidden(t *testing.T) {
	c, err := load(t, `secret_key: "{{ lookup('env', 'KEY') }}"`)
	if err != nil {
		t.Fatal(err)
	}
	accounts, err := c.Accounts()
	if err != nil || !accounts[0].SecretKey.IsSet() || strings.Contains(fmt.Sprintf("%+v %#v", c, accounts), "hunter2") {
		t.Error(c, accounts, err)
	}
}

func TestFind(t *testing.T) {
	empty, first, second := t.TempDir(), t.TempDir(), t.TempDir()
	touch := func(dir, name string) string {
		if err := os.WriteFile(filepath.Join(dir, name), nil, 0o600); err != nil {
			t.Fatal(err)
		}
		return filepath.Join(dir, name)
	}
	want := touch(first, "scw-inventory.yaml")
	touch(second, "scw-inventory.yml")
	if got, err := Find(empty, first, second); got != want || err != nil {
		t.Error(got, err)
	}
	touch(first, "scw-inventory.yml")
	if _, err := Find(first); err == nil {
		t.Error("it chose between two files")
	}
	if err := errors.Join(os.Chmod(second, 0o777), os.Chmod(empty, 0o777)); err != nil {
		t.Fatal(err)
	}
	if _, err := Find(second); err == nil || !strings.Contains(err.Error(), PathVariable) {
		t.Errorf("a world-writable directory: %v", err)
	}
	if got, err := Find(empty); got != "" || err != nil {
		t.Error(got, err)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"tags: &t [a]\nexclude: {<<: {tags: *t}}\nkeyed_groups: [{key: scaleway_zone, parent_group: '{{ x }}'}]\nhostnames: ['tag:a', '{{ scaleway_id }}']",
		"plugin: scaleway\nregions: par1,x\ntags: [a]\nvariables: {a: public_ip.address, b: 1}\nhostnames: public_ipv4",
		"plugin: scaleway.scaleway.scaleway\nstate: a\nvariables: {a: vpc_ipv4}\ncache_timeout: 0\nproject_id: x",
		"plugin: stephrobert.scaleway.compute\ncompose: {a: b}\nkeyed_groups: [{key: a, x: 1}]\naddress: {private_network_id: a}\nstrict: no",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		config, err := Parse("c.yml", source, getenv)
		if _, ours := errors.AsType[*Error](err); err != nil && !ours {
			t.Fatalf("%T: %[1]v", err)
		}
		if err != nil || config.translation == nil {
			return
		}
		printed, err := config.translation.Print(config.credentials.needAnsible())
		if err == nil {
			_, err = Parse("printed.yml", printed, getenv)
		}
		if err != nil {
			t.Fatalf("%v in:\n%s", err, printed)
		}
	})
}

func TestANoBreakSpaceAfterAKeyIsNamed(t *testing.T) {
	for _, source := range []string{"exclude:\n  tags:\u00a0web", "cache: true\nexclude: {tags:\u00a0web}"} {
		_, err := load(t, source)
		if err == nil || !strings.Contains(err.Error(), "no-break spaces") {
			t.Errorf("%q: %v", source, err)
		}
	}
}
