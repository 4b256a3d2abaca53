package render

import (
	"fmt"

	"scw-inventory/internal/reach"
)

// Reach is whether SSH can work, in words.
type Reach struct {
	Verdict string   `json:"verdict"` // open, restricted, unknown or blocked
	Target  string   `json:"target,omitempty"`
	Cause   string   `json:"cause"`
	Fix     string   `json:"fix,omitempty"`
	Also    []string `json:"also,omitempty"`
	Unread  []string `json:"unread,omitempty"`

	verdict reach.Verdict
}

var verdicts = map[reach.Verdict]struct{ name, headline, color string }{
	reach.Open:       {"open", "can work", Green},
	reach.Restricted: {"restricted", "can work, but not from everywhere", Yellow},
	reach.Unknown:    {"unknown", "may or may not work", Yellow},
	reach.Blocked:    {"blocked", "cannot work", Red},
}

// ExplainReach words the findings, of which the first decides. unread says which calls failed, and why.
func ExplainReach(route reach.Route, findings []reach.Finding, unread []string) Reach {
	worst := findings[0]
	r := Reach{Verdict: verdicts[worst.Verdict].name, Cause: worst.Cause, Fix: worst.Fix, verdict: worst.Verdict}
	r.Target = route.Target
	if route.Target != "" && route.Port != 0 {
		r.Target += fmt.Sprint(" port ", route.Port)
	}

	for _, finding := range findings[1:] {
		r.Also = append(r.Also, finding.Cause)
	}
	r.Unread = unread
	return r
}

func (r Reach) write(s *sheet) {
	subject := "SSH"
	if r.Target != "" {
		subject += " to " + r.Target
	}

	s.line("Reach", verdicts[r.verdict].color, subject+" "+verdicts[r.verdict].headline)
	s.paragraph("", r.Cause)
	if r.Fix != "" {
		s.paragraph(Bold, "fix: "+r.Fix)
	}
	for _, cause := range r.Also {
		s.paragraph(Dim, "also: "+cause)
	}
	s.unread(r.Unread)
}
