package audit

import (
	"cmp"
	"time"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/models"
)

// judge is what a rule's function is given.
type judge struct {
	Input
	Check
	census *census

	findings   []Finding
	skipped    []string // the names of the subjects that the rule could not judge
	whySkipped string   // for the first of those
}

// A verdict is what is wrong with one subject. The zero verdict is that nothing is.
type verdict struct{ problem, fix string }

func (j *judge) eachHost(decide func(*inventory.Decision) verdict) {
	judged := j.census.of(kindHost)

	for _, d := range j.Decisions {
		host := Subject{Kind: kindHost, ID: d.Host.ID, Name: d.Name, Place: d.Host.Zone, ProjectID: d.Host.ProjectID}
		judged[host.ID] = host
		j.record(Finding{Subject: host, tags: d.Host.Tags}, decide(d))
	}
}

type audited interface{ Identity() models.Audited }

func eachResource[T audited](j *judge, kind Kind, resources []T, decide func(T) verdict) {
	judged := j.census.of(kind)

	for _, resource := range resources {
		named := resource.Identity()
		subject := Subject{Kind: kind, ID: named.ID, Name: named.Name, Place: named.Place, ProjectID: named.ProjectID}
		judged[subject.ID] = subject
		j.record(Finding{Subject: subject}, decide(resource))
	}
}

// record completes a finding and keeps it, unless the verdict is that nothing is wrong.
func (j *judge) record(finding Finding, v verdict) {
	if v.problem == "" {
		return
	}

	finding.Rule, finding.Severity = j.Name, j.Severity
	finding.Problem, finding.Fix = v.problem, v.fix
	j.findings = append(j.findings, finding)
}

// skip leaves the rule unchecked because of one subject.
func (j *judge) skip(name, why string) verdict {
	j.skipped = append(j.skipped, name)
	j.whySkipped = cmp.Or(j.whySkipped, why)
	return verdict{}
}

// daysFromNow goes back for a negative count.
func (j *judge) daysFromNow(count int) time.Time { return j.Now.AddDate(0, 0, count) }

func date(t time.Time) string { return t.UTC().Format(time.DateOnly) }
