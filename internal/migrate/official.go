package migrate

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

const (
	officialProduct = "scaleway_product | replace('silicon', 'sillicon')"
	// It did not read the tags of Apple machines.
	officialTags = "([] if scaleway_product == 'apple_silicon' else scaleway_tags)"
)

// officialFields are what its hostnames and variables could name, in our terms.
var officialFields = map[string]string{
	"id":           "scaleway_id",
	"tags":         "[" + officialProduct + "] + " + officialTags,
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

// official translates scaleway.scaleway.scaleway, as of its release 2.7.0.
func official(t *translator) {
	t.warnOfEmptyLists("zones", "state", "hostnames")

	t.officialAccount()
	t.officialZones()
	t.officialTagFilter()

	hostnames := t.officialHostnames()
	compose, fieldFilters := t.officialVariables()
	filters := append([]*yaml.Node{t.officialStateFilter()}, fieldFilters...)
	t.set("filters", sequence(filters...),
		"state only narrowed Instances, and a machine that lacked a field named under variables was dropped.\n"+
			"To widen, remove a filter.")
	t.set("hostnames", hostnames, "A machine that has none of these is left out with a warning. Add id to keep it.")
	if !mentions(hostnames, "private_ipv") && !mentions(compose, "private_ipv") {
		t.skipPrivateNetworks()
	}

	t.turnOffOurDefaults()
	keyedGroups := sequence(
		unprefixedGroups(officialTags+" | map('trim') | map('regex_replace', '[- ]', '_') | list"),
		unprefixedGroups("scaleway_zone | replace('-', '_')"),
		unprefixedGroups(officialProduct),
	)
	t.set("keyed_groups", keyedGroups,
		"The group of Apple machines keeps its old spelling, and their tags make no groups.")
	t.set("compose", compose, "")
	t.carryCache()
}

func (t *translator) officialAccount() {
	t.carry("profile", "access_key", "secret_key", "api_url", "api_allow_insecure", "user_agent", "organization_id")
	t.set("config_file", cmp.Or(t.take("config_file"), t.fromEnvironment("SCW_CONFIG_FILE")), "")
	t.keepToProject(nil)

	t.oldAccount = oldAccount{
		ignoresSecretKey: true,
		ignoredVariables: []string{"SCW_TOKEN", "SCALEWAY_TOKEN"},
		defaultProfile:   "default",
		readsOneProject:  true,
	}
}

func (t *translator) officialZones() {
	zones := t.takeList("zones")
	if len(zones) > 0 {
		t.set("zones", sequence(zones...), "")
	} else {
		t.set("zones", inlineList("fr-par-1", "fr-par-2", "fr-par-3", "nl-ams-1", "nl-ams-2", "pl-waw-1", "pl-waw-2"),
			"The old default. To list every zone, remove this line.")
	}

	regions := t.take("regions")
	if regions != nil {
		t.warn(regions, "regions has no effect: "+t.plugin+" ignored it too, although its example has it. "+
			"Did you mean zones?")
	}
}

func (t *translator) officialTagFilter() {
	tags := t.takeFilledList("tags")
	if len(tags) == 0 {
		return
	}

	t.set("tags", sequence(tags...),
		"Apple silicon machines used to be listed whatever their tags; now they need them too.")
	t.set("tags_match", scalar("all"), "")

	wanted := values(tags)
	t.warnIfAny(tags[0], "tags leaves out these Apple silicon machines, which "+t.plugin+
		" listed whatever their tags; tag them to keep them",
		func(machine *models.Machine) bool {
			lacks := func(tag string) bool { return !slices.Contains(machine.Tags, tag) }
			return machine.Product == models.AppleSilicon && slices.ContainsFunc(wanted, lacks)
		})
}

func (t *translator) officialStateFilter() *yaml.Node {
	asked := t.takeFilledList("state")
	if len(asked) == 0 {
		asked = []*yaml.Node{scalar("running")}
	}

	states := values(asked)
	for i, state := range states {
		states[i] = strings.ReplaceAll(strings.ToLower(state), "_", " ")
	}
	return replacing(asked[0], "scaleway_product != 'instance' or scaleway_state in "+listLiteral(states))
}

func (t *translator) officialHostnames() *yaml.Node {
	sources := t.takeList("hostnames")
	if len(sources) == 0 {
		return inlineList("public_ipv4")
	}

	for i, source := range sources {
		field := strings.ToLower(source.Value)
		switch field {
		case "hostname":
			sources[i] = replacing(source, "{{ "+officialFields[field]+" }}")
		case "vpc_ipv4", "vpc_ipv6":
			sources[i] = replacing(source, strings.Replace(field, "vpc", "private", 1))
		}
	}
	return sequence(sources...)
}

// officialVariables translates variables, and gives nil for none. It also returns a filter for each
// field that a machine may lack, since such a host was dropped.
func (t *translator) officialVariables() (compose *yaml.Node, filters []*yaml.Node) {
	for _, p := range t.takeVariables() {
		field := strings.ToLower(p.value.Value)
		expression, known := officialFields[field]
		if !known {
			t.warn(p.value, "variables."+text.Safe(p.key.Value)+" is not set: "+text.Quote(field)+
				" is none of the fields of "+t.plugin+", which listed no host with it")
			continue
		}

		compose = cmp.Or(compose, mapping())
		compose.Content = append(compose.Content, replacing(p.key, p.key.Value), replacing(p.value, expression))

		addresses, isFirstAddress := strings.CutSuffix(expression, "[0]")
		switch {
		case isFirstAddress:
			filters = append(filters, replacing(p.value, addresses))
		case strings.HasSuffix(field, "_dns"):
			filters = append(filters, replacing(p.value, "scaleway_product == 'instance'"))
		}
	}
	return compose, filters
}
