package history

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"scw-inventory/internal/render"
	"scw-inventory/internal/table"
	"scw-inventory/internal/text"
)

// Names is what ids stand for. An id that could not be read is missing, and is shown as it is.
type Names struct{ Principals, Projects map[string]string }

// IDs returns the principals and the projects that Format would like to have names for.
func (h History) IDs() (principals, projects []string) {
	for _, change := range h.Changes {
		principals = append(principals, change.PrincipalID)
		if change.HasNamesake {
			projects = append(projects, change.ProjectID)
		}
	}
	return principals, projects
}

// Format prints the history in one of the table's formats.
func (h History) Format(format string, names Names, style render.Style) string {
	if cmp.Or(format, "text") == "text" {
		return h.text(names, style)
	}

	rows := table.New("time", "machine", "id", "action", "who", "from", "result")
	for _, c := range h.Changes {
		rows.Add(c.when(), c.Machine, c.MachineID, c.action(), c.who(names), c.SourceIP, c.result())
	}
	return rows.Format(format, style)
}

// text gives a change two lines, since its columns do not fit a terminal.
func (h History) text(names Names, style render.Style) string {
	var out strings.Builder
	for _, c := range h.Changes {
		resultColor := ""
		if !c.succeeded() {
			resultColor = render.Red
		}

		machine := style.Paint(render.Bold, cmp.Or(c.Machine, c.MachineID))
		result := style.Paint(resultColor, c.result())
		fmt.Fprintf(&out, "%s  %s  %s  %s\n", c.when(), machine, text.Safe(c.action()), result)
		fmt.Fprintf(&out, "    by %s from %s\n", text.Safe(cmp.Or(c.who(names), "-")), text.Safe(cmp.Or(c.SourceIP, "-")))
		if c.HasNamesake {
			fmt.Fprintf(&out, "    %s\n", text.Safe(c.identity(names)))
		}
	}
	return out.String()
}

func (c Change) when() string { return c.Time.UTC().Format(time.RFC3339) }

func (c Change) action() string { return strings.TrimSpace(c.Method + " " + c.Action) }

func (c Change) who(names Names) string {
	return cmp.Or(names.Principals[c.PrincipalID], c.PrincipalID)
}

func (c Change) succeeded() bool { return c.Status >= 200 && c.Status < 300 }

func (c Change) result() string {
	if c.succeeded() {
		return "ok"
	}
	return strconv.Itoa(c.Status)
}

// identity tells a machine from its namesakes.
func (c Change) identity(names Names) string {
	if project := names.Projects[c.ProjectID]; project != "" {
		return "project " + text.Quote(project) + ", id " + c.MachineID
	}
	return "id " + c.MachineID
}
