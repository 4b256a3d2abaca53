package migrate

import (
	"cmp"
	"strings"

	"gopkg.in/yaml.v3"
)

// This file translates what several plugins have in common.

// carryCache translates Ansible's inventory cache.
func (t *translator) carryCache() {
	t.set("cache", t.take("cache"),
		"This cache is a file of its own: cache_plugin is not used, and --flush-cache is SCW_INVENTORY_REFRESH=1.")

	timeout := t.take("cache_timeout")
	if timeout != nil && timeout.Value == "0" {
		t.set("cache_timeout", replacing(timeout, "8760h"), "0 meant for ever.")
	} else {
		t.set("cache_timeout", timeout, "")
	}

	t.drop("cache_plugin", "cache_connection", "cache_prefix")
}

// keepToProject keeps to the projects listed, else to project_id, else to the default project.
func (t *translator) keepToProject(projects []*yaml.Node) {
	const widen = "To list every project that the key sees, remove this key."

	project := t.take("project_id")
	namesProject := project != nil && !strings.Contains(project.Value, "SCW_DEFAULT_PROJECT_ID")
	if len(projects) == 0 && namesProject {
		projects = []*yaml.Node{project}
	}

	if len(projects) == 0 {
		t.set("default_project_only", boolean(true), widen)
	}
	t.set("projects", sequence(projects...), widen)
}

// skipPrivateNetworks spares a key the permissions that the old plugin did not need, unless the file says otherwise.
func (t *translator) skipPrivateNetworks() {
	t.set("private_networks", cmp.Or(t.take("private_networks"), boolean(false)),
		"To get private addresses and networks, remove this line; the key then needs to read IPAM and VPC.")
}

// setCollisions gives on_collision the old plugin's behaviour, except where the file has that key itself.
func (t *translator) setCollisions(oldBehaviour *yaml.Node, comment string) {
	onCollision := cmp.Or(t.take("on_collision"), mapping())
	if onCollision.Kind != yaml.MappingNode {
		t.set("on_collision", onCollision, "") // for the config to refuse
		return
	}

	merged := mapping()
	var writtenKeys []*yaml.Node
	for _, p := range pairs(onCollision) {
		if p.value.Tag != "!!null" {
			merged.Content = append(merged.Content, p.key, p.value)
			writtenKeys = append(writtenKeys, p.key)
		}
	}
	for _, p := range pairs(oldBehaviour) {
		if !hasValue(writtenKeys, p.key.Value) {
			merged.Content = append(merged.Content, p.key, p.value)
		}
	}
	t.set("on_collision", merged, comment)
}

// turnOffOurDefaults turns off what community.general and scaleway.scaleway did not do.
func (t *translator) turnOffOurDefaults() {
	t.set("address_priority", inlineList(),
		"The old plugin chose no address. Remove this line to have ansible_host set where compose does not.")
	t.set("group_by", inlineList(), "Remove this line to get the scw_ groups too.")
	t.setCollisions(stringMap("groups", "merge", "addresses", "allow", "own_group", "allow"),
		"Two machines with one name used to become one host, and one was lost. That is now refused;\n"+
			"hostnames: suffix here keeps both.")
	t.set("strict", boolean(false), "")
	t.set("group_spelling", scalar("verbatim"),
		"A group's name keeps letters, digits, spaces and _-=.:/@+,%^ as before. Any other sign now becomes _.")
}

// unprefixedGroups is an entry of keyed_groups whose groups are named by the values alone.
func unprefixedGroups(key string) *yaml.Node {
	return stringMap("key", key, "separator", "")
}

func (t *translator) takeVariables() []pair {
	variables := t.take("variables")
	if variables != nil && variables.Kind != yaml.MappingNode {
		t.warn(variables, "variables has no effect: it must be `name: value` lines")
	}
	return pairs(variables)
}
