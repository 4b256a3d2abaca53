package audit

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"scw-inventory/internal/text"
)

// Exception marks the findings of one rule as accepted, until a date. A finding must pass each selector that is set.
type Exception struct {
	Rule string

	Name        string // a glob
	ID          string
	Tags        []string // a host must have them all
	ProjectID   string
	ProjectName string // in place of ProjectID

	Reason    string
	Owner     string
	ExpiresAt time.Time // the start of its last day, in UTC
	Origin    string    // "prod.yml:12"
}

// exceptionRule is the rule of the findings about exceptions themselves.
const exceptionRule = "exception"

func (e Exception) hasExpired(now time.Time) bool { return !now.Before(e.ExpiresAt.AddDate(0, 0, 1)) }

// selects tells whether the exception covers a finding of its rule.
func (e Exception) selects(finding *Finding) bool {
	_, nameMatches := text.FirstGlob([]string{e.Name}, finding.Name)
	lacksTag := slices.ContainsFunc(e.Tags, func(tag string) bool { return !slices.Contains(finding.tags, tag) })

	return (e.Name == "" || nameMatches) &&
		(e.ID == "" || e.ID == finding.ID) &&
		(e.ProjectID == "" || e.ProjectID == finding.ProjectID) &&
		!lacksTag
}

// finding is a finding about the exception itself.
func (e Exception) finding(severity Severity, problem, fix string) Finding {
	name := cmp.Or(e.Name, e.ID, strings.Join(e.Tags, ", "))

	return Finding{
		Subject:  Subject{Kind: kindException, ID: e.ID, Name: name, ProjectID: e.ProjectID},
		Rule:     exceptionRule,
		Severity: severity,
		Problem:  fmt.Sprintf("the exception to %s (%s), owned by %s, %s", e.Rule, e.Origin, text.Quote(e.Owner), problem),
		Fix:      fix,
	}
}

// except marks the findings that exceptions cover, and adds the findings about exceptions.
func (r *Report) except(exceptions []Exception, now time.Time) {
	indexes := map[string]*findingIndex{} // by rule
	var complaints []Finding

	for _, exception := range exceptions {
		if indexes[exception.Rule] == nil {
			indexes[exception.Rule] = newFindingIndex(r.Findings, exception.Rule)
		}
		if complaint, isFaulty := r.apply(exception, indexes[exception.Rule], now); isFaulty {
			complaints = append(complaints, complaint)
		}
	}
	r.Findings = append(r.Findings, complaints...)
}

// apply marks the findings that one exception covers, or says what is wrong with the exception.
func (r *Report) apply(e Exception, index *findingIndex, now time.Time) (complaint Finding, isFaulty bool) {
	namedProjects := r.projects.byName[e.ProjectName]
	if len(namedProjects) == 1 {
		e.ProjectID = namedProjects[0]
	}

	switch {
	case e.hasExpired(now):
		problem := "expired on " + e.ExpiresAt.Format(time.DateOnly)
		return e.finding(Fail, problem, "remove it, or give it a new expires_at"), true
	case len(namedProjects) > 1:
		name := text.Quote(e.ProjectName)
		problem := "excuses nothing: the projects " + text.Some(namedProjects) + " are all named " + name
		return e.finding(Fail, problem, "give its project by id"), true
	case e.ProjectName != "" && e.ProjectID == "":
		return r.lacksProject(e)
	}

	covered := index.selectedBy(e)
	if len(covered) == 0 {
		return r.needless(e, "")
	}
	if owners := r.projectsOf(covered); len(owners) > 1 && e.Name != "" && !hasWildcard(e.Name) {
		problem := "excuses nothing: its name has findings in the projects " + text.Some(owners)
		return e.finding(Fail, problem, "add the project that it is meant for, as project: NAME or ID"), true
	}

	for _, finding := range covered {
		finding.Exception = &e
	}
	return Finding{}, false
}

// needless complains of an exception that covers nothing, but only if its rule was checked on everything.
func (r *Report) needless(e Exception, hint string) (complaint Finding, isFaulty bool) {
	return e.finding(Warn, "matches no finding"+hint, "remove it, or correct what it selects"), r.isChecked[e.Rule]
}

// lacksProject deals with an exception that names none of the projects whose names were read.
func (r *Report) lacksProject(e Exception) (complaint Finding, isFaulty bool) {
	if r.projects.unread == nil {
		hint := r.projects.hint(e.ProjectName)
		return r.needless(e, ": nothing was judged in a project named "+text.Quote(e.ProjectName)+hint)
	}

	_, ruleRan := r.isChecked[e.Rule]
	isSaid := slices.ContainsFunc(r.Unchecked, func(u Unchecked) bool { return u.Rule == exceptionRule })
	if ruleRan && !isSaid {
		reason := fmt.Sprintf("%v\n%s names the project %s, and so excuses nothing; the project's id needs no permission",
			r.projects.unread, e.Origin, text.Quote(e.ProjectName))
		r.Unchecked = append(r.Unchecked, Unchecked{Rule: exceptionRule, Reason: reason})
	}
	return Finding{}, false
}

// projectsOf names each project that holds one of the findings.
func (r *Report) projectsOf(findings []*Finding) []string {
	labels := make([]string, len(findings))
	for i, finding := range findings {
		labels[i] = text.Quote(r.projects.label(finding.ProjectID))
	}

	slices.Sort(labels)
	return slices.Compact(labels)
}
