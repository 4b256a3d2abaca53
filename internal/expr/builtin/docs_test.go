package builtin

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var (
	firstCell  = regexp.MustCompile(`(?m)^\|[^|]*`)
	quotedName = regexp.MustCompile("`([^`(]+)[^`]*`")
)

func TestReferenceListsEveryBuiltin(t *testing.T) {
	page, err := os.ReadFile("../../../docs/expression-language.md")
	if err != nil {
		t.Fatal(err)
	}

	tables := map[string]map[string]definition{"Filters": filters(), "Tests": tests(), "Methods": methods()}
	for heading, table := range tables {
		defined := slices.Sorted(maps.Keys(table))
		if diff := cmp.Diff(defined, namesUnder(string(page), heading)); diff != "" {
			t.Errorf("%s (-code +page):\n%s", heading, diff)
		}
	}
}

// namesUnder returns the sorted names in the first column of a section's table.
func namesUnder(page, heading string) []string {
	_, section, _ := strings.Cut(page, "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")

	var names []string
	for _, cell := range firstCell.FindAllString(section, -1) {
		for _, found := range quotedName.FindAllStringSubmatch(cell, -1) {
			names = append(names, found[1])
		}
	}
	slices.Sort(names)
	return names
}
