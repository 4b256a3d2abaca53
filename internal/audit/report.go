package audit

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/render"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// How many findings of a rule a report for people lists.
const (
	mostShown    = 20
	mostReminded = 3 // of those that need no attention beside a baseline
)

// A section is the findings of one rule that have the same standing, as text and Markdown show them.
type section struct {
	label, color string
	rule         string
	total        int
	shown        []item
	fixes        []string // each once
}

// An item is a finding that a section lists.
type item struct {
	Subject
	explanation string // "" where the subject is enough
}

func (r Report) sections() []section {
	var urgent, known []section
	alike := func(a, b Finding) bool { return a.Rule == b.Rule && a.standing() == b.standing() }
	for _, run := range runsOf(r.Findings, alike) {
		if r.hasBaseline && run[0].standing() >= persisting {
			known = append(known, r.reminder(run))
		} else {
			urgent = append(urgent, r.inFull(run))
		}
	}

	var resolved []section
	for _, run := range runsOf(r.Resolved, func(a, b Record) bool { return a.Rule == b.Rule }) {
		s := section{label: "RESOLVED", color: render.Green, rule: run[0].Rule, total: len(run)}
		for _, record := range run[:min(len(run), mostShown)] {
			s.shown = append(s.shown, item{Subject: record.Subject})
		}
		resolved = append(resolved, s)
	}
	return slices.Concat(urgent, resolved, known)
}

// runsOf cuts a sorted list wherever two neighbours do not belong together.
func runsOf[T any](sorted []T, together func(a, b T) bool) [][]T {
	var runs [][]T
	start := 0
	for end := 1; end <= len(sorted); end++ {
		if end == len(sorted) || !together(sorted[start], sorted[end]) {
			runs = append(runs, sorted[start:end])
			start = end
		}
	}
	return runs
}

var headings = map[standing]section{
	failing:    {label: "FAIL", color: render.Red},
	warning:    {label: "WARN", color: render.Yellow},
	persisting: {label: "PERSISTING", color: render.Dim},
	excepted:   {label: "EXCEPTED", color: render.Dim},
}

func (r Report) emptySection(findings []Finding) section {
	s := headings[findings[0].standing()]
	s.rule, s.total = findings[0].Rule, len(findings)
	if r.hasBaseline && findings[0].standing() < persisting {
		s.label = "NEW " + s.label
	}
	return s
}

func (r Report) inFull(findings []Finding) section {
	s := r.emptySection(findings)
	for i, finding := range findings {
		if i < mostShown {
			s.shown = append(s.shown, item{Subject: finding.Subject, explanation: finding.explanation()})
		}
		if finding.Exception == nil && !slices.Contains(s.fixes, finding.Fix) {
			s.fixes = append(s.fixes, finding.Fix)
		}
	}
	return s
}

func (r Report) reminder(findings []Finding) section {
	s := r.emptySection(findings)
	for _, finding := range findings[:min(len(findings), mostReminded)] {
		s.shown = append(s.shown, item{Subject: finding.Subject})
	}
	return s
}

// where says what a subject is and where, with enough to tell it from a namesake. escape is for account text.
func (r Report) where(subject Subject, escape func(string) string) string {
	parts := []string{strings.TrimSuffix(string(subject.Kind)+" in "+subject.Place, " in ")}
	if subject.ProjectID != "" && !r.projects.isOnly(subject.ProjectID) {
		parts = append(parts, "project "+escape(text.Cut(r.projects.label(subject.ProjectID))))
	}
	if r.judged.hasNamesake(subject) {
		parts = append(parts, "id "+escape(text.Cut(subject.ID)))
	}
	return strings.Join(parts, ", ")
}

// coverage counts what was judged: a key that lacks a permission may get an empty list, and no error.
func (r Report) coverage() string {
	var counts []string
	for _, kind := range r.judged.kinds {
		counts = append(counts, text.Count(len(r.judged.subjects[kind]), kind.noun()))
	}
	return "Judged " + strings.Join(counts, ", ") + "."
}

func (r Report) summary() string {
	count := func(wanted standing) int {
		return len(slice.Filter(r.Findings, func(f Finding) bool { return f.standing() == wanted }))
	}

	counts := fmt.Sprintf("%s, %s, %d excepted.",
		text.Count(count(failing), "failure"), text.Count(count(warning), "warning"), count(excepted))
	if r.hasBaseline {
		counts = fmt.Sprintf("%s, %s, %d resolved, %d persisting, %d excepted.",
			text.Count(count(failing), "new failure"), text.Count(count(warning), "new warning"),
			len(r.Resolved), count(persisting), count(excepted))
	}

	switch {
	case len(r.Unchecked) > 0:
		return "Incomplete: " + text.Count(len(r.Unchecked), "rule") + " could not be checked. In what was read: " + counts
	case len(r.Findings)+len(r.Resolved) == 0:
		return "No finding."
	}
	return counts
}
