// Package inventory turns a fleet into an inventory. It holds the order of the decisions, and judges
// the collisions between them; each decision has a package of its own.
package inventory

import (
	"cmp"
	"slices"

	"scw-inventory/internal/address"
	"scw-inventory/internal/constructed"
	"scw-inventory/internal/filter"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/hostname"
	"scw-inventory/internal/models"
	"scw-inventory/internal/network"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/value"
)

// Rules is all that the config says about deciding.
type Rules struct {
	Filter      filter.Rules
	Address     address.Rules
	Hostnames   []hostname.Source
	Groups      groups.Rules
	Constructed constructed.Rules

	SuffixHostnames bool
	MergeGroups     bool
	ShareAddresses  bool
	Strict          bool

	Origins map[string]string // "prod.yml:3", by key, for the keys that the config sets
}

// Cite is a key with where it was set.
func (r *Rules) Cite(key string) string {
	return key + " (" + cmp.Or(r.Origins[key], "default") + ")"
}

// Because is an exclusion with the line that caused it.
func (r *Rules) Because(left *filter.Exclusion) string {
	return left.Key + " (" + cmp.Or(left.Origin, r.Origins[left.Key], "default") + "): " + left.Reason
}

// Result is the inventory with the reasons for it.
type Result struct {
	Rules     *Rules
	Inventory models.Inventory
	Decisions []*Decision // one for each machine, in or out
	Findings  []*Finding
}

type builder struct {
	Result
	namer    *groups.Namer
	budget   rule.Budget
	findings map[string]*Finding // by title
}

// Build decides everything. What stands in the way of a trustworthy inventory is in the findings,
// and the caller says whether that is fatal.
func Build(fleet *models.Fleet, rules *Rules) *Result {
	b := builder{Result: Result{Rules: rules}, namer: groups.NewNamer(rules.Groups.Sanitize), findings: map[string]*Finding{}}
	if !fleet.NetworksUnread {
		b.checkNetworks(fleet.Networks)
	}
	var kept []*Decision
	for _, host := range network.Join(fleet) {
		b.budget.NextHost()
		decision := b.decide(host)
		if b.Decisions = append(b.Decisions, decision); decision.Kept() {
			kept = append(kept, decision)
		}
	}

	if rules.SuffixHostnames {
		b.suffixNames(kept)
	}
	if err := b.budget.Err(); err != nil {
		// The rules stopped halfway, so any other finding would mislead.
		b.Findings = []*Finding{{Title: err.Error(), Fix: "use fewer or smaller expressions", Fatal: true}}
		return &b.Result
	}
	b.aliasHostKeys(kept)
	slices.SortStableFunc(kept, func(a, b *Decision) int { return cmp.Compare(a.Name, b.Name) })

	b.judgeGroups(kept)
	b.judgeNames(kept)
	b.judgeAddresses(kept)
	for _, decision := range b.Decisions {
		b.judgeOutcomes(decision)
	}
	b.Inventory = make(models.Inventory, len(kept))
	for i, decision := range kept {
		b.Inventory[i] = decision.Entry()
	}
	b.judgeNesting()
	return &b.Result
}

// decide takes one host through the decisions, and stops at the one that leaves it out or refuses it.
func (b *builder) decide(host *models.Host) *Decision {
	d, rules := &Decision{Host: host}, b.Rules
	var err error
	d.Address, err = address.Choose(host, rules.Address)
	if d.Exclusion = filter.ByFacts(host.Machine, rules.Filter); d.Exclusion != nil {
		return d
	}
	if err != nil {
		return b.refuse(d, "a network's name stands for two networks of one machine", err)
	}
	if rules.Address.Bastion {
		d.Jump = address.ChooseJump(d.Address.Winner)
	}
	if len(rules.Filter.Expressions) > 0 {
		if d.Filtered, d.Exclusion = filter.ByExpressions(d.Variables(), rules.Filter, &b.budget); d.Exclusion != nil {
			return d
		}
	}
	if d.Naming, err = hostname.Choose(host, rules.Hostnames, d.Variables, &b.budget); err != nil {
		return b.refuse(d, rules.Cite("hostnames")+" cannot choose between two tags", err)
	}
	if d.Name = d.Naming.Name; d.Name == "" {
		return b.leaveOutNameless(d)
	}
	if d.Exclusion = filter.ByName(d.Name, rules.Filter); d.Exclusion != nil {
		return d
	}
	d.Native = b.namer.Of(host, rules.Groups.Axes)
	b.construct(d)
	if rules.Address.Required && d.AnsibleHost() == "" {
		d.Exclusion = &filter.Exclusion{Key: "require_address", Reason: "it has no eligible address"}
	}
	return d
}

// construct applies the user's expressions. It runs again when something that they can read changes.
func (b *builder) construct(d *Decision) {
	rules := b.Rules.Constructed
	if rules.Empty() {
		return
	}
	apply := func(jump address.Jump) {
		d.Constructed = constructed.Apply(rules, d.Name, groupNames(d.Native), d.facts(jump).Variables(), b.namer, &b.budget)
	}
	if apply(d.Jump); d.AddressReplaced() && d.Jump.Gateway != nil {
		// The jump was found for another address, so no other rule may carry it over.
		replacement := value.String(d.AnsibleHost())
		apply(address.Jump{})
		d.Constructed.Variables.Set(models.AnsibleHost, replacement)
	}
}
