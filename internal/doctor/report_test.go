package doctor

import (
	"slices"
	"strings"
	"testing"

	"scw-inventory/internal/render"
	"scw-inventory/internal/text"
)

func TestAReportFitsTheTerminalAndLosesNoWord(t *testing.T) {
	const toPaste = `hostnames: ["{{ scaleway_name }}-{{ scaleway_project_name }}", id]`
	message := strings.Repeat("grant the permission ", 12) + "\nand then try again\n    " + toPaste
	piped := &Report{}
	narrow := &Report{Style: render.Style{Width: 80}}
	for _, report := range []*Report{piped, narrow} {
		report.add(caution, "config", message)
		report.add(broken, "Kubernetes versions", message)
	}

	for line := range strings.SplitSeq(narrow.String(), "\n") {
		if text.Width(line) > 80 {
			t.Errorf("too wide: %s", line)
		}
	}
	if !strings.Contains(narrow.String(), toPaste) {
		t.Errorf("the line to paste is broken:\n%s", narrow)
	}
	if !slices.Equal(strings.Fields(narrow.String()), strings.Fields(piped.String())) {
		t.Errorf("the words differ:\n%s\n%s", narrow, piped)
	}
}
