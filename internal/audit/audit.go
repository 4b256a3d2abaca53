package audit

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// Kind is a kind of thing that is judged. A rule names its kind where it judges.
type Kind string

// The kinds that are known outside their rules.
const (
	kindHost      Kind = "host"
	kindException Kind = "exception"
)

func (k Kind) noun() string {
	if k == "ip" {
		return "IP"
	}
	return string(k)
}

// Subject is a thing that is judged.
type Subject struct {
	Kind  Kind
	ID    string
	Name  string
	Place string
}

// Finding is one rule broken by one subject.
type Finding struct {
	Subject
	Rule     string
	Severity Severity
	Problem  string
	// Fix says how to mend it. It names no subject, so that a report can give it once for many.
	Fix       string
	Exception *Exception // the one that covers it, if any
}

// Unchecked is a rule that could not be checked on every resource.
type Unchecked struct {
	Rule   string
	Reason string
}

// Report is an audit's result.
type Report struct {
	Findings  []Finding // the worst first
	Unchecked []Unchecked

	judged *census
}

// Fails tells whether a finding of severity Fail has no exception.
func (r Report) Fails() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity == Fail && f.Exception == nil })
}

// Input is what was read.
type Input struct {
	Fleet     *models.Fleet
	Decisions []*inventory.Decision // about the hosts in the inventory
	Inventory models.Inventory
	Now       time.Time
	// Unread says why what a check needs is not whole, or returns nothing.
	Unread func(Check) []string
}

// Run judges all that was read, even for a rule that it has to report as unchecked.
func Run(policy Policy, input Input) Report {
	report := Report{judged: &census{}}
	isChecked := map[string]bool{}

	for _, check := range policy.InEffect() {
		j := &judge{Input: input, Check: check, census: report.judged}
		check.check(j)

		// Two accounts may see one resource.
		slices.SortFunc(j.findings, compareSubjects)
		j.findings = slices.CompactFunc(j.findings, func(a, b Finding) bool { return a.Subject == b.Subject })
		report.Findings = append(report.Findings, j.findings...)

		reasons := input.Unread(check)
		if len(reasons) == 0 && len(j.skipped) > 0 {
			slices.Sort(j.skipped)
			reasons = []string{text.Some(j.skipped) + " could not be judged: " + j.whySkipped}
		}
		if len(reasons) > 0 {
			report.Unchecked = append(report.Unchecked, Unchecked{Rule: check.Name, Reason: strings.Join(reasons, "\n")})
		}
		isChecked[check.Name] = len(reasons) == 0
	}

	report.apply(policy.Exceptions, isChecked, input.Now)
	sortWorstFirst(report.Findings)
	return report
}

func compareSubjects(a, b Finding) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
}

// rank is 0 for what fails the run.
func (f Finding) rank() int {
	switch {
	case f.Exception != nil:
		return 2
	case f.Severity == Warn:
		return 1
	}
	return 0
}

func sortWorstFirst(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(a.Rule, b.Rule), compareSubjects(a, b))
	})
}
