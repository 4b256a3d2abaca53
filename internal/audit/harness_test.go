package audit

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
)

var now = time.Date(2027, 3, 1, 12, 0, 0, 0, time.UTC)

func inDays(count int) time.Time { return now.AddDate(0, 0, count) }

func stamp(t time.Time) models.Timestamp { return models.Timestamp(t.Format(time.RFC3339)) }

func checkOf(name string) Check {
	rules := Rules()
	rule := rules[slices.IndexFunc(rules, func(r Rule) bool { return r.Name == name })]
	return Check{Rule: rule, Arguments: rule.Default, Severity: Fail}
}

// decided is a running Instance with a public address. Its id is "PROJECT/NAME".
func decided(project, name string, tags ...string) *inventory.Decision {
	machine := &models.Machine{
		Product: models.Instance, ID: project + "/" + name, Name: name, Zone: "fr-par-1", State: "running",
		ProjectID: project, Tags: tags, Extras: &models.Extras{},
	}
	public := []models.Address{{Addr: netip.MustParseAddr("192.0.2.1")}}
	return &inventory.Decision{Name: name, Host: &models.Host{Machine: machine, Addresses: public}}
}

// inputOf is an account that was read whole. The project "p1" is named "prod", and "p2" is named "staging".
func inputOf(hosts ...*inventory.Decision) Input {
	return Input{
		Fleet: &models.Fleet{}, Decisions: hosts, Now: now,
		Unread: func(Check) []string { return nil },
		NameProjects: func([]string) (map[string]string, error) {
			return map[string]string{"p1": "prod", "p2": "staging"}, nil
		},
	}
}

func policyOf(rules ...string) Policy {
	var policy Policy
	for _, rule := range rules {
		policy.Checks = append(policy.Checks, checkOf(rule))
	}
	return policy
}

// expectVerdict runs one check on an account with one subject. want is a part of the finding, or of the reason
// why the rule is unchecked, or "" for a clean pass.
func expectVerdict(t *testing.T, check Check, input Input, want string) {
	t.Helper()
	report := Run(Policy{Checks: []Check{check}}, input)

	var said []string
	for _, finding := range report.Findings {
		said = append(said, finding.record().Message)
	}
	for _, unchecked := range report.Unchecked {
		said = append(said, "unchecked: "+unchecked.Reason)
	}

	got := strings.Join(said, "\n")
	if len(said) > 1 || (got == "") != (want == "") || !strings.Contains(got, want) {
		t.Errorf("\n got: %q\nwant: %q", got, want)
	}
}

var standingNames = map[standing]string{
	failing:    "fail",
	warning:    "warn",
	persisting: "persisting",
	excepted:   "excepted",
}

// outline is each finding's standing and id. A finding about an exception has the word exception for its id.
func outline(report Report) string {
	var lines []string
	for _, finding := range report.Findings {
		id := finding.ID
		if finding.Rule == exceptionRule {
			id = exceptionRule
		}
		lines = append(lines, fmt.Sprint(standingNames[finding.standing()], " ", id))
	}
	return strings.Join(lines, ", ")
}

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("\n got: %v\nwant: %v", got, want)
	}
}

func says(t *testing.T, output string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(output, phrase) {
			t.Errorf("%q is missing from:\n%s", phrase, output)
		}
	}
}
