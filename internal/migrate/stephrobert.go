package migrate

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/constructed"
	"scw-inventory/internal/expr"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/text"
)

// stephrobert translates stephrobert.scaleway.compute, whose keys are mostly ours.
func stephrobert(t *translator) {
	t.carry("profile", "config_file", "access_key", "secret_key", "api_url", "api_allow_insecure", "user_agent", "organization_id")
	if products := t.takeList("products"); !slices.ContainsFunc(products, func(p *yaml.Node) bool { return strings.EqualFold(p.Value, "all") }) {
		t.set("products", sequence(products...), "")
	} else {
		t.set("products", words("instance", "elastic_metal", "apple_silicon"), "all meant these three; here it adds dedibox.")
	}
	zones, regions := t.takeList("zones"), t.takeList("regions")
	if t.set("zones", sequence(zones...), ""); len(zones) == 0 { // here, regions would add to the zones
		t.set("regions", sequence(regions...), "")
	}
	t.keepToProject(t.takeList("projects"))
	for _, name := range []string{"organizations", "tags", "states"} {
		t.set(name, sequence(t.takeList(name)...), "")
	}
	t.carry("tags_match", "exclude", "require_address", "include_raw", "leading_separator")
	t.set("hostnames", t.renamed("hostnames"), "")
	t.set("address_priority", t.renamed("address_priority"), "")
	if address := t.take("address"); address != nil {
		for _, p := range pairs(address) {
			p.key.Value = strings.TrimSuffix(p.key.Value, "_id")
		}
		t.set("address", address, "")
	}
	t.set("group_by", cmp.Or(t.take("group_by"), words("product", "project", "region", "zone")), "The default here also has state, tags, vpc and private_network.")
	t.set("on_collision", mapping(scalar("hostnames"), scalar("suffix"), scalar("groups"), scalar("merge"), scalar("addresses"), scalar("allow")),
		"The default here is to refuse all three. Machines that share a name each get the start of their id after it.")
	t.carryConstructed()
	if strict := t.take("strict"); strict != nil {
		t.set("strict", strict, "")
		if isStrict, ok := text.Bool(strict.Value); ok && !isStrict {
			t.set("allow_partial", truth("true"), "strict: false also let a listing fail. Remove this line to get all machines or an error.")
		}
	}
	t.carryCache()
}

func (t *translator) renamed(name string) *yaml.Node {
	aliases := map[string]string{"hostname": "name", "vpc_ipv4": "private_ipv4", "vpc_ipv6": "private_ipv6"}
	items := t.takeList(name)
	for i, item := range items {
		if ours, isAlias := aliases[strings.ToLower(item.Value)]; isAlias {
			items[i] = at(item, ours)
		}
	}
	return sequence(items...)
}

// carryConstructed copies compose, groups and keyed_groups, less what Ansible passed over in silence.
func (t *translator) carryConstructed() {
	known := slices.Concat(hostvars.Names(), constructed.MagicNames())
	for _, name := range []string{"compose", "groups"} {
		section := t.take(name)
		if section != nil && section.Kind == yaml.MappingNode {
			var kept []*yaml.Node
			var added []string
			for _, p := range pairs(section) {
				if t.everApplies(name+"."+text.Safe(p.key.Value), p.content, known) {
					kept, added = append(kept, p.key, p.content), append(added, p.key.Value)
				}
			}
			section, known = mapping(kept...), append(known, added...)
		}
		t.set(name, section, readsInstance(section))
	}
	var entries []*yaml.Node
	for _, entry := range t.takeList("keyed_groups") {
		if entry = t.keyedEntry(entry, known); entry != nil {
			entries = append(entries, entry)
		}
	}
	t.set("keyed_groups", sequence(entries...), readsInstance(sequence(entries...)))
}

func readsInstance(node *yaml.Node) (comment string) {
	if mentions(node, "scaleway_instance") {
		return "scaleway_instance holds six facts here. For the API's other fields, set include_raw and read scaleway_raw."
	}
	return ""
}

func (t *translator) keyedEntry(entry *yaml.Node, known []string) *yaml.Node {
	if entry.Kind != yaml.MappingNode {
		return entry
	}
	kept := mapping()
	for _, p := range pairs(entry) {
		switch {
		case p.key.Value == "key" && !t.everApplies("keyed_groups.key", p.content, known):
			return nil
		case slices.Contains([]string{"key", "prefix", "separator", "default_value", "trailing_separator", "parent_group"}, p.key.Value):
			kept.Content = append(kept.Content, p.key, p.content)
		default:
			t.warn(p.key, "keyed_groups: "+text.Quote(p.key.Value)+" has no effect: Ansible ignored it too")
		}
	}
	return kept
}

// everApplies is false for an expression that reads what no host has. One that does not parse may have
// worked in Ansible, so it stays, and is refused with the reason.
func (t *translator) everApplies(name string, node *yaml.Node, known []string) bool {
	parsed, err := expr.Parse(node.Value)
	if _, isBoolean := text.BareBool(node.Value); err != nil || (isBoolean && node.Style == 0) {
		return true
	}
	for _, read := range parsed.Names() {
		if !read.Guarded && !slices.Contains(known, read.Name) {
			t.warn(node, name+" has no effect: no host has a variable "+text.Quote(read.Name)+`; for the text itself, write "'`+read.Name+`'"`)
			return false
		}
	}
	return true
}
