package audit

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"scw-inventory/internal/text"
)

// Kind is a kind of thing that is judged. A rule names its kind where it judges.
type Kind string

// The kinds that are known outside their rules.
const (
	kindHost      Kind = "host"
	kindException Kind = "exception"
)

func (k Kind) noun() string {
	if k == "ip" {
		return "IP"
	}
	return string(k)
}

// Subject is a thing that is judged.
type Subject struct {
	Kind      Kind   `json:"kind"`
	ID        string `json:"id"`
	Name      string `json:"name"`
	Place     string `json:"place"`
	ProjectID string `json:"project_id"`
}

func compareSubjects(a, b Subject) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name), cmp.Compare(a.ID, b.ID))
}

// Finding is one rule broken by one subject.
type Finding struct {
	Subject
	Rule     string
	Severity Severity
	Problem  string
	// Fix says how to mend the problem. It names no subject, so that a report can give it once for many.
	Fix        string
	Exception  *Exception // the exception that covers the finding, if any
	Persisting bool       // the baseline has the finding too

	tags []string // a host's, for the exceptions that select by tag
}

// standing is how much attention a finding needs, the most first.
type standing int

const (
	failing standing = iota
	warning
	persisting
	excepted
)

func (f Finding) standing() standing {
	switch {
	case f.Exception != nil:
		return excepted
	case f.Persisting:
		return persisting
	case f.Severity == Warn:
		return warning
	}
	return failing
}

func sortWorstFirst(findings []Finding) {
	slices.SortStableFunc(findings, func(a, b Finding) int {
		return cmp.Or(
			cmp.Compare(a.standing(), b.standing()),
			cmp.Compare(a.Rule, b.Rule),
			compareSubjects(a.Subject, b.Subject),
		)
	})
}

// explanation is the problem, and who accepted it.
func (f Finding) explanation() string {
	if f.Exception == nil {
		return f.Problem
	}

	e := f.Exception
	return fmt.Sprintf("%s; accepted by %s until %s: %s",
		f.Problem, text.Quote(e.Owner), e.ExpiresAt.Format(time.DateOnly), text.Quote(e.Reason))
}
