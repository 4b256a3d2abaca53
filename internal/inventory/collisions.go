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

// cause is why things collide. All the collisions of one cause are said in one message, with one fix.
type cause uint8

const (
	noCollision cause = iota
	namesAcrossProjects
	namesInOneProject
	takenNames // by a group, or by Ansible
	groupSpellings
	reservedGroups
	sharedAddresses
)

// party is a machine in a collision.
type party struct {
	*Decision
	role    string // what the machine brings to the collision, if its name does not say
	project string // as a message names it
}

// checkCollisions finds whatever Ansible would merge in silence.
func (b *builder) checkCollisions(kept []*Decision) {
	b.checkNames(kept)
	b.checkAddresses(kept)
	b.checkGroups(kept)
	b.NameProjects(b.Fleet.Projects)
}

// usedNames is who uses each name.
type usedNames struct {
	hosts  map[string]int    // how many hosts have the name
	groups map[string]string // the axis or rule that makes the group
}

func (b *builder) namesOf(kept []*Decision) usedNames {
	used := usedNames{hosts: make(map[string]int, len(kept)), groups: map[string]string{}}
	for _, group := range b.Rules.DeclaredGroups {
		used.groups[group] = b.Rules.Cite("declared_groups")
	}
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
	used := b.namesOf(kept)
	for _, namesakes := range groupBy(used.clashing(kept), func(d *Decision) string { return d.Name }) {
		name := namesakes[0].Name
		finding := Finding{Code: NameCollision, Severity: Fatal, Key: name, Title: used.clash(name)}
		for _, d := range namesakes {
			finding.parties = append(finding.parties, party{Decision: d})
		}

		switch {
		case models.IsReserved(name) || used.groups[name] != "":
			finding.cause = takenNames
		case finding.differIn(func(host *models.Host) string { return host.ProjectID }):
			finding.cause = namesAcrossProjects
		default:
			finding.cause = namesInOneProject
		}
		b.report(finding, namesakes...)
	}
}

// differIn tells whether each machine of a collision has a value of its own.
func (f *Finding) differIn(valueOf func(*models.Host) string) bool {
	values := map[string]bool{}
	for _, party := range f.parties {
		values[valueOf(party.Host)] = true
	}
	return len(values) == len(f.parties) && !values[""]
}

// checkAddresses refuses machines that Ansible would take for one, because it dials them alike.
func (b *builder) checkAddresses(kept []*Decision) {
	if b.Rules.ShareAddresses {
		return
	}

	for _, sharing := range groupBy(kept, routeOf) {
		if len(sharing) < 2 || sharing[0].AnsibleHost() == "" {
			continue
		}

		shared := routeOf(sharing[0]).String()
		finding := Finding{Code: AddressCollision, Severity: Fatal, Key: shared, cause: sharedAddresses}
		finding.Title = fmt.Sprintf("%d machines would be reached at %s", len(sharing), shared)
		for _, d := range sharing {
			network := ""
			if dialled := d.DialledAddress(); dialled != nil && dialled.Via != nil {
				network = "on " + dialled.Via.Network.String()
			}
			finding.parties = append(finding.parties, party{Decision: d, role: network})
		}
		b.report(finding, sharing...)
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
	finding := Finding{Code: ReservedGroup, Severity: Fatal, Key: name, cause: reservedGroups}
	for _, spelling := range slices.Sorted(maps.Keys(ways)) {
		way := ways[spelling]
		role := text.Quote(spelling) + " from " + way.group.Source
		finding.parties = append(finding.parties, party{Decision: way.decision, role: role})
	}

	switch {
	case !models.IsReserved(name):
		finding.Code = GroupCollision
		finding.cause = groupSpellings
		finding.Title = fmt.Sprintf("%d spellings give the group %s", len(ways), text.Quote(name))
	case b.Rules.MergeGroups:
		finding.Severity = Warning
		finding.Title = "no group " + text.Quote(name) + " was made, because Ansible reserves the name"
	default:
		finding.Title = "a group would be named " + text.Quote(name) + ", which Ansible reserves"
	}
	return finding
}
