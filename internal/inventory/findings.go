package inventory

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/text"
)

// Code is the kind of a finding. --explain prints it in JSON, so a code is never renamed.
type Code string

// The codes.
const (
	NameCollision    Code = "name_collision"
	GroupCollision   Code = "group_collision"
	AddressCollision Code = "address_collision"
	ReservedGroup    Code = "reserved_group"
	GroupCycle       Code = "group_cycle"
	UnknownNetwork   Code = "unknown_network"
	AmbiguousNetwork Code = "ambiguous_network"
	AmbiguousName    Code = "ambiguous_name"
	NoName           Code = "no_name"
	NoJump           Code = "no_jump"
	UnnamedService   Code = "unnamed_service"
	ExpressionFailed Code = "expression_failed"
	OverBudget       Code = "expressions_over_budget"
	TooFewHosts      Code = "too_few_hosts"
)

// Severity is whether a finding forbids using the inventory.
type Severity uint8

// The severities.
const (
	Warning Severity = iota
	Fatal
)

// Finding is something that the user must know of: a collision, a rule that failed, a host with no name.
type Finding struct {
	Code     Code
	Severity Severity
	// Key tells apart the findings of one code. It is the name, the route or the rule concerned.
	Key string

	Title    string
	Subjects []string // a line for each machine, spelling or network concerned
	Fix      string

	cause   cause
	parties []party // of a collision, whose Subjects and Fix are made from them
}

// IsCollision tells whether the finding refuses the inventory only because Ansible would merge two things.
// A mode that hands nothing to Ansible can go on.
func (f *Finding) IsCollision() bool { return f.cause != noCollision && f.Severity == Fatal }

type findingKey struct {
	code Code
	key  string
}

// mostShown bounds the subjects of a finding, and the findings of a code.
const mostShown = 10

// String is the title, then the subjects and the fix, indented.
func (f *Finding) String() string {
	subjects := f.Subjects
	if f.Code != TooFewHosts { // its subjects are a summary already
		subjects = firstFew(subjects)
	}

	return asMessage(slices.Concat([]string{f.Title}, subjects, []string{f.Fix}))
}

// asMessage indents every line but the first.
func asMessage(lines []string) string {
	return strings.ReplaceAll(strings.TrimSpace(strings.Join(lines, "\n")), "\n", "\n  ")
}

// SubjectsFor is what one machine's explanation needs of the subjects.
func (f *Finding) SubjectsFor(d *Decision) []string {
	switch f.Code {
	case NameCollision, GroupCollision, AddressCollision, ReservedGroup:
		return firstFew(f.Subjects)
	case AmbiguousNetwork, AmbiguousName:
		return strings.Split(d.Refusal.Error(), "\n")
	}
	return nil
}

func firstFew(subjects []string) []string {
	if len(subjects) <= mostShown {
		return subjects
	}
	return append(slices.Clone(subjects[:mostShown]), fmt.Sprintf("and %d more", len(subjects)-mostShown))
}

// Messages words the findings of one severity, for a caller that wraps them. Only a line to paste is indented twice.
func (r *Result) Messages(severity Severity) []string {
	if severity == Fatal {
		return append(r.Refusals(), r.collisionMessages(unindented)...)
	}
	return r.messagesBesideCollisions(severity)
}

// Refusals words the fatal findings that are not collisions.
func (r *Result) Refusals() []string { return r.messagesBesideCollisions(Fatal) }

// messagesBesideCollisions gives, of many findings with one code, the first few and a count.
func (r *Result) messagesBesideCollisions(severity Severity) []string {
	var messages []string
	var codes []Code // in the order met
	counts := map[Code]int{}
	for _, finding := range r.Findings {
		if finding.Severity != severity || finding.IsCollision() {
			continue
		}
		if counts[finding.Code] == 0 {
			codes = append(codes, finding.Code)
		}
		counts[finding.Code]++
		if counts[finding.Code] <= mostShown {
			messages = append(messages, finding.String())
		}
	}

	for _, code := range codes {
		if counts[code] > mostShown {
			kind := strings.ReplaceAll(string(code), "_", " ")
			messages = append(messages, fmt.Sprintf("and %d more of the kind %s, %d in all",
				counts[code]-mostShown, text.Quote(kind), counts[code]))
		}
	}
	return messages
}

// report records a finding, or returns the one that already has its code and key, so that a fault on
// many hosts is said once.
func (b *builder) report(finding Finding, concerned ...*Decision) *Finding {
	key := findingKey{code: finding.Code, key: finding.Key}
	recorded := b.findings[key]
	if recorded == nil {
		recorded = &finding
		b.findings[key] = recorded
		b.Findings = append(b.Findings, recorded)
	}

	for _, decision := range concerned {
		if !slices.Contains(decision.Findings, recorded) {
			decision.Findings = append(decision.Findings, recorded)
		}
	}
	return recorded
}

func (f *Finding) add(subject string) { f.Subjects = append(f.Subjects, subject) }
