package cli

import (
	"fmt"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

func TestExpressionsThatRunAwayAreRefused(t *testing.T) {
	var manyRules strings.Builder
	manyRules.WriteString("compose:\n")
	for i := range 200 {
		fmt.Fprintf(&manyRules, "  v%d: \"'a' * 2000000\"\n", i)
	}

	w := newWorld(t, fakescw.Fleet(200, 1))
	for config, limit := range map[string]string{
		manyRules.String():                  "16 MiB for one host",
		`compose: {big: "'a' * 1000000"}`:   "64 MiB plus 16 KiB for each host",
		`filters: "'a' * 1000000"`:          "64 MiB plus 16 KiB for each host",
		`hostnames: "{{ ' ' * 1000000 }}"`:  "64 MiB plus 16 KiB for each host",
		`groups: {failing: "'a' * 10**9"}`:  "256 MiB plus 1 MiB for each host",
		`keyed_groups: {key: "[1] * 9999"}`: "64 MiB plus 16 KiB for each host",
	} {
		message := w.fails(1, "strict: false\n"+config, "--list")
		says(t, message, limit, "config.yml:")
		equal(t, strings.Count(message, "\n"), 2)
	}
}
