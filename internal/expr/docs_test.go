package expr

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestReferenceListsEveryBuiltin(t *testing.T) {
	page, err := os.ReadFile("../../docs/expression-language.md")
	if err != nil {
		t.Fatal(err)
	}
	firstCell, name := regexp.MustCompile(`(?m)^\|[^|]*`), regexp.MustCompile("`([^`(]+)[^`]*`")
	for heading, table := range map[string]map[string]builtin{"Filters": filters(), "Tests": tests(), "Methods": methods()} {
		_, section, _ := strings.Cut(string(page), "\n## "+heading+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		var listed []string
		for _, cell := range firstCell.FindAllString(section, -1) {
			for _, found := range name.FindAllStringSubmatch(cell, -1) {
				listed = append(listed, found[1])
			}
		}
		slices.Sort(listed)
		if diff := cmp.Diff(slices.Sorted(maps.Keys(table)), listed); diff != "" {
			t.Errorf("%s (-code +page):\n%s", heading, diff)
		}
	}
}
