package migrate

import (
	"cmp"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

var communityZones = map[string]string{
	"par1": "fr-par-1", "par2": "fr-par-2", "par3": "fr-par-3",
	"ams1": "nl-ams-1", "ams2": "nl-ams-2", "ams3": "nl-ams-3",
	"waw1": "pl-waw-1", "waw2": "pl-waw-2", "waw3": "pl-waw-3",

	"EMEA-FR-PAR1": "fr-par-1", "EMEA-FR-PAR2": "fr-par-2", "EMEA-NL-EVS": "nl-ams-1", "EMEA-PL-WAW1": "pl-waw-1",
}

// communityVariables are those that every host had, in our terms. One whose value is undefined is not set.
var communityVariables = []struct{ name, expression string }{
	{name: "arch", expression: "scaleway_instance.arch"},
	{name: "commercial_type", expression: "scaleway_instance.commercial_type"},
	{name: "id", expression: "scaleway_id"},
	{name: "organization", expression: "scaleway_organization_id"},
	{name: "state", expression: "scaleway_state"},
	{name: "hostname", expression: "scaleway_hostname"},
	{name: "tags", expression: "scaleway_raw.tags"},
	{name: "public_ipv4", expression: "scaleway_raw.public_ip.address"},
	{name: "public_ipv6", expression: "scaleway_raw.ipv6.address"},
	{name: "private_ipv4", expression: "[scaleway_raw.private_ip] | select | first"},
}

// community translates community.general.scaleway.
func community(t *translator) {
	t.warnOfEmptyLists("tags", "regions", "hostnames")

	t.communityAccount()
	t.set("products", inlineList("instance"), "To widen: add elastic_metal and apple_silicon.")
	t.communityRegions()
	t.skipPrivateNetworks()
	t.set("include_raw", boolean(true), "The old expressions read the API's object.")

	// When it filtered by tags, only those tags made groups.
	groupTags := "scaleway_tags"
	tags := t.takeFilledList("tags")
	if len(tags) > 0 {
		t.set("tags", sequence(tags...), "")
		groupTags += " | select('in', " + listLiteral(values(tags)) + ") | list"
	}
	t.set("filters", sequence(scalar("scaleway_raw.location is mapping")),
		"A stopped Instance has no location and was not listed. To list it, remove this filter.")

	t.set("hostnames", t.communityHostnames(),
		"A machine that has none of these is left out, now with a warning. Add id to keep it.")
	t.turnOffOurDefaults()
	t.set("keyed_groups", sequence(unprefixedGroups(groupTags), unprefixedGroups("scaleway_zone")),
		"No empty group is made for an alias such as par1.")
	t.set("compose", t.communityCompose(), "")
}

func (t *translator) communityAccount() {
	variables := []string{"SCW_TOKEN", "SCW_API_KEY", "SCW_OAUTH_TOKEN"}

	token := t.take("oauth_token")
	if token == nil {
		t.warnOfSeveralTokens(variables)
	}
	t.set("secret_key", cmp.Or(token, t.fromEnvironment(variables...)), "")
	t.set("profile", t.take("scw_profile"), "")

	t.oldAccount = oldAccount{ignoredVariables: []string{"SCW_SECRET_KEY", "SCALEWAY_TOKEN", "SCW_PROFILE"}}
}

// warnOfSeveralTokens is needed because Ansible takes the last of an option's variables that is set.
func (t *translator) warnOfSeveralTokens(variables []string) {
	getenv := t.environment.Getenv
	set := slice.Filter(variables, func(variable string) bool { return getenv(variable) != "" })
	if len(set) < 2 {
		return
	}

	first, last := set[0], set[len(set)-1]
	if getenv(first) != getenv(last) {
		t.Warnings = append(t.Warnings, Warning{Line: t.pluginLine, Text: "the secret key comes from " + first +
			", but " + t.plugin + " took another, from " + last + "; unset the one that you do not mean"})
	}
}

func (t *translator) communityRegions() {
	aliases := t.takeFilledList("regions")
	if len(aliases) == 0 {
		t.set("zones", inlineList("fr-par-1", "fr-par-2", "nl-ams-1", "pl-waw-1"),
			"The old default. Release 12.0.0 added five zones to it. To list every zone, remove this line.")
		t.warnOfUnlistedZones(nil, []string{"fr-par-3", "nl-ams-2", "nl-ams-3", "pl-waw-2", "pl-waw-3"},
			"with no regions, only par1, par2, ams1 and waw1 are listed. Since 12.0.0, community.general "+
				"also lists these machines; set regions to choose")
		return
	}

	var zones []*yaml.Node
	for _, alias := range aliases {
		zone, isExact := communityZones[alias.Value]
		if !isExact {
			zone = cmp.Or(communityZones[strings.ToLower(alias.Value)], communityZones[strings.ToUpper(alias.Value)])
		}

		entry := "regions: " + text.Quote(alias.Value)
		if zone == "" {
			t.warn(alias, entry+" has no effect: "+t.plugin+" only knew names such as par1, and listed nothing for it")
			continue
		}
		if !isExact {
			t.warn(alias, entry+" is listed here, but "+t.plugin+" listed nothing for it, because of its letter case")
		}
		zones = append(zones, replacing(alias, zone))
	}

	if len(zones) == 0 {
		t.set("exclude", mapping(scalar("names"), inlineList("*")),
			"No entry of regions was known, so nothing was listed. Replace this with regions or zones.")
	}
	t.set("zones", sequence(zones...), "To list every zone, remove this key.")
}

func (t *translator) communityHostnames() *yaml.Node {
	sources := t.takeList("hostnames")
	if len(sources) == 0 {
		sources = []*yaml.Node{scalar("public_ipv4")}
	}

	// The addresses were not what their names say: public_ipv4 is an IPv6 address when that comes first.
	for i, source := range sources {
		for _, variable := range communityVariables {
			isAddress := strings.Contains(variable.name, "_ip")
			if isAddress && strings.EqualFold(source.Value, variable.name) {
				sources[i] = replacing(source, "{{ "+variable.expression+" }}")
			}
		}
	}
	return sequence(sources...)
}

func (t *translator) communityCompose() *yaml.Node {
	variables := mapping()
	for _, p := range t.takeVariables() {
		expression, err := rewriteForRawObject(p.value)
		if err != nil {
			t.warn(p.value, "variables."+text.Safe(p.key.Value)+" is not set: "+err.Error())
			continue
		}
		variables.Content = append(variables.Content, replacing(p.key, p.key.Value), replacing(p.value, expression))
	}

	compose := mapping()
	for _, variable := range communityVariables {
		if !hasKey(variables, variable.name) {
			compose.Content = append(compose.Content, scalar(variable.name), scalar(variable.expression))
		}
	}
	compose.Content = append(compose.Content, variables.Content...)
	return compose
}
