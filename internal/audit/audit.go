package audit

import (
	"slices"
	"strings"
	"time"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// Input is what was read.
type Input struct {
	Fleet     *models.Fleet
	Decisions []*inventory.Decision // about the hosts in the inventory
	Inventory models.Inventory
	Now       time.Time
	Baseline  *Baseline // nil for none

	// Unread says why what a check needs is not whole, or returns nothing.
	Unread func(Check) []string
	// NameProjects returns the names that it can read, by id, and why any other is missing.
	NameProjects func(ids []string) (map[string]string, error)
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
	Resolved  []Record // the baseline's findings that are gone

	hasBaseline bool
	isChecked   map[string]bool // by rule that ran: whether it could judge every subject
	judged      *census
	projects    projects
}

// Fails tells whether a finding of severity Fail has no exception, and is not in the baseline.
func (r Report) Fails() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.standing() == failing })
}

// Run judges all that was read, even for a rule that it has to report as unchecked.
func Run(policy Policy, input Input) Report {
	report := Report{isChecked: map[string]bool{}, judged: &census{}}
	for _, check := range policy.InEffect() {
		report.runCheck(check, input)
	}

	report.projects.ids = report.judged.projectIDs()
	if len(report.projects.ids) > 1 || policy.NamesAProject() {
		report.projects.readNames(input.NameProjects)
	}

	report.except(policy.Exceptions, input.Now)
	if input.Baseline != nil {
		report.compare(input.Baseline)
	}

	sortWorstFirst(report.Findings)
	return report
}

func (r *Report) runCheck(check Check, input Input) {
	j := &judge{Input: input, Check: check, census: r.judged}
	check.check(j)

	// Two accounts may see one resource.
	slices.SortFunc(j.findings, func(a, b Finding) int { return compareSubjects(a.Subject, b.Subject) })
	distinct := slices.CompactFunc(j.findings, func(a, b Finding) bool { return a.Subject == b.Subject })
	r.Findings = append(r.Findings, distinct...)

	reasons := input.Unread(check)
	if len(reasons) == 0 && len(j.skipped) > 0 {
		slices.Sort(j.skipped)
		reasons = []string{text.Some(j.skipped) + " could not be judged: " + j.whySkipped}
	}
	if len(reasons) > 0 {
		r.Unchecked = append(r.Unchecked, Unchecked{Rule: check.Name, Reason: strings.Join(reasons, "\n")})
	}
	r.isChecked[check.Name] = len(reasons) == 0
}
