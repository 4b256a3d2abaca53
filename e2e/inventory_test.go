//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/fakescw"
)

type listing struct {
	hosts  map[string]map[string]any
	groups map[string]map[string][]string
}

// Newer versions of Ansible mark every string that constructed made.
var unsafeMark = regexp.MustCompile(`\{\s*"__ansible_unsafe": (".*")\s*\}`)

func (w *world) ansibleReads(sources ...string) (l listing) {
	args := []string{"--list"}
	for _, source := range sources {
		args = append(args, "-i", source)
	}
	var parts map[string]json.RawMessage
	w.must(json.Unmarshal([]byte(unsafeMark.ReplaceAllString(w.run("ansible-inventory", args...), "$1")), &parts))
	var meta struct{ Hostvars map[string]map[string]any }
	w.must(json.Unmarshal(parts["_meta"], &meta))
	l.hosts, l.groups = meta.Hostvars, map[string]map[string][]string{}
	for name, part := range parts {
		if name != "_meta" {
			var group map[string][]string
			w.must(json.Unmarshal(part, &group))
			slices.Sort(group["hosts"])
			slices.Sort(group["children"])
			l.groups[name] = group
		}
	}
	return l
}

func twoPages() *fakescw.Account {
	account := fakescw.NewAccount(1)
	network := account.AddNetwork(fakescw.Network{Name: "backend"})
	for n := range 104 {
		account.AddInstance(
			fakescw.Machine{Name: fmt.Sprint("node-", n), NICs: []fakescw.NIC{network.On(fmt.Sprint("192.0.2.", n))}},
		)
	}
	return account
}

func TestAnsibleSeesEveryPage(t *testing.T) {
	t.Parallel()
	w := newWorld(t, twoPages())
	got := w.ansibleReads(program)
	if len(got.hosts) != 104 || len(got.groups["scw_private_network_backend"]["hosts"]) != 104 {
		t.Errorf("%d hosts in %v", len(got.hosts), got.groups)
	}
	played := w.play(`- hosts: scw_private_network_backend
  gather_facts: false
  connection: local
  tasks:
    - assert: {that: "ansible_host == '192.0.2.' ~ inventory_hostname.split('-')[1]", quiet: true}`)
	if count := strings.Count(played, "ok=1 "); count != 104 {
		t.Errorf("the play ran on %d hosts", count)
	}
}

func TestAnsibleEvaluatesNoAccountText(t *testing.T) {
	t.Parallel()
	w := newWorld(t, fakescw.NewAccount(1))
	const bomb = "{{ 111*111 }}"
	w.AddInstance(fakescw.Machine{
		Name: "a" + bomb, Tags: []string{"k=" + bomb, bomb + "=v", "__ansible_vault=x", "{", "{% if", "j=#jinja2:x"},
		NICs: []fakescw.NIC{w.AddNetwork(fakescw.Network{Name: bomb}).On("192.0.2.1")},
	})
	const rules = "include_raw: true\ncompose: {copy: scaleway_tags | join}\nkeyed_groups: {key: scaleway_tags, prefix: t}"
	playbook := w.write("play.yml", `- hosts: all
  gather_facts: false
  tasks:
    - scw.day2.instance_server_info: {zone: fr-par-1}
      register: found
    - set_fact: {label: "{{ scaleway_labels.k }}"}
    - debug:
        msg:
          - "{{ [inventory_hostname, group_names, copy, label, found.servers[0].name] }}"
          - "{{ [scaleway_labels, scaleway_raw, scaleway_private_networks] }}"
          - "{{ hostvars[inventory_hostname].scaleway_tags }}"`)

	for _, source := range []string{
		w.write("script.yml", "#!/usr/bin/env scw-inventory\nplugin: scw-inventory\n"+rules),
		w.write("plugin.yml", plugin+rules),
	} {
		played := w.run("ansible-playbook", "-i", source, playbook)
		says(t, played, "k="+bomb)
		neverSays(t, played, "12321")
	}
}

func TestRulesGiveWhatConstructedGives(t *testing.T) {
	t.Parallel()
	w := newWorld(t, fakescw.Demo())
	w.AddInstance(fakescw.Machine{Name: "odd.example", Tags: []string{"blank=", "team=a-b"}})
	w.AddInstance(fakescw.Machine{Name: "192.0.2.200"})
	const rules = `
compose:
  area: scaleway_zone[:2] | upper
  admin: scaleway_private_networks | selectattr('name', 'eq', 'admin') | map(attribute='ipv4') | flatten | first
  short: inventory_hostname_short
  blind: area | default('unseen')
  pairs: scaleway_labels | dict2items | map(attribute='key') | join('+')
groups:
  french: area == 'FR'
  has-admin: admin is defined
  tagged_web: "'scw_tag_web' in group_names"
keyed_groups:
  - {key: area}
  - {key: scaleway_labels, prefix: l, trailing_separator: false}
  - {key: scaleway_labels, prefix: d, default_value: none, separator: __}
  - {key: scaleway_tags, prefix: t, parent_group: "tags_{{ scaleway_region }}"}
  - {key: scaleway_labels.blank, prefix: b, default_value: none}
  - {key: scaleway_instance.commercial_type, prefix: type, parent_group: typed}
`
	theirs := w.ansibleReads(program, w.write("constructed.yml", "plugin: constructed"+rules))
	ours := w.ansibleReads(w.write("ours.yml", "#!/usr/bin/env scw-inventory\nplugin: scw-inventory"+rules))
	diff := cmp.Diff(theirs, ours, cmp.AllowUnexported(listing{}))
	if diff != "" || theirs.groups["d__blank__none"] == nil {
		t.Error(diff, theirs.groups)
	}
}
