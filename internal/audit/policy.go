package audit

import "slices"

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

// NamesAProject tells whether an exception gives its project by name.
func (p Policy) NamesAProject() bool {
	return slices.ContainsFunc(p.Exceptions, func(e Exception) bool { return e.ProjectName != "" })
}
