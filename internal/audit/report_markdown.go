package audit

import (
	"fmt"
	"strings"

	"scw-inventory/internal/text"
)

// Markdown is the report for a job summary or a comment. All account text is in code spans.
func (r Report) Markdown() string {
	sections := r.sections()

	bullets := make([][]string, len(sections)+1)
	for i, s := range sections {
		for _, shown := range s.shown {
			bullets[i] = append(bullets[i], r.bullet(shown))
		}
	}
	unchecked := len(sections)
	for _, u := range r.Unchecked {
		reason := strings.Join(strings.Fields(u.Reason), " ")
		bullets[unchecked] = append(bullets[unchecked], "- "+text.Code(u.Rule)+": "+text.Code(reason)+"\n")
	}
	fitting := text.FitComment(bullets)

	var out strings.Builder
	writeSection := func(heading string, index, total int) {
		fmt.Fprintf(&out, "\n### %s\n\n%s", heading, strings.Join(bullets[index][:fitting[index]], ""))
		if hidden := total - fitting[index]; hidden > 0 {
			fmt.Fprintf(&out, "- and %d more, which `--format json` lists\n", hidden)
		}
	}

	fmt.Fprintf(&out, "**Scaleway audit:** %s %s\n", r.summary(), r.coverage())
	if len(r.Unchecked) > 0 {
		writeSection("Unchecked", unchecked, len(r.Unchecked))
	}
	for i, s := range sections {
		writeSection(fmt.Sprintf("%s: `%s` (%d)", s.label, s.rule, s.total), i, s.total)
		for _, fix := range s.fixes {
			fmt.Fprintf(&out, "\nFix: %s.\n", fix)
		}
	}
	return out.String()
}

func (r Report) bullet(shown item) string {
	line := "- " + text.Code(text.Cut(shown.Name)) + " (" + r.where(shown.Subject, text.Code) + ")"
	if shown.explanation != "" {
		line += ": " + text.Code(shown.explanation)
	}
	return line + "\n"
}
