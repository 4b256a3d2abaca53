package inventory

import (
	"slices"
	"strconv"
	"strings"

	"scw-inventory/internal/hostname"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/models"
)

// fixFor returns the ways out of the collisions of one cause, the best first, each on a line.
func (r *Result) fixFor(alike []*Finding, projectNames map[string]string) string {
	fixes := r.fixesOfCause(alike, projectNames)
	isOfMachines := alike[0].cause == namesAcrossProjects || alike[0].cause == sharedAddresses
	if isOfMachines && slices.ContainsFunc(alike, spansProjects) {
		fixes = append(fixes, "or keep to one project with: projects: [NAME or ID]")
	}
	return strings.Join(fixes, "\n")
}

func spansProjects(finding *Finding) bool {
	first := finding.parties[0].Host.ProjectID
	return slices.ContainsFunc(finding.parties, func(p party) bool { return p.Host.ProjectID != first })
}

func (r *Result) fixesOfCause(alike []*Finding, projectNames map[string]string) []string {
	switch alike[0].cause {
	case groupSpellings:
		return []string{"spell them alike, or add to the config: on_collision: {groups: merge}"}
	case reservedGroups:
		return []string{"give the rule a prefix, or drop the group with: on_collision: {groups: merge}"}
	case sharedAddresses:
		return []string{
			"tell them apart with address_priority, or with bastion: true",
			"or add to the config: on_collision: {addresses: allow}",
		}
	}

	if r.Rules.SuffixHostnames {
		return []string{"rename the machine or the group: a suffix does not tell them apart"}
	}
	if renaming := r.renamingFor(alike, projectNames); renaming != nil {
		return append(renaming, "or add the id to these names alone with: on_collision: {hostnames: suffix}")
	}
	return []string{"rename one of them, or add to the config: on_collision: {hostnames: suffix}"}
}

// renamingFor advises a line of hostnames that tells these namesakes apart. It is nil if no line would.
func (r *Result) renamingFor(alike []*Finding, projectNames map[string]string) []string {
	if alike[0].cause != namesAcrossProjects {
		return nil
	}

	var owner, variable string
	switch {
	case r.tellsApart(alike, func(host *models.Host) string { return projectNames[host.ProjectID] }):
		owner, variable = "project", hostvars.ProjectName
	case r.tellsApart(alike, func(host *models.Host) string { return host.Profile }):
		owner, variable = "profile", hostvars.Profile // each account has a project named default
	default:
		return nil
	}

	edit := "add to the config:"
	if r.Rules.Origins["hostnames"] != "" {
		edit = "replace " + r.Rules.Cite("hostnames") + " with:"
	}
	advice := []string{
		"to end every host's name with its " + owner + ", " + edit,
		"  " + hostnamesEndingWith(variable, r.Rules.Hostnames),
	}
	if len(r.Rules.Filter.Exclude.Names) > 0 {
		advice = append(advice, "then make "+r.Rules.Cite("exclude.names")+" match the new names")
	}
	return advice
}

// tellsApart is true if every host has a value, and no two machines of a collision have the same.
func (r *Result) tellsApart(alike []*Finding, valueOf func(*models.Host) string) bool {
	asInAName := func(host *models.Host) string { return hostname.Sanitize(valueOf(host)) }
	lacksValue := func(d *Decision) bool { return d.Kept() && valueOf(d.Host) == "" }
	stillCollides := func(finding *Finding) bool { return !finding.differIn(asInAName) }

	return !slices.ContainsFunc(r.Decisions, lacksValue) && !slices.ContainsFunc(alike, stillCollides)
}

// hostnamesEndingWith is the config's hostnames, with a variable after each source that can repeat.
func hostnamesEndingWith(variable string, sources []hostname.Source) string {
	entries := make([]string, len(sources))
	for i, source := range sources {
		entries[i] = source.String()
		if template := asTemplate(source); template != "" {
			entries[i] = strconv.Quote(template + "-{{ " + variable + " }}")
		}
	}
	return "hostnames: [" + strings.Join(entries, ", ") + "]"
}

// asTemplate is "" for an id or a public address, which no two machines share.
func asTemplate(source hostname.Source) string {
	switch {
	case source.Template != nil:
		return source.String()
	case source.Tag != "":
		return "{{ scaleway_labels['" + source.Tag + "'] }}"
	case source.Field == "name", source.Field == "hostname":
		return "{{ scaleway_" + source.Field + " }}"
	case strings.HasPrefix(source.Field, "private_"):
		return "{{ scaleway_" + source.Field + "[0] }}"
	}
	return ""
}
