package audit

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"scw-inventory/internal/inventory"
)

func baselineOf(t testing.TB, report string) *Baseline {
	t.Helper()
	baseline, err := ReadBaseline(strings.NewReader(report))
	if err != nil {
		t.Fatal(err)
	}
	return baseline
}

func resolvedIDs(report Report) string {
	var ids []string
	for _, record := range report.Resolved {
		ids = append(ids, record.ID)
	}
	return strings.Join(ids, ", ")
}

func TestWhatIsNewSinceABaseline(t *testing.T) {
	db, web := decided("p1", "db"), decided("p1", "web")
	renamed := decided("p1", "db")
	renamed.Name = "postgres"
	earlier := Run(policyOf("public_ip"), inputOf(db, web)).JSON()

	for name, c := range map[string]struct {
		hosts              []*inventory.Decision
		findings, resolved string
		fails              bool
	}{
		"nothing changed":         {[]*inventory.Decision{db, web}, "persisting p1/db, persisting p1/web", "", false},
		"a host is mended":        {[]*inventory.Decision{web}, "persisting p1/web", "p1/db", false},
		"a host's new name":       {[]*inventory.Decision{renamed}, "persisting p1/db", "p1/web", false},
		"another host's old name": {[]*inventory.Decision{decided("p2", "db")}, "fail p2/db", "p1/db, p1/web", true},
	} {
		t.Run(name, func(t *testing.T) {
			input := inputOf(c.hosts...)
			input.Baseline = baselineOf(t, earlier)

			report := Run(policyOf("public_ip"), input)
			equal(t, outline(report), c.findings)
			equal(t, resolvedIDs(report), c.resolved)
			equal(t, report.Fails(), c.fails)
		})
	}
}

func TestAnotherRuleOnAKnownHostIsNew(t *testing.T) {
	input := inputOf(decided("p1", "db", "scw-drained=x"))
	input.Baseline = baselineOf(t, Run(policyOf("public_ip"), input).JSON())

	equal(t, outline(Run(policyOf("public_ip", "drained_host"), input)), "fail p1/db, persisting p1/db")
}

func TestOnlyARuleThatWasCheckedWholeResolvesAFinding(t *testing.T) {
	baseline := baselineOf(t, Run(policyOf("public_ip"), inputOf(decided("p1", "db"))).JSON())

	for name, c := range map[string]struct {
		rule   string
		unread []string
		want   string
	}{
		"checked whole":     {"public_ip", nil, "p1/db"},
		"partly unread":     {"public_ip", []string{"denied"}, ""},
		"not in the policy": {"unused_ip", nil, ""},
	} {
		t.Run(name, func(t *testing.T) {
			input := inputOf()
			input.Baseline = baseline
			input.Unread = func(Check) []string { return c.unread }
			equal(t, resolvedIDs(Run(policyOf(c.rule), input)), c.want)
		})
	}
}

func TestAFaultyExceptionIsAlwaysNew(t *testing.T) {
	policy, input := excepting(Exception{Name: "db", ExpiresAt: inDays(-2)}), inputOf(decided("p1", "db"))
	input.Baseline = baselineOf(t, Run(policy, input).JSON())

	report := Run(policy, input)
	equal(t, outline(report), "fail exception, persisting p1/db")
	equal(t, len(report.Resolved), 0)
}

// firstReport has the keys that the first release's reports have.
const firstReport = `{
  "findings": [
    {"rule": "public_ip", "severity": "fail", "kind": "host", "id": "p1/db", "name": "db", "place": "fr-par-1",
     "message": "it has a public address", "excepted": false}
  ],
  "unchecked": []
}
`

func TestABaselineAsItIsSaved(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(firstReport)
	equal(t, err, nil)

	for name, content := range map[string]string{
		"by the first release": firstReport,
		"by a later release":   strings.Replace(firstReport, `"name"`, `"owner": [1], "name"`, 1),
		"by Notepad":           "\ufeff" + strings.ReplaceAll(firstReport, "\n", "\r\n"),
		"by PowerShell":        utf16,
	} {
		t.Run(name, func(t *testing.T) {
			input := inputOf(decided("p1", "db"))
			input.Baseline = baselineOf(t, content)
			equal(t, outline(Run(policyOf("public_ip"), input)), "persisting p1/db")
		})
	}
}

func TestAnythingButAReportIsRefused(t *testing.T) {
	with := func(old, replacement string) string { return strings.Replace(firstReport, old, replacement, 1) }

	for name, c := range map[string]struct{ content, want string }{
		"empty":                {"\n", "it is empty"},
		"cut short":            {firstReport[:60], "not whole, valid JSON"},
		"a text report":        {"WARN open_ports: 1 finding", "not whole, valid JSON"},
		"two reports":          {firstReport + firstReport, "not whole, valid JSON"},
		"a list":               {"[]", "it is not a report"},
		"a snapshot":           {`{"schema_version": 1, "hosts": []}`, "it is not a report"},
		"another tool's":       {`{"findings": []}`, "it is not a report"},
		"an id of wrong type":  {with(`"p1/db"`, "7"), `"/findings/0/id"`},
		"a finding with no id": {with(`"id"`, `"key"`), "finding 1 lacks"},
		"markup for a place":   {with("fr-par-1", "[x](y)"), "a kind or a place"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := ReadBaseline(strings.NewReader(c.content))
			says(t, fmt.Sprint(err), c.want)
		})
	}
}
