package cli

import (
	"fmt"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

const acceptedUntil2099 = "reason: VPN, owner: ops, expires_at: 2099-01-01"

// newNamesakeWorld has a public db in prod, and another in staging.
func newNamesakeWorld(t *testing.T) (w *world, staging string) {
	w = newWorld(t, nil)
	w.AddProject(fakescw.Project, "prod")
	staging = w.AddProject("", "staging")
	w.AddInstance(machine{Name: "db", Public: words("192.0.2.1")})
	w.AddInstance(machine{Name: "db", Public: words("192.0.2.2"), Project: staging, Tags: words("env=staging")})
	return w, staging
}

func exceptingPublicIP(selector string) string {
	return "audit: {rules: public_ip, exceptions: {rule: public_ip, " + selector + ", " + acceptedUntil2099 + "}}"
}

func TestAnAuditGoesOnInSpiteOfCollisions(t *testing.T) {
	w, _ := newNamesakeWorld(t)

	got := w.run("audit: {rules: public_ip}", "--audit")
	equal(t, got.exit, exitDifferent)
	says(t, got.stderr, "warning: ", `"db"`)
	says(t, got.stdout, "db (host in fr-par-1, project prod)", "db (host in fr-par-1, project staging)")
}

func TestAnExceptionForStagingLeavesProdAlone(t *testing.T) {
	w, staging := newNamesakeWorld(t)

	for name, selector := range map[string]string{
		"by the project's name": "name: db, project: staging",
		"by the project's id":   "name: db, project: " + strings.ToUpper(staging),
		"by a tag":              "tags: env=staging",
	} {
		t.Run(name, func(t *testing.T) {
			var excepted []string
			for _, finding := range w.audit(exitDifferent, exceptingPublicIP(selector)).Findings {
				excepted = append(excepted, fmt.Sprint(finding.ProjectID, " ", finding.Excepted))
			}
			equal(t, strings.Join(excepted, ", "), fakescw.Project+" false, "+staging+" true")
		})
	}
}

func TestAnAuditWithoutThePermissionToNameProjects(t *testing.T) {
	w, staging := newNamesakeWorld(t)
	w.refuse(fakescw.Projects, "", fakescw.Denied())

	t.Run("shows ids", func(t *testing.T) {
		got := w.run("audit: {rules: public_ip}", "--audit")
		equal(t, got.exit, exitDifferent)
		says(t, got.stdout, staging)
	})
	t.Run("is incomplete if an exception needs a name", func(t *testing.T) {
		report := w.audit(exitNoAnswer, exceptingPublicIP("name: db, project: staging"))
		says(t, report.Unchecked[0].Reason, "ProjectReadOnly")
	})
}

func TestAnAuditBesideItsBaseline(t *testing.T) {
	const policy = "audit: {rules: unused_volume}"
	w := newWorld(t, nil)
	w.AddVolume(fakescw.Volume{Name: "data"})
	baseline := w.write("audit.json", w.run(policy, "--audit", "--format", "json").stdout)

	says(t, w.ok(policy, "--audit", "--baseline", baseline), "0 new failures", "1 persisting")

	w.AddVolume(fakescw.Volume{Name: "data"})
	got := w.run(policy, "--audit", "--baseline", baseline, "--format", "markdown")
	equal(t, got.exit, exitDifferent)
	says(t, got.stdout, "### NEW FAIL: `unused_volume` (1)")
}

func TestABadBaselineStopsTheAuditBeforeAnyCall(t *testing.T) {
	w := newWorld(t, nil)

	for name, path := range map[string]string{
		"missing":     w.home + "/none.json",
		"a directory": w.home,
		"other JSON":  w.write("other.json", "{}"),
	} {
		t.Run(name, func(t *testing.T) {
			says(t, w.fails(exitMistake, "", "--audit", "--baseline", path), path, "--format json")
			equal(t, len(w.api.Requests()), 0)
		})
	}
}

// BenchmarkAudit is the whole run, with an exception for each tenth host and a finding in the baseline for each host.
func BenchmarkAudit(b *testing.B) {
	for _, hosts := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(hosts), func(b *testing.B) {
			w := newWorld(b, fakescw.Fleet(hosts, 3))
			var policy strings.Builder
			policy.WriteString("audit:\n  rules: {required_tags: {keys: owner}}\n")
			baseline := w.write("audit.json", w.run(policy.String(), "--audit", "--format", "json").stdout)
			b.Run("alone", func(b *testing.B) { w.benchmark(b, hosts, exitDifferent, policy.String(), "--audit") })

			policy.WriteString("  exceptions:\n")
			for n := 0; n < hosts; n += 10 {
				fmt.Fprintf(&policy, "    - {rule: required_tags, name: '*-%06d', %s}\n", n, acceptedUntil2099)
			}
			b.Run("exceptions-and-baseline", func(b *testing.B) {
				w.benchmark(b, hosts, exitDone, policy.String(), "--audit", "--baseline", baseline)
			})
		})
	}
}
