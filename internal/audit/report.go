package audit

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"scw-inventory/internal/render"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// mostShown is how many findings of a rule a report for people lists.
const mostShown = 20

// A group is the findings of one rule that weigh the same.
type group struct {
	label    string // fail, warn or excepted
	rule     string
	findings []Finding
}

func (r Report) groups() []group {
	var groups []group
	for _, finding := range r.Findings {
		label := string(finding.Severity)
		if finding.Exception != nil {
			label = "excepted"
		}

		last := len(groups) - 1
		if last < 0 || groups[last].label != label || groups[last].rule != finding.Rule {
			groups = append(groups, group{label: label, rule: finding.Rule})
			last++
		}
		groups[last].findings = append(groups[last].findings, finding)
	}
	return groups
}

func (g group) shown() []Finding { return g.findings[:min(len(g.findings), mostShown)] }

// fixes returns each way to mend the findings once.
func (g group) fixes() []string {
	var fixes []string
	for _, finding := range g.findings {
		if finding.Exception == nil && !slices.Contains(fixes, finding.Fix) {
			fixes = append(fixes, finding.Fix)
		}
	}
	return fixes
}

func (f Finding) where() string { return strings.TrimSuffix(string(f.Kind)+" in "+f.Place, " in ") }

func (f Finding) explanation() string {
	if f.Exception == nil {
		return f.Problem
	}

	e := f.Exception
	return fmt.Sprintf("%s; accepted by %s until %s: %s",
		f.Problem, text.Quote(e.Owner), e.ExpiresAt.Format(time.DateOnly), text.Quote(e.Reason))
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
	var byRank [3]int
	for _, finding := range r.Findings {
		byRank[finding.rank()]++
	}

	counts := fmt.Sprintf(
		"%s, %s, %d excepted.",
		text.Count(byRank[0], "failure"),
		text.Count(byRank[1], "warning"),
		byRank[2],
	)
	switch {
	case len(r.Unchecked) > 0:
		return "Incomplete: " + text.Count(len(r.Unchecked), "rule") + " could not be checked. In what was read: " + counts
	case len(r.Findings) == 0:
		return "No finding."
	}
	return counts
}

var labelColors = map[string]string{"fail": render.Red, "warn": render.Yellow, "excepted": render.Dim}

// Text is the report for a terminal or a log.
func (r Report) Text(style render.Style) string {
	var out strings.Builder
	// A sentence that needs several lines is indented further after its first.
	paragraph := func(color, sentence string) {
		const width = 94
		indent := "  "
		for _, line := range text.Wrap(text.Safe(sentence), width) {
			out.WriteString(indent + style.Paint(color, line) + "\n")
			indent = "      "
		}
	}

	for _, unchecked := range r.Unchecked {
		fmt.Fprintf(&out, "%s %s\n", style.Paint(render.Red, "UNCHECKED"), style.Paint(render.Bold, unchecked.Rule))
		for line := range strings.SplitSeq(unchecked.Reason, "\n") {
			out.WriteString("  " + text.Safe(line) + "\n")
		}
		out.WriteByte('\n')
	}

	for _, g := range r.groups() {
		label := style.Paint(labelColors[g.label], strings.ToUpper(g.label))
		fmt.Fprintf(&out, "%s %s: %s\n", label, style.Paint(render.Bold, g.rule), text.Count(len(g.findings), "finding"))

		for _, f := range g.shown() {
			paragraph("", text.Cut(f.Name)+" ("+f.where()+"): "+f.explanation())
		}
		if hidden := len(g.findings) - mostShown; hidden > 0 {
			fmt.Fprintf(&out, "  and %d more, which --format json lists\n", hidden)
		}
		for _, fix := range g.fixes() {
			paragraph(render.Dim, "fix: "+fix)
		}
		out.WriteByte('\n')
	}

	return out.String() + r.coverage() + "\n" + r.summary() + "\n"
}

// Markdown is the report for a job summary or a comment. All account text is in code spans.
func (r Report) Markdown() string {
	groups := r.groups()
	sections := make([][]string, len(groups)+1)
	for i, g := range groups {
		for _, f := range g.shown() {
			line := fmt.Sprintf("- %s (%s): %s\n", text.Code(text.Cut(f.Name)), f.where(), text.Code(f.explanation()))
			sections[i] = append(sections[i], line)
		}
	}
	for _, unchecked := range r.Unchecked {
		reason := strings.Join(strings.Fields(unchecked.Reason), " ")
		sections[len(groups)] = append(sections[len(groups)], "- "+text.Code(unchecked.Rule)+": "+text.Code(reason)+"\n")
	}
	fitting := text.FitComment(sections)

	var out strings.Builder
	writeSection := func(heading string, index, total int) {
		fmt.Fprintf(&out, "\n### %s\n\n%s", heading, strings.Join(sections[index][:fitting[index]], ""))
		if hidden := total - fitting[index]; hidden > 0 {
			fmt.Fprintf(&out, "- and %d more, which `--format json` lists\n", hidden)
		}
	}

	fmt.Fprintf(&out, "**Scaleway audit:** %s %s\n", r.summary(), r.coverage())
	if len(r.Unchecked) > 0 {
		writeSection("Unchecked", len(groups), len(r.Unchecked))
	}
	for i, g := range groups {
		writeSection(fmt.Sprintf("%s: `%s` (%d)", strings.ToUpper(g.label), g.rule, len(g.findings)), i, len(g.findings))
		for _, fix := range g.fixes() {
			fmt.Fprintf(&out, "\nFix: %s.\n", fix)
		}
	}
	return out.String()
}

// JSON is the whole report, for a program.
func (r Report) JSON() string {
	var findings, unchecked value.List
	for _, f := range r.Findings {
		findings = append(findings, value.Map{
			{Key: "rule", Value: value.String(f.Rule)},
			{Key: "severity", Value: value.String(f.Severity)},
			{Key: "kind", Value: value.String(f.Kind)},
			{Key: "id", Value: value.String(f.ID)},
			{Key: "name", Value: value.String(f.Name)},
			{Key: "place", Value: value.String(f.Place)},
			{Key: "message", Value: value.String(f.explanation() + "; " + f.Fix)},
			{Key: "excepted", Value: value.Bool(f.Exception != nil)},
		})
	}
	for _, u := range r.Unchecked {
		unchecked = append(unchecked, value.Map{
			{Key: "rule", Value: value.String(u.Rule)},
			{Key: "reason", Value: value.String(u.Reason)},
		})
	}

	report := value.Map{{Key: "findings", Value: findings}, {Key: "unchecked", Value: unchecked}}
	return string(value.Layout{Open: 2}.Append(nil, report)) + "\n"
}
