package main

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
)

// ranOnFeint has a line for each module whose example worked against that emulator. TestExamplesOnFeint writes it.
//
//go:embed feint.txt
var ranOnFeint string

func modules() string {
	all := catalog.Modules()

	var out strings.Builder
	fmt.Fprintf(&out, "## The %d modules\n\n| Module | Does | Tested against |\n|---|---|---|\n", len(all))
	for _, module := range all {
		met := "Only our fake"
		if slices.Contains(strings.Fields(ranOnFeint), module.Name) {
			met = "feint too"
		}
		fmt.Fprintf(&out, "| `%s` | %s | %s |\n", module.Name, module.Summary, met)
	}

	out.WriteString("\n## Fields that are refused\n\n| Module | Fields | Because |\n|---|---|---|\n")
	for _, module := range all {
		for _, omitted := range module.Omits {
			fmt.Fprintf(&out, "| `%s` | %s | %s |\n", module.Name, codeList(omitted.Names), omitted.Why)
		}
	}

	out.WriteString("\n## Calls that have no module\n\nThe names are those of Scaleway's Go SDK.\n\n")
	out.WriteString("| API | Why | Calls |\n|---|---|---|\n")
	for _, api := range catalog.APIs() {
		for _, refused := range api.Refused() {
			fmt.Fprintf(&out, "| %s | %s | %s |\n", api.Name, refused.Why, codeList(refused.Names))
		}
	}
	return out.String()
}
