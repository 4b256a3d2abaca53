package audit

import (
	"cmp"
	"fmt"
	"strings"

	"scw-inventory/internal/render"
	"scw-inventory/internal/text"
)

// The smallest common terminal. A log gets its width too.
const (
	screenWidth  = 80
	screenHeight = 24
)

// Text is the report for a terminal or a log. A report that overflows a screen starts with an overview.
func (r Report) Text(style render.Style) string {
	details, overview := page{Style: style}, page{Style: style}
	overview.paragraph("", render.Bold, r.summary())

	for _, unchecked := range r.Unchecked {
		heading := style.Paint(render.Red, "UNCHECKED") + " " + style.Paint(render.Bold, unchecked.Rule) + "\n"
		overview.WriteString("  " + heading)

		details.WriteString(heading)
		for line := range strings.SplitSeq(unchecked.Reason, "\n") {
			details.paragraph("  ", "", line)
		}
		details.WriteByte('\n')
	}

	for _, s := range r.sections() {
		label, rule := style.Paint(s.color, s.label), style.Paint(render.Bold, s.rule)
		heading := fmt.Sprintf("%s %s: %s\n", label, rule, text.Count(s.total, "finding"))
		overview.WriteString("  " + heading)

		details.WriteString(heading)
		r.writeSection(&details, s)
		details.WriteByte('\n')
	}

	details.paragraph("", "", r.coverage())
	details.paragraph("", "", r.summary())

	if strings.Count(details.String(), "\n") < screenHeight {
		return details.String()
	}
	return overview.String() + "\n" + details.String()
}

func (r Report) writeSection(out *page, s section) {
	for _, shown := range s.shown {
		line := text.Cut(shown.Name) + " (" + r.where(shown.Subject, text.Safe) + ")"
		if shown.explanation != "" {
			line += ": " + shown.explanation
		}
		out.paragraph("  ", "", line)
	}

	if hidden := s.total - len(s.shown); hidden > 0 {
		out.paragraph("  ", "", fmt.Sprintf("and %d more, which --format json lists", hidden))
	}
	for _, fix := range s.fixes {
		out.paragraph("  ", render.Dim, "fix: "+fix)
	}
}

// page is text that fits a terminal.
type page struct {
	strings.Builder
	render.Style
}

// paragraph wraps a sentence. The lines after its first are indented further.
func (p *page) paragraph(indent, color, sentence string) {
	hanging := indent + "    "
	width := cmp.Or(p.Width, screenWidth)

	lines := text.Wrap(text.Safe(sentence), width-len(indent))
	if len(lines) == 0 {
		return
	}

	p.WriteString(indent + p.Paint(color, lines[0]) + "\n")
	for _, line := range text.Wrap(strings.Join(lines[1:], " "), width-len(hanging)) {
		p.WriteString(hanging + p.Paint(color, line) + "\n")
	}
}
