package inventory

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"scw-inventory/internal/expr"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/hostname"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// names is who uses each name: hosts, and groups.
type names struct {
	hosts  map[string]int
	groups map[string]string // to the axis or rule that makes it
}

func namesOf(kept []*Decision) names {
	used := names{make(map[string]int, len(kept)), map[string]string{}}
	for _, d := range kept {
		used.hosts[d.Name]++
		for _, group := range d.allGroups() {
			used.groups[group.Name] = group.Source
		}
	}
	return used
}

// clash says why a host may not have its name, or "".
func (n names) clash(name string) string {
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

func (b *builder) suffixNames(kept []*Decision) {
	used := namesOf(kept)
	clashing := slices.DeleteFunc(slices.Clone(kept), func(d *Decision) bool { return used.clash(d.Name) == "" })
	claims := make([]hostname.Claim, len(clashing))
	for i, d := range clashing {
		claims[i] = hostname.Claim{Name: d.Name, ID: d.Host.ID}
	}
	for i, name := range hostname.Suffix(claims, func(name string) bool { return used.hosts[name] > 0 || used.groups[name] != "" }) {
		clashing[i].Name = name
		b.budget.NextHost()
		b.construct(clashing[i])
	}
}

func (b *builder) judgeNames(kept []*Decision) {
	used, fix := namesOf(kept), "rename one of them, or add to the config: on_collision: {hostnames: suffix}"
	if b.Rules.SuffixHostnames {
		fix = "rename the machine or the group: a suffix does not tell them apart"
	}
	for _, d := range kept {
		if clash := used.clash(d.Name); clash != "" {
			b.report(Finding{Title: clash, Fix: fix, Fatal: true, Collision: true}, d.Host.String(), d)
		}
	}
}

func (b *builder) judgeGroups(kept []*Decision) {
	// Each spelling of each name, with one machine that has it.
	spellings, seen := map[string]map[string]string{}, map[*groups.Group]bool{}
	for _, d := range kept {
		for _, group := range d.allGroups() {
			if seen[group] {
				continue
			}
			if seen[group] = true; spellings[group.Name] == nil {
				spellings[group.Name] = map[string]string{}
			}
			if spellings[group.Name][group.Spelling] == "" {
				spellings[group.Name][group.Spelling] = fmt.Sprintf("%s, from %s, on %s", text.Quote(group.Spelling), group.Source, d.Host)
			}
		}
	}
	maps.DeleteFunc(spellings, func(name string, ways map[string]string) bool { return len(ways) == 1 && !models.IsReserved(name) })
	if len(spellings) == 0 {
		return
	}
	for _, d := range kept {
		for _, group := range d.allGroups() {
			if finding, collides := b.groupCollision(group, len(spellings[group.Name])); collides {
				if b.findings[finding.Title] == nil {
					finding.Parties = slices.Sorted(maps.Values(spellings[group.Name]))
				}
				b.report(finding, "", d)
			}
		}
	}
}

func (b *builder) groupCollision(group *groups.Group, spellings int) (finding Finding, collides bool) {
	merge := b.Rules.MergeGroups
	finding = Finding{Fix: "spell them alike, or add to the config: on_collision: {groups: merge}", Fatal: true, Collision: true}
	switch {
	case isReserved(group) && merge:
		return Finding{Title: "no group " + text.Quote(group.Name) + " was made, because Ansible reserves the name"}, true
	case isReserved(group):
		finding.Title = "a group would be named " + text.Quote(group.Name) + ", which Ansible reserves"
		finding.Fix = "give the rule a prefix, or leave that group out with: on_collision: {groups: merge}"
	case spellings > 1 && !merge:
		finding.Title = fmt.Sprintf("%d spellings give the group %s", spellings, text.Quote(group.Name))
	}
	return finding, finding.Title != ""
}

// route is the way to a host: two hosts with one route are one machine to Ansible.
type route struct{ host, port, jump string }

func routeOf(d *Decision) route {
	r := route{host: strings.ToLower(d.AnsibleHost()), port: "22"}
	if port, set := d.Constructed.Variables.Get(models.AnsiblePort); set {
		r.port = expr.Text(port)
	}
	if arguments, set := d.Constructed.Variables.Get(models.AnsibleSSHArgs); set {
		r.jump = expr.Text(arguments)
	} else if jump := d.ActiveJump(); jump.Gateway != nil {
		r.jump = jump.Destination()
	}
	return r
}

// aliasHostKeys keeps known_hosts from taking one address behind two bastions for one machine.
func (b *builder) aliasHostKeys(kept []*Decision) {
	if !b.Rules.Address.Bastion {
		return
	}
	jumps, shared := map[string]string{}, map[string]bool{}
	for _, d := range kept {
		r := routeOf(d)
		if jump, seen := jumps[r.host]; seen && jump != r.jump {
			shared[r.host] = true
		}
		jumps[r.host] = r.jump
	}
	for _, d := range kept {
		if d.HostKeyAlias = d.ActiveJump().Gateway != nil && shared[routeOf(d).host]; d.HostKeyAlias {
			b.construct(d)
		}
	}
}

func (b *builder) judgeAddresses(kept []*Decision) {
	if b.Rules.ShareAddresses {
		return
	}
	routes, users := make([]route, len(kept)), make(map[route]int, len(kept))
	for i, d := range kept {
		routes[i] = routeOf(d)
		users[routes[i]]++
	}
	for i, d := range kept {
		r := routes[i]
		if r.host == "" || users[r] < 2 {
			continue
		}
		title, party := fmt.Sprintf("%d machines would be reached at %s", users[r], r.host), d.Host.String()
		if r.port != "22" {
			title += " port " + text.Safe(r.port)
		}
		if r.jump != "" {
			title += " through " + text.Safe(r.jump)
		}
		if chosen := d.Address.Winner; !d.AddressReplaced() && chosen.Via != nil {
			party += " on " + chosen.Via.Network.String()
		}
		b.report(Finding{
			Title: title, Fatal: true, Collision: true,
			Fix: "tell them apart (address_priority, bastion: true), or add to the config: on_collision: {addresses: allow}",
		}, party, d)
	}
}
