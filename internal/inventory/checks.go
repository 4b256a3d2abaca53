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

// refuse records that nothing more can be decided about a machine.
func (b *builder) refuse(d *Decision, code Code, title string, err error) {
	d.Refusal = err
	finding := b.report(Finding{Code: code, Severity: Fatal, Title: title}, d)
	finding.add(d.Host.String() + ": " + err.Error())
}

func (b *builder) leaveOutNameless(d *Decision) {
	d.Exclusion = &filter.Exclusion{Key: "hostnames", Reason: "no entry has a value for it"}
	finding := b.report(Finding{
		Code:  NoName,
		Title: "left out, because no entry of " + b.Rules.Cite("hostnames") + " has a value",
		Fix:   "end the list with id, which every machine has",
	}, d)
	finding.add(d.Host.String())
}

// checkNetworks refuses an address rule that names a network which does not exist.
func (b *builder) checkNetworks(networks []models.Network) {
	for _, name := range b.Rules.Address.Networks() {
		err := address.CheckExists(name, networks)
		if err == nil {
			continue
		}

		key := "address_priority"
		if name == b.Rules.Address.Network {
			key = "address.private_network"
		}
		b.report(Finding{Code: UnknownNetwork, Severity: Fatal, Key: name, Title: b.Rules.Cite(key) + ": " + err.Error()})
	}
}

func (b *builder) checkExpressions() {
	for _, d := range b.Decisions {
		for _, outcome := range outcomesThatMatter(d) {
			if outcome.Failed() {
				b.reportFailure(d, outcome)
			}
		}
	}
}

func outcomesThatMatter(d *Decision) []rule.Outcome {
	if d.Kept() {
		return d.Outcomes()
	}

	// If compose ran, require_address left the host out, so only the rule for its address had an effect.
	outcomes := slices.Concat(d.Filtered, d.Naming.Outcomes)
	for _, outcome := range d.Constructed.Outcomes {
		if outcome.Rule.Name == "compose."+models.AnsibleHost {
			outcomes = append(outcomes, outcome)
		}
	}
	return outcomes
}

func (b *builder) reportFailure(d *Decision, outcome rule.Outcome) {
	failure := Finding{Code: ExpressionFailed, Key: outcome.Rule.String(), Title: outcome.Rule.String() + " failed"}
	if b.Rules.Strict {
		failure.Severity = Fatal
		failure.Fix = "mend the expression, or make this a warning with strict: false"
	}
	b.report(failure, d).add(d.Host.String() + ": " + text.Safe(outcome.Err.Error()))
}

func (b *builder) checkNesting() {
	cycle := groups.Cycle(b.Inventory)
	if cycle == nil {
		return
	}
	b.report(Finding{
		Code:     GroupCycle,
		Severity: Fatal,
		Title:    "parent_group in " + b.Rules.Cite("keyed_groups") + " makes a cycle: " + strings.Join(cycle, " is in "),
		Fix:      "give the parent a name that no key can give",
	})
}

func (b *builder) checkSize() {
	if len(b.Inventory) >= b.Rules.MinHosts {
		return
	}
	b.report(Finding{
		Code:     TooFewHosts,
		Severity: Fatal,
		Title: fmt.Sprintf("the inventory has %s, and %s asks for at least %d",
			text.Count(len(b.Inventory), "host"), b.Rules.Cite("min_hosts"), b.Rules.MinHosts),
		Subjects: b.Accounting(),
	})
}
