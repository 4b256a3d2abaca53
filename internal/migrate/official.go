package migrate

import (
	"cmp"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/text"
)

// The fields that its hostnames and variables could name, in our terms.
var officialFields = map[string]string{
	"id":           "scaleway_id",
	"tags":         "[scaleway_product | replace('silicon', 'sillicon')] + scaleway_tags",
	"zone":         "scaleway_zone",
	"state":        "scaleway_state",
	"hostname":     "scaleway_hostname if scaleway_product == 'instance' else scaleway_name",
	"public_ipv4":  "scaleway_public_ipv4[0]",
	"public_ipv6":  "scaleway_public_ipv6[0]",
	"private_ipv4": "scaleway_private_ipv4[0]",
	"vpc_ipv4":     "scaleway_private_ipv4[0]",
	"vpc_ipv6":     "scaleway_private_ipv6[0]",
	"public_dns":   "scaleway_id ~ '.pub.instances.scw.cloud' if scaleway_product == 'instance'",
	"private_dns":  "scaleway_id ~ '.priv.instances.scw.cloud' if scaleway_product == 'instance'",
}

// official translates scaleway.scaleway.scaleway.
func official(t *translator) {
	t.carry("profile", "access_key", "secret_key", "api_url", "api_allow_insecure", "user_agent", "organization_id")
	t.set("config_file", cmp.Or(t.take("config_file"), t.fromEnvironment("SCW_CONFIG_FILE")), "")
	t.keepToProject(nil)
	if zones := t.takeList("zones"); len(zones) > 0 {
		t.set("zones", sequence(zones...), "")
	} else {
		t.set("zones", words("fr-par-1", "fr-par-2", "fr-par-3", "nl-ams-1", "nl-ams-2", "pl-waw-1", "pl-waw-2"),
			"The old default. To list every zone, remove this line.")
	}
	if regions := t.take("regions"); regions != nil {
		t.warn(regions, "regions has no effect: "+t.plugin+" ignored it too, although its example has it. Did you mean zones?")
	}
	if tags := t.takeList("tags"); len(tags) > 0 {
		t.set("tags", sequence(tags...), "Apple silicon machines used to be listed whatever their tags; now they need them too.")
		t.set("tags_match", scalar("all"), "")
	}

	hostnames := t.officialHostnames()
	compose, filters := t.officialCompose()
	t.set("filters", sequence(append([]*yaml.Node{t.officialStates()}, filters...)...),
		"state only narrowed Instances, and a machine that lacked a field named under variables was dropped.\nTo widen, remove a filter.")
	t.set("hostnames", hostnames, "A machine that has none of these is left out with a warning. Add id to keep it.")
	if !mentions(hostnames, "private_ipv") && !mentions(compose, "private_ipv") {
		t.set("private_networks", truth("false"), "To get private addresses and networks, remove this line; the key then needs to read IPAM and VPC.")
	}
	t.setOldDefaults()
	t.set("sanitize_group_names", truth("false"), "A tag keeps its = and . in a group's name; -, : and spaces become _, and now any other sign too.")
	t.set("keyed_groups", sequence(
		bareGroups("scaleway_tags | map('trim') | map('regex_replace', '[- :]', '_') | list"),
		bareGroups("scaleway_zone | replace('-', '_')"),
		bareGroups("scaleway_product | replace('silicon', 'sillicon')"),
	), "The group of Apple machines keeps its old spelling.")
	t.set("compose", compose, "")
	t.carryCache()
}

// keepToProject keeps to the projects listed, else to project_id, else to the default project.
func (t *translator) keepToProject(projects []*yaml.Node) {
	const widen = "To list every project that the key sees, remove this key."
	if project := t.take("project_id"); len(projects) == 0 && project != nil && !strings.Contains(project.Value, "SCW_DEFAULT_PROJECT_ID") {
		projects = []*yaml.Node{project}
	}
	if len(projects) == 0 {
		t.set("default_project_only", truth("true"), widen)
	}
	t.set("projects", sequence(projects...), widen)
}

func (t *translator) officialStates() *yaml.Node {
	asked, states := t.takeList("state"), []string{"running"}
	if len(asked) > 0 {
		states = values(asked)
	}
	for i, state := range states {
		states[i] = strings.ReplaceAll(strings.ToLower(state), "_", " ")
	}
	filter := scalar("scaleway_product != 'instance' or scaleway_state in " + listLiteral(states))
	if len(asked) > 0 {
		filter.Line = asked[0].Line
	}
	return filter
}

func (t *translator) officialHostnames() *yaml.Node {
	sources := t.takeList("hostnames")
	if len(sources) == 0 {
		return words("public_ipv4")
	}
	for i, source := range sources {
		switch field := strings.ToLower(source.Value); field {
		case "hostname":
			sources[i] = at(source, "{{ "+officialFields[field]+" }}")
		case "vpc_ipv4", "vpc_ipv6":
			sources[i] = at(source, strings.Replace(field, "vpc", "private", 1))
		}
	}
	return sequence(sources...)
}

// officialCompose also returns a filter for each field that a machine may lack: such a host was dropped.
func (t *translator) officialCompose() (compose *yaml.Node, filters []*yaml.Node) {
	for _, p := range t.takeVariables() {
		field := strings.ToLower(p.content.Value)
		source, known := officialFields[field]
		if !known {
			t.warn(p.content, "variables."+text.Safe(p.key.Value)+" is not set: "+text.Quote(field)+" is none of the fields of "+t.plugin)
			continue
		}
		compose = cmp.Or(compose, mapping())
		compose.Content = append(compose.Content, at(p.key, p.key.Value), at(p.content, source))
		if strings.HasSuffix(field, "_dns") {
			filters = append(filters, at(p.content, "scaleway_product == 'instance'"))
		} else if list, isFirst := strings.CutSuffix(source, "[0]"); isFirst {
			filters = append(filters, at(p.content, list))
		}
	}
	return compose, filters
}
