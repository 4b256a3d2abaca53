package migrate

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/models"
	"scw-inventory/internal/place"
	"scw-inventory/internal/text"
)

// stephrobertZones are those that it asked when the file names none.
var stephrobertZones = []string{
	"fr-par-1", "fr-par-2", "fr-par-3", "nl-ams-1", "nl-ams-2", "nl-ams-3", "pl-waw-1", "pl-waw-2", "pl-waw-3",
	"it-mil-1",
}

// stephrobert translates stephrobert.scaleway.compute, whose keys are mostly ours.
func stephrobert(t *translator) {
	t.stephrobertAccount()
	t.stephrobertProducts()
	t.stephrobertPlaces()
	t.set("organizations", sequence(t.takeList("organizations")...), "")
	t.set("tags", sequence(t.takeList("tags")...), "")
	t.carry("tags_match")
	t.stephrobertStates()
	t.stephrobertExclude()

	variables, fieldFilters := t.officialVariables()
	t.set("filters", sequence(fieldFilters...),
		"A machine that lacked a field named under variables was dropped. To widen, remove a filter.")

	t.carry("require_address", "include_raw", "leading_separator")
	t.set("hostnames", t.takeWithOurFieldNames("hostnames"), "")
	t.set("address_priority", t.takeWithOurFieldNames("address_priority"), "")
	t.stephrobertAddress()

	t.set("group_by", cmp.Or(sequence(t.takeList("group_by")...), inlineList("product", "project", "region", "zone")),
		"The default here also has state, tags, vpc and private_network.")
	t.set("group_spelling", scalar("stephrobert"),
		"Keeps the names of the scw_ groups: a run of signs is one _, and a leading digit gets another.")
	t.setCollisions(stringMap("hostnames", "suffix", "groups", "merge", "addresses", "allow"),
		"The default here is to refuse all three. Machines that share a name each get the start of their id after it.")

	t.carryConstructed(variables)
	t.stephrobertStrict()
	t.carryCache()
}

func (t *translator) stephrobertAccount() {
	t.carry("profile", "config_file", "access_key", "secret_key", "api_url", "api_allow_insecure", "user_agent",
		"organization_id")

	projects := t.takeList("projects")
	_, hasProjectID := t.old["project_id"]
	t.keepToProject(projects)

	t.oldAccount = oldAccount{
		ignoredVariables: []string{"SCW_TOKEN", "SCALEWAY_TOKEN"},
		readsOneProject:  len(projects) == 0 && !hasProjectID,
	}
}

func (t *translator) stephrobertProducts() {
	products := t.takeFilledList("products")
	if hasValue(products, "all") {
		t.set("products", inlineList("instance", "elastic_metal", "apple_silicon"),
			"all meant these three; here it adds dedibox.")
	} else {
		t.set("products", sequence(products...), "")
	}
}

func (t *translator) stephrobertPlaces() {
	zones := t.takeList("zones")
	regions := t.takeFilledList("regions")
	if len(zones) > 0 {
		t.set("zones", sequence(zones...), "") // here, regions would add to the zones
		return
	}

	t.warnIfAny(nil, "these machines are in zones that "+t.plugin+" did not ask; set zones to choose",
		func(machine *models.Machine) bool {
			return machine.Product == models.Instance && !slices.Contains(stephrobertZones, machine.Zone)
		})
	if len(regions) == 0 {
		return
	}

	t.set("regions", sequence(regions...),
		"The old plugin listed machines in every region, whatever this said. To do the same, remove this key.")

	elsewhere := slices.Clone(stephrobertZones)
	for _, region := range regions {
		name, _ := place.Parse(region.Value)
		elsewhere = slices.DeleteFunc(elsewhere, func(zone string) bool {
			return strings.HasPrefix(name, models.RegionOf(zone))
		})
	}
	t.warnOfUnlistedZones(regions[0], elsewhere, "regions leaves out these machines, but "+t.plugin+
		" listed every region whatever it said; remove it to list them, or use zones")
}

func (t *translator) stephrobertStates() {
	states := t.takeFilledList("states")
	alias := t.takeFilledList("state")
	if len(states) == 0 {
		states = alias
	} else if len(alias) > 0 {
		t.warn(alias[0], "state has no effect, since states is set too; keep one")
	}
	t.set("states", sequence(states...), "Here running also covers ready, which is the other products' word.")

	if coversReadyOnlyHere(states) {
		t.warnIfAny(states[0], "states: running also keeps these machines, which are ready. "+t.plugin+
			" left them out; add ready to the list, or set products", isReady)
	}
}

// coversReadyOnlyHere is needed because the plugin compared states exactly.
func coversReadyOnlyHere(states []*yaml.Node) bool {
	return hasValue(states, "running") && !hasValue(states, "ready")
}

func isReady(machine *models.Machine) bool { return machine.State == "ready" }

// stephrobertExclude warns where our exclude leaves out more than the plugin's did.
func (t *translator) stephrobertExclude() {
	exclude := t.take("exclude")
	t.set("exclude", exclude, "")

	for _, p := range pairs(exclude) {
		entries := listItems(p.value)

		switch strings.ToLower(p.key.Value) {
		case "names":
			t.warn(p.key, "exclude.names is obeyed here, but "+t.plugin+" ignored it")
		case "states":
			if coversReadyOnlyHere(entries) {
				t.warnIfAny(p.key, "exclude.states: running also leaves out these machines, which are ready. "+
					t.plugin+" listed them; add ready to the list to say so", isReady)
			}
		case "tags":
			exact := values(entries)
			t.warnIfAny(p.key, "exclude.tags takes globs here, so it also leaves out these machines. "+
				t.plugin+" listed them", func(machine *models.Machine) bool { return matchesOnlyAsGlob(exact, machine) })
		}
	}
}

func matchesOnlyAsGlob(patterns []string, machine *models.Machine) bool {
	matches := false
	for _, tag := range machine.Tags {
		if slices.Contains(patterns, tag) {
			return false
		}
		if _, isMatch := text.FirstGlob(patterns, tag); isMatch {
			matches = true
		}
	}
	return matches
}

func (t *translator) stephrobertAddress() {
	address := t.take("address")
	for _, p := range pairs(address) {
		p.key.Value = strings.TrimSuffix(p.key.Value, "_id") // ours takes a name or an id
	}
	t.set("address", address, "")
}

func (t *translator) stephrobertStrict() {
	strict := t.filled("strict", t.take("strict"))
	if strict == nil {
		return
	}
	t.set("strict", strict, "")

	isStrict, isBoolean := text.Bool(strict.Value)
	if isBoolean && !isStrict {
		t.set("allow_partial", boolean(true),
			"strict: false also let a listing fail. Remove this line to get all machines or an error.")
	}
}

func (t *translator) takeWithOurFieldNames(name string) *yaml.Node {
	ourNames := map[string]string{"hostname": "name", "vpc_ipv4": "private_ipv4", "vpc_ipv6": "private_ipv6"}

	items := t.takeList(name)
	for i, item := range items {
		if ours, isAlias := ourNames[strings.ToLower(item.Value)]; isAlias {
			items[i] = replacing(item, ours)
		}
	}
	return sequence(items...)
}
