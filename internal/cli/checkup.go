package cli

import (
	"fmt"
	"strings"

	"scw-inventory/internal/render"
	"scw-inventory/internal/text"
)

// checkup is the doctor's report: a line for each check.
type checkup struct {
	strings.Builder
	style render.Style
	exit  int // what --list would exit with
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
func (c *checkup) add(g grade, topic, message string) {
	if g == broken {
		c.exit = max(c.exit, exitNoAnswer)
	}

	for line := range strings.SplitSeq(message, "\n") {
		word := c.style.Paint(g.color, fmt.Sprintf("%-4s", g.word))
		fmt.Fprintf(c, "%s %-14s %s\n", word, topic, text.Safe(strings.TrimSpace(line)))
		g = grade{}
		topic = ""
	}
}

// fail reports an error that would end --list.
func (c *checkup) fail(topic string, err error) {
	c.add(broken, topic, err.Error())
	c.exit = exitCode(err)
}
