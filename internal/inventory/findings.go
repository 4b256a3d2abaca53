package inventory

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/address"
	"scw-inventory/internal/filter"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/text"
)

// Finding is something that the user must know of: a collision, a rule that failed, a host with no name.
type Finding struct {
	Title     string
	Parties   []string
	Fix       string
	Fatal     bool
	Collision bool
}

const partiesShown = 8

// String lists every party of a collision, since each needs mending, and the first few of anything else.
func (f *Finding) String() string {
	parties := f.Parties
	if !f.Collision {
		parties = firstFew(parties)
	}
	lines := slices.Concat([]string{f.Title}, parties, []string{f.Fix})
	return strings.ReplaceAll(strings.TrimSpace(strings.Join(lines, "\n")), "\n", "\n  ")
}

// PartiesFor is what one machine's explanation needs of the parties.
func (f *Finding) PartiesFor(d *Decision) []string {
	switch {
	case f.Collision:
		return firstFew(f.Parties)
	case d.Refusal != nil && f.Fix == "":
		return strings.Split(d.Refusal.Error(), "\n")
	}
	return nil
}

func firstFew(parties []string) []string {
	if len(parties) <= partiesShown {
		return parties
	}
	return append(slices.Clone(parties[:partiesShown]), fmt.Sprintf("and %d more", len(parties)-partiesShown))
}

// report adds a party to the finding with this title, so that a fault on many hosts is said once.
func (b *builder) report(like Finding, party string, concerned ...*Decision) {
	finding := b.findings[like.Title]
	if finding == nil {
		finding = &like
		b.findings[like.Title], b.Findings = finding, append(b.Findings, finding)
	}
	if party != "" {
		finding.Parties = append(finding.Parties, party)
	}
	for _, decision := range concerned {
		if !slices.Contains(decision.Findings, finding) {
			decision.Findings = append(decision.Findings, finding)
		}
	}
}

func (b *builder) refuse(d *Decision, title string, err error) *Decision {
	d.Refusal = err
	b.report(Finding{Title: title, Fatal: true}, d.Host.String()+": "+err.Error(), d)
	return d
}

func (b *builder) leaveOutNameless(d *Decision) *Decision {
	d.Exclusion = &filter.Exclusion{Key: "hostnames", Reason: "no entry has a value for it"}
	b.report(Finding{
		Title: "left out, because no entry of " + b.Rules.Cite("hostnames") + " has a value",
		Fix:   "end the list with id, which every machine has",
	}, d.Host.String(), d)
	return d
}

func (b *builder) checkNetworks(networks []models.Network) {
	for _, name := range b.Rules.Address.Networks() {
		key := "address_priority"
		if name == b.Rules.Address.Network {
			key = "address.private_network"
		}
		if err := address.CheckExists(name, networks); err != nil {
			b.report(Finding{Title: b.Rules.Cite(key) + ": " + err.Error(), Fatal: true}, "")
		}
	}
}

func (b *builder) judgeOutcomes(d *Decision) {
	judged := d.Constructed.Outcomes
	if !d.Kept() {
		// require_address dropped it, so of compose and the groups only the rule for its address still matters.
		judged = slices.DeleteFunc(slices.Clone(judged), func(o rule.Outcome) bool { return o.Rule.Name != "compose."+models.AnsibleHost })
	}
	for _, outcome := range slices.Concat(d.Filtered, d.Naming.Outcomes, judged) {
		if !outcome.Failed() {
			continue
		}
		finding := Finding{Title: outcome.Rule.String() + " failed", Fatal: b.Rules.Strict}
		if finding.Fatal {
			finding.Fix = "mend the expression, or make this a warning with strict: false"
		}
		b.report(finding, d.Host.String()+": "+text.Safe(outcome.Err.Error()), d)
	}
}

func (b *builder) judgeNesting() {
	if cycle := groups.Cycle(b.Inventory); cycle != nil {
		b.report(Finding{
			Title: "parent_group in " + b.Rules.Cite("keyed_groups") + " makes a cycle: " + strings.Join(cycle, " is in "),
			Fix:   "give the parent a name that no key can give", Fatal: true,
		}, "")
	}
}
