package audit

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"scw-inventory/internal/render"
	"scw-inventory/internal/text"
)

func manyHosts(count int) Input {
	input := inputOf()
	for n := range count {
		input.Decisions = append(input.Decisions, decided(fmt.Sprint("p", n%2+1), fmt.Sprintf("host-%06d", n)))
	}
	return input
}

func TestAFindingSaysEnoughToTellItsSubjectFromANamesake(t *testing.T) {
	twin := decided("p1", "db")
	twin.Host.ID = "twin"
	named := func(names map[string]string, err error) Input {
		input := twoProjects()
		input.NameProjects = func([]string) (map[string]string, error) { return names, err }
		return input
	}

	for name, c := range map[string]struct {
		input Input
		want  string
	}{
		"one project":              {inputOf(decided("p1", "db")), "db (host in fr-par-1):"},
		"two projects":             {twoProjects(), "db (host in fr-par-1, project staging):"},
		"names that are denied":    {named(nil, errors.New("denied")), "db (host in fr-par-1, project p2):"},
		"two projects of one name": {named(map[string]string{"p1": "a", "p2": "a"}, nil), "project p2):"},
		"namesakes in one zone":    {inputOf(decided("p1", "db"), twin), "db (host in fr-par-1, id twin):"},
	} {
		t.Run(name, func(t *testing.T) { says(t, Run(policyOf("public_ip"), c.input).Text(render.Style{}), c.want) })
	}
}

func TestAResolvedFindingIsToldFromANamesakeThatRemains(t *testing.T) {
	twin := decided("p1", "db")
	twin.Host.ID = "twin"
	input := inputOf(twin)
	input.Baseline = baselineOf(t, Run(policyOf("public_ip"), inputOf(twin, decided("p1", "db"))).JSON())

	report := Run(policyOf("public_ip"), input).Text(render.Style{})
	says(t, report, "RESOLVED public_ip: 1 finding\n  db (host in fr-par-1, id p1/db)\n")
}

func TestAResourceThatTwoAccountsSeeIsOneFinding(t *testing.T) {
	report := Run(policyOf("public_ip"), inputOf(decided("p1", "db"), decided("p1", "web"), decided("p1", "db")))

	equal(t, outline(report), "fail p1/db, fail p1/web")
	equal(t, report.coverage(), "Judged 2 hosts.")
}

func TestTheTextFitsItsTerminalAndLosesNoWord(t *testing.T) {
	input := manyHosts(30)
	input.Unread = func(Check) []string { return []string{strings.Repeat("a long reason ", 20)} }
	report := Run(policyOf("public_ip", "expires_within", "unused_ip"), input)
	unwrapped := strings.Fields(report.Text(render.Style{Width: 9999}))

	for width, want := range map[int]int{0: 80, 50: 50, 80: 80} {
		t.Run(fmt.Sprint(width), func(t *testing.T) {
			wrapped := report.Text(render.Style{Width: width})
			equal(t, slices.Equal(strings.Fields(wrapped), unwrapped), true)
			for line := range strings.SplitSeq(wrapped, "\n") {
				if text.Width(line) > want {
					t.Errorf("too wide: %s", line)
				}
			}
		})
	}
}

func TestALongReportStartsWithItsAnswer(t *testing.T) {
	report := Run(policyOf("public_ip"), manyHosts(30)).Text(render.Style{})

	equal(t, strings.HasPrefix(report, "30 failures, 0 warnings, 0 excepted.\n  FAIL public_ip: 30 findings\n\n"), true)
	says(t, report, "and 10 more, which --format json lists")
	equal(t, strings.Count(report, "fix: "), 1)
}

func TestBesideABaselineOnlyWhatIsNewIsToldInFull(t *testing.T) {
	input := manyHosts(6)
	input.Baseline = baselineOf(t, Run(policyOf("public_ip"), input).JSON())
	input.Decisions[0] = decided("p2", "db")

	equal(t, Run(policyOf("public_ip"), input).Text(render.Style{}), `NEW FAIL public_ip: 1 finding
  db (host in fr-par-1, project staging): it has the public address 192.0.2.1
  fix: detach it, and go through a gateway's bastion

RESOLVED public_ip: 1 finding
  host-000000 (host in fr-par-1, project prod)

PERSISTING public_ip: 5 findings
  host-000001 (host in fr-par-1, project staging)
  host-000002 (host in fr-par-1, project prod)
  host-000003 (host in fr-par-1, project staging)
  and 2 more, which --format json lists

Judged 6 hosts.
1 new failure, 0 new warnings, 1 resolved, 5 persisting, 0 excepted.
`)
}

func TestAccountTextStaysText(t *testing.T) {
	const hostile = "\x1b[2J`[x](y)"
	input := inputOf(decided("p1", hostile), decided("p2", "db"))
	input.NameProjects = func([]string) (map[string]string, error) { return map[string]string{"p1": hostile}, nil }
	report := Run(policyOf("public_ip"), input)

	says(t, report.Text(render.Style{}), "\\x1b[2J`[x](y) (host in fr-par-1, project \\x1b[2J`[x](y))")
	says(t, report.Markdown(), "- `\\x1b[2J\\u0060[x](y)` (host in fr-par-1, project `\\x1b[2J\\u0060[x](y)`)")
}

func TestJSONGainsStatusAndResolvedOnlyBesideABaseline(t *testing.T) {
	const finding = `{"rule": "public_ip", "severity": "fail", "kind": "host", "id": "p1/web", "name": "web", ` +
		`"place": "fr-par-1", "message": "it has the public address 192.0.2.1; detach it, and go through a gateway's ` +
		`bastion", "excepted": false, "project_id": "p1"`
	input := inputOf(decided("p1", "web"))

	alone := Run(policyOf("public_ip"), input).JSON()
	equal(t, alone, "{\n  \"findings\": [\n    "+finding+"}\n  ],\n  \"unchecked\": []\n}\n")

	input.Baseline = baselineOf(t, firstReport)
	compared := Run(policyOf("public_ip"), input).JSON()
	says(t, compared, finding+`, "status": "new"}`, "\"resolved\": [\n    {\"rule\": \"public_ip\"", `"id": "p1/db"`)
}

func TestEachRuleCountsWhatItJudges(t *testing.T) {
	for _, rule := range Rules() {
		t.Run(rule.Name, func(t *testing.T) {
			says(t, Run(policyOf(rule.Name), inputOf()).coverage(), "Judged 0 "+rule.Kinds()[0].noun())
		})
	}
}

func TestWithNoPolicyNothingFails(t *testing.T) {
	db := decided("p1", "db", "scw-drained=x")

	report := Run(Policy{}, inputOf(db))
	equal(t, outline(report), "warn p1/db")
	equal(t, report.Fails(), false)
}
