package day2_test

import (
	"slices"
	"testing"

	"scw-inventory/internal/day2"
	"scw-inventory/internal/packaging"
	"scw-inventory/internal/value"
)

func TestEveryExampleReturnsWhatItsPageSays(t *testing.T) {
	pages := map[string]packaging.Description{}
	for _, page := range packaging.Describe() {
		pages[page.Name] = page
	}

	day2.ForEachExample(t, func(t *testing.T, module string, result value.Map) {
		documented := []string{"changed", "diff", "warnings"}
		for _, key := range pages[module].Returns {
			documented = append(documented, key.Name)
			if _, isThere := result.Get(key.Name); key.Returned == "always" && !isThere {
				t.Errorf("%s is missing from %s", key.Name, value.JSON(result))
			}
		}

		diff, _ := result.Get("diff")
		if changes, _ := diff.(value.Map); pages[module].Writes && !differs(changes) {
			t.Errorf("the page states diff_mode, and no change is in %s", value.JSON(result))
		}

		for _, entry := range result {
			if !slices.Contains(documented, entry.Key) {
				t.Errorf("%s is not on the module's page", entry.Key)
			}
		}
	})
}

func differs(diff value.Map) bool {
	before, _ := diff.Get("before")
	after, _ := diff.Get("after")
	return before != nil && value.JSON(before) != value.JSON(after)
}
