package inventory

import (
	"fmt"
	"maps"
	"slices"

	"scw-inventory/internal/groups"
	"scw-inventory/internal/hostname"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// describe names a machine in a collision. The project is often what tells two apart.
func describe(host *models.Host) string {
	project := text.Safe(host.ProjectID)
	if host.ProjectName != "" {
		project = text.Quote(host.ProjectName) + " (" + project + ")"
	}
	return host.String() + " of project " + project
}

// offerProjects adds a way out of a collision between machines of several projects.
func offerProjects(fix string, colliding []*Decision) string {
	for _, d := range colliding {
		if d.Host.ProjectID != colliding[0].Host.ProjectID {
			return fix + "\nthey are in different projects; to keep to one, add to the config: projects: [NAME or ID]"
		}
	}
	return fix
}

// usedNames is who uses each name.
type usedNames struct {
	hosts  map[string]int    // how many hosts have it
	groups map[string]string // the axis or rule that makes the group
}

func (b *builder) namesOf(kept []*Decision) usedNames {
	used := usedNames{hosts: make(map[string]int, len(kept)), groups: map[string]string{}}
	for _, d := range kept {
		used.hosts[d.Name]++
		for _, group := range d.allGroups() {
			used.groups[group.Name] = group.Source
		}
	}

	if b.Rules.AllowOwnGroup {
		entries := make(models.Inventory, len(kept))
		for i, d := range kept {
			entries[i] = d.Entry()
		}
		for name := range groups.HarmlessNamesakes(entries) {
			delete(used.groups, name)
		}
	}
	return used
}

func (n usedNames) isTaken(name string) bool { return n.hosts[name] > 0 || n.groups[name] != "" }

// clash says why a host may not have its name, or "".
func (n usedNames) clash(name string) string {
	switch {
	case models.IsReserved(name):
		return "a machine is named " + text.Quote(name) + ", which Ansible reserves"
	case n.groups[name] != "":
		return "a machine and a group from " + n.groups[name] + " are both named " + text.Quote(name)
	case n.hosts[name] > 1:
		return fmt.Sprintf("%d machines are named %s", n.hosts[name], text.Quote(name))
	}
	return ""
}

// clashing returns the hosts that may not have their names.
func (n usedNames) clashing(kept []*Decision) []*Decision {
	var found []*Decision
	for _, d := range kept {
		if n.clash(d.Name) != "" {
			found = append(found, d)
		}
	}
	return found
}

func (b *builder) suffixNames(kept []*Decision) {
	used := b.namesOf(kept)
	clashing := used.clashing(kept)

	claims := make([]hostname.Claim, len(clashing))
	for i, d := range clashing {
		claims[i] = hostname.Claim{Name: d.Name, ID: d.Host.ID}
	}

	for i, name := range hostname.Suffix(claims, used.isTaken) {
		clashing[i].Name = name
		b.budget.NextHost()
		b.construct(clashing[i])
	}
}

func (b *builder) checkNames(kept []*Decision) {
	fix := "rename one of them, or add to the config: on_collision: {hostnames: suffix}"
	if b.Rules.SuffixHostnames {
		fix = "rename the machine or the group: a suffix does not tell them apart"
	}

	used := b.namesOf(kept)
	for _, namesakes := range groupBy(used.clashing(kept), func(d *Decision) string { return d.Name }) {
		name := namesakes[0].Name
		finding := b.report(Finding{
			Code:     NameCollision,
			Severity: Fatal,
			Key:      name,
			Title:    used.clash(name),
			Fix:      offerProjects(fix, namesakes),
		}, namesakes...)

		for _, d := range namesakes {
			finding.add(describe(d.Host))
		}
	}
}

// groupBy gathers the decisions that have the same key, in the order in which each key first appears.
func groupBy[K comparable](decisions []*Decision, keyOf func(*Decision) K) [][]*Decision {
	var gathered [][]*Decision
	indexes := map[K]int{}
	for _, d := range decisions {
		key := keyOf(d)
		index, known := indexes[key]
		if !known {
			index = len(gathered)
			indexes[key] = index
			gathered = append(gathered, nil)
		}
		gathered[index] = append(gathered[index], d)
	}
	return gathered
}

// example is a group, with the first machine that is in it.
type example struct {
	group    *groups.Group
	decision *Decision
}

// spellings is the ways in which one group's name was written, each with an example.
type spellings map[string]example

// troubledGroups returns, by name, the groups that have several spellings or a reserved name.
func troubledGroups(kept []*Decision) map[string]spellings {
	all := map[string]spellings{}
	seen := map[*groups.Group]bool{}
	for _, d := range kept {
		for _, group := range d.allGroups() {
			if seen[group] {
				continue
			}
			seen[group] = true

			if all[group.Name] == nil {
				all[group.Name] = spellings{}
			}
			if _, known := all[group.Name][group.Spelling]; !known {
				all[group.Name][group.Spelling] = example{group: group, decision: d}
			}
		}
	}

	maps.DeleteFunc(all, func(name string, ways spellings) bool { return len(ways) == 1 && !models.IsReserved(name) })
	return all
}

func (b *builder) checkGroups(kept []*Decision) {
	findings := map[string]Finding{}
	for name, ways := range troubledGroups(kept) {
		if models.IsReserved(name) || !b.Rules.MergeGroups {
			findings[name] = b.groupFinding(name, ways)
		}
	}
	if len(findings) == 0 {
		return
	}

	for _, d := range kept {
		for _, group := range d.allGroups() {
			if finding, found := findings[group.Name]; found {
				b.report(finding, d)
			}
		}
	}
}

func (b *builder) groupFinding(name string, ways spellings) Finding {
	finding := Finding{Code: ReservedGroup, Severity: Fatal, Key: name}

	var examples []*Decision
	for _, spelling := range slices.Sorted(maps.Keys(ways)) {
		way := ways[spelling]
		examples = append(examples, way.decision)
		finding.add(fmt.Sprintf("%s, from %s, on %s", text.Quote(spelling), way.group.Source, describe(way.decision.Host)))
	}

	switch {
	case !models.IsReserved(name):
		finding.Code = GroupCollision
		finding.Title = fmt.Sprintf("%d spellings give the group %s", len(ways), text.Quote(name))
		finding.Fix = offerProjects("spell them alike, or add to the config: on_collision: {groups: merge}", examples)
	case b.Rules.MergeGroups:
		finding.Severity = Warning
		finding.Title = "no group " + text.Quote(name) + " was made, because Ansible reserves the name"
	default:
		finding.Title = "a group would be named " + text.Quote(name) + ", which Ansible reserves"
		finding.Fix = "give the rule a prefix, or leave that group out with: on_collision: {groups: merge}"
	}
	return finding
}
