package inventory

import (
	"cmp"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"scw-inventory/internal/filter"
	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/text"
)

// Find returns the decisions about the machines that have this inventory name, Scaleway name, id or
// address. When there are none, it returns a hint with the names that are near it.
func (r *Result) Find(query string) (matches []*Decision, hint string) {
	queryAddress, _ := netip.ParseAddr(query) // a query that is no address matches no address
	isQueried := func(a models.Address) bool { return a.Addr == queryAddress }

	var names []string
	for _, d := range r.Decisions {
		hasName := slices.Contains([]string{d.Name, d.Naming.Name, d.Host.Name, d.AnsibleHost()}, query)
		if hasName || strings.EqualFold(d.Host.ID, query) || slices.ContainsFunc(d.Host.Addresses, isQueried) {
			matches = append(matches, d)
		}
		names = append(names, cmp.Or(d.Name, d.Host.Name), d.Host.Name, d.Host.ID)
	}

	if matches == nil {
		return nil, match.Hint(query, names)
	}
	return matches, ""
}

// Accounting says, in a few lines, how many machines were found, what left some out, and where the
// fetch looked. It is for an inventory that is smaller than expected.
func (r *Result) Accounting() []string {
	leftOut := map[string]int{}
	for _, d := range r.Decisions {
		if d.Exclusion != nil {
			leftOut[d.Exclusion.Key]++
		}
	}

	lines := []string{"found " + text.Count(len(r.Decisions), "machine")}
	for _, key := range slices.Sorted(maps.Keys(leftOut)) {
		lines = append(lines, fmt.Sprintf("%s left out %d", r.Rules.Cite(key), leftOut[key]))
	}
	return slices.Concat(lines, r.IdleRules(), r.WhereItLooked())
}

// WhereItLooked is the products, zones and projects of the fetch, as lines of a message.
func (r *Result) WhereItLooked() []string {
	lines := make([]string, len(r.Fleet.Searched))
	margin := "looked for "
	for i, place := range r.Fleet.Searched {
		lines[i] = margin + place
		margin = strings.Repeat(" ", len(margin))
	}
	return lines
}

// IdleRules words the rules that had no effect on any machine. That is no error, but often a typo.
func (r *Result) IdleRules() []string {
	if len(r.Decisions) == 0 {
		return nil
	}

	var machines []*models.Machine
	var names []string
	for _, d := range r.Decisions {
		machines = append(machines, d.Host.Machine)
		names = append(names, d.Host.Name, d.Naming.Name)
	}

	var idle []string
	for _, exclusion := range filter.Idle(machines, names, r.Rules.Filter) {
		idle = append(idle, r.Rules.Because(&exclusion))
	}
	for _, outcome := range r.alwaysUndefined() {
		idle = append(idle, outcome.Rule.String()+" is undefined on every host: "+text.Safe(outcome.Err.Error()))
	}
	return idle
}

// alwaysUndefined returns the first outcome of each expression that had a value on no host.
func (r *Result) alwaysUndefined() []rule.Outcome {
	var firsts []rule.Outcome
	hadValue := map[*rule.Rule]bool{}
	for _, d := range r.Decisions {
		for _, outcome := range d.Outcomes() {
			before, seen := hadValue[outcome.Rule]
			if !seen {
				firsts = append(firsts, outcome)
			}
			hadValue[outcome.Rule] = before || !outcome.Undefined()
		}
	}
	return slices.DeleteFunc(firsts, func(outcome rule.Outcome) bool { return hadValue[outcome.Rule] })
}

// Emptiness says why the inventory has no host.
func (r *Result) Emptiness() string {
	return "the inventory is empty: " + strings.Join(r.Accounting(), "\n  ")
}
