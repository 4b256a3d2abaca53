// Package doctor checks all that stands between a user and a working inventory, and says what to change.
package doctor

import (
	"fmt"
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/render"
	"scw-inventory/internal/text"
)

// Report has a line for each check.
type Report struct {
	Style render.Style

	Broken bool  // --list would fail
	Cause  error // what --list would fail with, if that is known

	lines    strings.Builder
	recorded models.Inventory // the hosts of the snapshot that is served, or nil
}

// A grade is the first word of a line of the report.
type grade struct{ word, color string }

var (
	good    = grade{word: "ok", color: render.Green}
	caution = grade{word: "warn", color: render.Yellow}
	broken  = grade{word: "FAIL", color: render.Red}
	unused  = grade{word: "-", color: render.Dim}
)

// add writes the result of a check. Only its first line has the grade and the topic.
func (r *Report) add(g grade, topic, message string) {
	r.Broken = r.Broken || g == broken

	for _, line := range r.wrap(message, topic) {
		word := r.Style.Paint(g.color, fmt.Sprintf("%-4s", g.word))
		if topic == "" && r.Style.Width > 0 && margin+text.Width(line) > r.Style.Width {
			// A line to paste, or one long word, starts further left.
			fmt.Fprintf(&r.lines, "%s%s\n", strings.Repeat(" ", max(r.Style.Width-text.Width(line), 0)), line)
		} else {
			fmt.Fprintf(&r.lines, "%s %-14s %s\n", word, topic, line)
		}
		g = grade{}
		topic = ""
	}
}

// margin is the cells that the grade and a short topic take.
const margin = 20

// wrap returns a message's lines, broken to fit the terminal if there is one.
func (r *Report) wrap(message, topic string) []string {
	width := r.Style.Width - max(margin, len("warn  ")+text.Width(topic))

	var lines []string
	for line := range strings.SplitSeq(message, "\n") {
		isToPaste := strings.HasPrefix(line, "    ")
		line = text.Safe(strings.TrimSpace(line))
		if r.Style.Width == 0 || isToPaste {
			lines = append(lines, line)
		} else {
			lines = append(lines, text.Wrap(line, width)...)
		}
	}
	return lines
}

// Fail reports an error that would end --list.
func (r *Report) Fail(topic string, err error) {
	r.add(broken, topic, err.Error())
	r.Cause = err
}

// String is the checks, and then the verdict.
func (r *Report) String() string {
	if r.Broken {
		return r.lines.String() + "\n--list would fail.\n"
	}
	return r.lines.String() + "\n--list works.\n"
}
