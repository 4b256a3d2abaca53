package audit

import (
	"cmp"
	"errors"
	"fmt"
	"testing"
	"time"

	"scw-inventory/internal/slice"
)

// twoProjects has a db in prod and in staging, and a web in prod. Each is a finding of public_ip.
func twoProjects() Input {
	return inputOf(
		decided("p1", "db", "env=prod", "vpn"),
		decided("p2", "db", "env=staging", "vpn"),
		decided("p1", "web", "env=prod"),
	)
}

func excepting(exceptions ...Exception) Policy {
	policy := policyOf("public_ip")
	for _, e := range exceptions {
		e.Rule, e.ExpiresAt = cmp.Or(e.Rule, "public_ip"), cmp.Or(e.ExpiresAt, inDays(9))
		policy.Exceptions = append(policy.Exceptions, e)
	}
	return policy
}

func TestWhatAnExceptionCovers(t *testing.T) {
	const (
		none    = "fail p1/db, fail p2/db, fail p1/web"
		staging = "fail p1/db, fail p1/web, excepted p2/db"
		bothDBs = "fail p1/web, excepted p1/db, excepted p2/db"
		refused = "fail exception, " + none
		unused  = none + ", warn exception"
	)

	for name, c := range map[string]struct {
		exception Exception
		want      string
	}{
		"a name in one project":       {Exception{Name: "web"}, "fail p1/db, fail p2/db, excepted p1/web"},
		"a name in two projects":      {Exception{Name: "db"}, refused},
		"a name and a tag in two":     {Exception{Name: "db", Tags: []string{"vpn"}}, refused},
		"an escape is no wildcard":    {Exception{Name: `d\b`}, refused},
		"a wildcard crosses projects": {Exception{Name: "d?"}, bothDBs},
		"a name and a project's id":   {Exception{Name: "db", ProjectID: "p2"}, staging},
		"a name and a project's name": {Exception{Name: "db", ProjectName: "staging"}, staging},
		"a wildcard in a project":     {Exception{Name: "*", ProjectName: "staging"}, staging},
		"a name and an id":            {Exception{Name: "db", ID: "p2/db"}, staging},
		"an id":                       {Exception{ID: "p2/db"}, staging},
		"a tag crosses projects":      {Exception{Tags: []string{"vpn"}}, bothDBs},
		"all of the tags":             {Exception{Tags: []string{"vpn", "env=staging"}}, staging},
		"a part of a tag":             {Exception{Tags: []string{"env"}}, unused},
		"a name is no tag":            {Exception{Tags: []string{"web"}}, unused},
		"a part of a name":            {Exception{Name: "we"}, unused},
		"a name in the wrong project": {Exception{Name: "web", ProjectName: "staging"}, unused},
		"a project that is not there": {Exception{Name: "web", ProjectName: "stagin"}, unused},
		"a rule that did not run":     {Exception{Rule: "open_ports", Name: "web"}, none},
		"expired":                     {Exception{Name: "web", ExpiresAt: inDays(-2)}, refused},
	} {
		t.Run(name, func(t *testing.T) { equal(t, outline(Run(excepting(c.exception), twoProjects())), c.want) })
	}
}

func TestAFaultyExceptionSaysWhatToChange(t *testing.T) {
	for name, c := range map[string]struct {
		exception Exception
		want      string
	}{
		"a name in two projects": {Exception{Name: "db"}, `findings in the projects "prod", "staging"; add the project`},
		"a misspelt project":     {Exception{Name: "db", ProjectName: "stagin"}, `did you mean "staging"?`},
	} {
		t.Run(name, func(t *testing.T) {
			findings := Run(excepting(c.exception), twoProjects()).Findings
			complaints := slice.Filter(findings, func(f Finding) bool { return f.Rule == exceptionRule })
			says(t, complaints[0].record().Message, c.want)
		})
	}
}

func TestAnExceptionCoversNamesakesOfOneProject(t *testing.T) {
	twin := decided("p1", "db")
	twin.Host.ID = "p1/twin"

	report := Run(excepting(Exception{Name: "db"}), inputOf(decided("p1", "db"), twin))
	equal(t, outline(report), "excepted p1/db, excepted p1/twin")
}

func TestAProjectsNameThatTwoProjectsHaveExcusesNothing(t *testing.T) {
	input := twoProjects()
	input.NameProjects = func([]string) (map[string]string, error) {
		return map[string]string{"p1": "default", "p2": "default"}, nil
	}

	report := Run(excepting(Exception{Name: "web", ProjectName: "default"}), input)
	equal(t, outline(report), "fail exception, fail p1/db, fail p2/db, fail p1/web")
}

func TestAProjectsNameThatCannotBeReadLeavesTheAuditIncomplete(t *testing.T) {
	input := inputOf(decided("p1", "db"))
	input.NameProjects = func([]string) (map[string]string, error) { return nil, errors.New("grant ProjectReadOnly") }

	report := Run(excepting(Exception{Name: "db", ProjectName: "prod"}, Exception{ID: "x", ProjectName: "lab"}), input)
	equal(t, outline(report), "fail p1/db")
	equal(t, len(report.Unchecked), 1)
	says(t, report.Unchecked[0].Reason, "grant ProjectReadOnly", `"prod"`)
}

func TestAnExceptionToARuleThatDidNotRunNeedsNoProjectsName(t *testing.T) {
	input := inputOf(decided("p1", "db"))
	input.NameProjects = func([]string) (map[string]string, error) { return nil, errors.New("denied") }

	report := Run(excepting(Exception{Rule: "open_ports", Name: "db", ProjectName: "prod"}), input)
	equal(t, len(report.Unchecked), 0)
}

func TestAnExceptionIsNotNeedlessWhileItsRuleIsUnchecked(t *testing.T) {
	input := inputOf()
	input.Unread = func(Check) []string { return []string{"denied"} }

	equal(t, outline(Run(excepting(Exception{Name: "db"}), input)), "")
}

func TestAnExceptionHoldsThroughItsDateInUTC(t *testing.T) {
	exception := Exception{ExpiresAt: time.Date(2027, 3, 1, 0, 0, 0, 0, time.UTC)}

	for moment, want := range map[string]bool{
		"2027-03-01T23:59:59Z":      false,
		"2027-03-02T00:30:00+01:00": false,
		"2027-03-02T00:00:00Z":      true,
	} {
		t.Run(moment, func(t *testing.T) {
			parsed, err := time.Parse(time.RFC3339, moment)
			equal(t, err, nil)
			equal(t, exception.hasExpired(parsed), want)
		})
	}
}

func TestTheIndexFindsWhatAScanFinds(t *testing.T) {
	var findings []Finding
	for n := range 200 {
		name := []string{"web-%d", "db-%d-eu", "a/%d", "odd[%d]", "é%d*"}[n%5]
		findings = append(findings, Finding{Subject: Subject{ID: fmt.Sprint(n), Name: fmt.Sprintf(name, n)}})
	}
	index := newFindingIndex(findings, "")

	for _, glob := range []string{
		"*", "web-*", "*-eu", "*1*", "web-?", "web-[!0-4]5", "*[b/]1?", "odd[13]", `odd\[13\]`, `odd[\[]3*`, `é*\*`, "a/2",
	} {
		t.Run(glob, func(t *testing.T) {
			exception := Exception{Name: glob}
			scanned := slice.Filter(findings, func(f Finding) bool { return exception.selects(&f) })

			equal(t, len(scanned) > 0, true)
			equal(t, len(index.selectedBy(exception)), len(scanned))
		})
	}
}
