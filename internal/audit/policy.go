package audit

import (
	"time"

	"scw-inventory/internal/text"
)

// Severity is whether a finding fails the run.
type Severity string

// The severities.
const (
	Fail Severity = "fail"
	Warn Severity = "warn"
)

// Policy is the config's audit key.
type Policy struct {
	Checks     []Check
	Exceptions []Exception
}

// Check is a rule as a policy uses it.
type Check struct {
	Rule
	Arguments
	Severity Severity
}

// InEffect returns the policy's checks. With none, that is a warning from each rule that needs nothing said.
func (p Policy) InEffect() []Check {
	if len(p.Checks) > 0 {
		return p.Checks
	}

	var checks []Check
	for _, rule := range Rules() {
		if !rule.Required && !rule.OptIn {
			checks = append(checks, Check{Rule: rule, Arguments: rule.Default, Severity: Warn})
		}
	}
	return checks
}

// Exception marks the findings of one rule as accepted, until a date.
type Exception struct {
	Rule      string
	Name      string // a glob
	ID        string
	Reason    string
	Owner     string
	ExpiresAt time.Time // the start of its last day, in UTC
	Origin    string    // "prod.yml:12"
}

func (e Exception) hasExpired(now time.Time) bool { return !now.Before(e.ExpiresAt.AddDate(0, 0, 1)) }

func (e Exception) covers(finding Finding) bool {
	_, nameMatches := text.FirstGlob([]string{e.Name}, finding.Name)
	return finding.Rule == e.Rule && (e.Name == "" || nameMatches) && (e.ID == "" || e.ID == finding.ID)
}

// exceptionRule is the rule of the findings about exceptions themselves.
const exceptionRule = "exception"

func (e Exception) finding(severity Severity, problem, fix string) Finding {
	subject := Subject{Kind: kindException, ID: e.ID, Name: e.Name}
	if e.Name == "" {
		subject.Name = e.ID
	}

	problem = "the exception to " + e.Rule + " (" + e.Origin + "), owned by " + text.Quote(e.Owner) + ", " + problem
	return Finding{Rule: exceptionRule, Severity: severity, Subject: subject, Problem: problem, Fix: fix}
}

// apply marks the findings that exceptions cover, and adds those about exceptions. An exception is only
// said to be needless if its rule was checked on everything.
func (r *Report) apply(exceptions []Exception, isChecked map[string]bool, now time.Time) {
	var added []Finding
	for i, exception := range exceptions {
		if exception.hasExpired(now) {
			problem := "expired on " + exception.ExpiresAt.Format(time.DateOnly)
			added = append(added, exception.finding(Fail, problem, "remove it, or give it a new expires_at"))
			continue
		}

		isUsed := false
		for j := range r.Findings {
			if exception.covers(r.Findings[j]) {
				r.Findings[j].Exception = &exceptions[i]
				isUsed = true
			}
		}
		if !isUsed && isChecked[exception.Rule] {
			added = append(added, exception.finding(Warn, "matches no finding", "remove it, or correct its name or id"))
		}
	}
	r.Findings = append(r.Findings, added...)
}
