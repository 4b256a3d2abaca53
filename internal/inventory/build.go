// Package inventory turns a fleet into an inventory. It holds the order of the decisions, and checks
// for collisions between them; each decision has a package of its own.
package inventory

import (
	"cmp"
	"slices"

	"scw-inventory/internal/address"
	"scw-inventory/internal/constructed"
	"scw-inventory/internal/facts"
	"scw-inventory/internal/filter"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/hostkey"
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
	HostKeys    hostkey.Policy
	Hostnames   []hostname.Source
	Groups      groups.Rules
	Constructed constructed.Rules
	Facts       []models.Fact

	DeclaredGroups []string // they exist even when empty

	SuffixHostnames bool
	MergeGroups     bool
	ShareAddresses  bool
	AllowOwnGroup   bool // a host may be named like a group that holds nothing else
	Strict          bool
	MinHosts        int

	Origins map[string]string // "prod.yml:3", by key, for the keys that the config sets
}

// Cite is a key with where it was set.
func (r *Rules) Cite(key string) string {
	return key + " (" + cmp.Or(r.Origins[key], "default") + ")"
}

// Because is an exclusion with the line that caused it.
func (r *Rules) Because(exclusion *filter.Exclusion) string {
	origin := cmp.Or(exclusion.Origin, r.Origins[exclusion.Key], "default")
	return exclusion.Key + " (" + origin + "): " + exclusion.Reason
}

// Result is the inventory with the reasons for it.
type Result struct {
	Rules     *Rules
	Fleet     *models.Fleet
	Inventory models.Inventory
	Decisions []*Decision // one for each machine, in or out
	Findings  []*Finding
}

type builder struct {
	Result
	namer     *groups.Namer
	budget    rule.Budget
	findings  map[findingKey]*Finding
	jumpHosts *address.JumpHosts // nil without bastion.via
}

// Build decides everything. Whatever makes the inventory untrustworthy is a finding of severity Fatal.
func Build(fleet *models.Fleet, rules *Rules) *Result {
	b := builder{
		Result:   Result{Rules: rules, Fleet: fleet},
		namer:    groups.NewNamer(rules.Groups),
		findings: map[findingKey]*Finding{},
	}
	if fleet.Outcome(models.SourceVPC) < models.Failed {
		b.checkNetworks(fleet.Networks)
	}

	hosts := network.Join(fleet)
	facts.Join(fleet, hosts, rules.Facts)
	if rules.Address.Via != nil {
		b.jumpHosts = b.pickJumpHosts(hosts)
	}

	var kept []*Decision
	for _, host := range hosts {
		b.budget.NextHost()
		decision := b.decide(host)
		b.Decisions = append(b.Decisions, decision)
		if decision.Kept() {
			kept = append(kept, decision)
		}
	}

	if rules.SuffixHostnames {
		b.suffixNames(kept)
	}
	if rules.Address.Bastion {
		b.aliasHostKeys(kept)
	}
	if err := b.budget.Err(); err != nil {
		// The rules stopped halfway, so any other finding would mislead.
		b.Findings = nil
		b.report(Finding{Code: OverBudget, Severity: Fatal, Title: err.Error(), Fix: "use fewer or smaller expressions"})
		return &b.Result
	}

	slices.SortStableFunc(kept, func(a, b *Decision) int { return cmp.Compare(a.Name, b.Name) })

	b.Inventory = make(models.Inventory, len(kept))
	for i, decision := range kept {
		b.Inventory[i] = decision.Entry()
	}

	b.checkCollisions(kept)
	b.checkJumps(kept)
	b.checkServices(kept)
	b.checkExpressions()
	b.checkNesting()
	b.checkSize()
	return &b.Result
}

// decide takes one host through the decisions, and stops at the one that leaves it out or refuses it.
func (b *builder) decide(host *models.Host) *Decision {
	rules := b.Rules
	d, addressErr := b.newDecision(host)

	// A machine that is filtered out cannot fail the run, so this comes before the address's error.
	d.Exclusion = filter.ByFacts(host.Machine, rules.Filter)
	if d.Exclusion != nil {
		return d
	}
	if addressErr != nil {
		b.refuse(d, AmbiguousNetwork, "a network's name stands for two networks of one machine", addressErr)
		return d
	}
	d.Jump = b.chooseJump(d.Address.Winner)

	if len(rules.Filter.Expressions) > 0 {
		d.Filtered, d.Exclusion = filter.ByExpressions(d.Variables(), rules.Filter, &b.budget)
		if d.Exclusion != nil {
			return d
		}
	}

	b.chooseName(d)
	if !d.Kept() {
		return d
	}

	d.Native = b.namer.Of(host, rules.Groups.Axes)
	b.construct(d)
	if rules.Address.Required && d.AnsibleHost() == "" {
		d.Exclusion = &filter.Exclusion{Key: "require_address", Reason: "it has no eligible address"}
	}
	return d
}

// newDecision holds what follows from the machine alone. The error is that of the choice of an address.
func (b *builder) newDecision(host *models.Host) (*Decision, error) {
	choice, err := address.Choose(host, b.Rules.Address)
	return &Decision{Host: host, Address: choice, hostKeys: b.Rules.HostKeys}, err
}

func (b *builder) chooseJump(chosen *models.Address) address.Jump {
	switch {
	case b.jumpHosts != nil:
		return b.jumpHosts.Choose(chosen)
	case b.Rules.Address.Bastion:
		return address.ChooseJump(chosen, b.Rules.Address.HopArgs)
	}
	return address.Jump{}
}

// chooseName names the host, or leaves it out or refuses it.
func (b *builder) chooseName(d *Decision) {
	naming, err := hostname.Choose(d.Host, b.Rules.Hostnames, d.Variables, &b.budget)
	d.Naming = naming

	switch {
	case err != nil:
		b.refuse(d, AmbiguousName, b.Rules.Cite("hostnames")+" cannot choose between two tags", err)
	case naming.Name == "":
		b.leaveOutNameless(d)
	default:
		d.Name = naming.Name
		d.Exclusion = filter.ByName(d.Name, b.Rules.Filter)
	}
}

// construct applies the user's expressions. It runs again when something that they can read changes.
func (b *builder) construct(d *Decision) {
	if b.Rules.Constructed.Empty() {
		return
	}

	d.Constructed = b.applyExpressions(d, d.Jump)
	if d.AddressReplaced() && d.Jump.Found() {
		// The jump was found for another address, so no other rule may carry it over.
		replacement := value.String(d.AnsibleHost())
		d.Constructed = b.applyExpressions(d, address.Jump{})
		d.Constructed.Variables.Set(models.AnsibleHost, replacement)
	}
}

func (b *builder) applyExpressions(d *Decision, jump address.Jump) constructed.Result {
	variables := d.ownVariables(jump)
	return constructed.Apply(b.Rules.Constructed, d.Name, groupNames(d.Native), variables, b.namer, &b.budget)
}
