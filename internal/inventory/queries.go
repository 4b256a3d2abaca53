package inventory

import (
	"cmp"
	"net/netip"
	"slices"
	"strings"

	"scw-inventory/internal/filter"
	"scw-inventory/internal/lookup"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/text"
)

// Answering returns the decisions about the machines that a word stands for: an inventory name, a
// Scaleway name, an id or an address. When there are none, it returns the names that are near it.
func (r *Result) Answering(word string) (matches []*Decision, hint string) {
	asAddress, _ := netip.ParseAddr(word) // a word that is none matches none
	var names []string
	for _, d := range r.Decisions {
		own := []string{d.Name, d.Naming.Name, d.Host.Name, d.AnsibleHost()}
		hasAddress := slices.ContainsFunc(d.Host.Addresses, func(a models.Address) bool { return a.Addr == asAddress })
		if hasAddress || slices.Contains(own, word) || strings.EqualFold(d.Host.ID, word) {
			matches = append(matches, d)
		}
		names = append(names, cmp.Or(d.Name, d.Host.Name), d.Host.Name, d.Host.ID)
	}
	if matches == nil {
		hint = lookup.Hint(word, names)
	}
	return matches, hint
}

// IdleRules words the rules that had no effect on any machine. That is no error, but often a typo.
func (r *Result) IdleRules() (idle []string) {
	if len(r.Decisions) == 0 {
		return nil
	}
	var machines []*models.Machine
	var names []string
	var undefined []rule.Outcome // each rule's first
	defined := map[*rule.Rule]bool{}
	for _, d := range r.Decisions {
		machines, names = append(machines, d.Host.Machine), append(names, d.Host.Name, d.Naming.Name)
		for _, outcome := range d.Outcomes() {
			before, met := defined[outcome.Rule]
			if defined[outcome.Rule] = before || !outcome.Undefined(); !met {
				undefined = append(undefined, outcome)
			}
		}
	}
	for _, entry := range filter.Idle(machines, names, r.Rules.Filter) {
		idle = append(idle, r.Rules.Because(&entry))
	}
	for _, outcome := range undefined {
		if !defined[outcome.Rule] {
			idle = append(idle, outcome.Rule.String()+" is undefined on every host: "+text.Safe(outcome.Err.Error()))
		}
	}
	return idle
}
