package table

import (
	"strings"
	"testing"

	"scw-inventory/internal/models"
	"scw-inventory/internal/render"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

func TestLimitReadsAPatternAsAnsibleDoes(t *testing.T) {
	inventory := models.Inventory{
		{Name: "2001:db8::1"},
		{Name: "db-1", Groups: []string{"db", "prod"}},
		{Name: "web-1", Groups: []string{"prod", "web"}, Nesting: []models.Nesting{{Child: "web", Parent: "front"}}},
		{Name: "web-2", Groups: []string{"web"}},
		{Name: "web-3", Groups: []string{"web"}},
	}

	for pattern, want := range map[string]string{
		"web:&prod":      "web-1",
		"&prod, web":     "web-1",
		"!prod:web":      "web-2 web-3",
		"!web":           "2001:db8::1 db-1",
		"db web-2":       "db-1 web-2",
		"*-1":            "db-1 web-1",
		"pr*":            "db-1 web-1",
		"front":          "web-1 web-2 web-3",
		"ungrouped":      "2001:db8::1",
		"2001:db8::1":    "2001:db8::1",
		"~(db|web)-[12]": "db-1 web-1 web-2",
		"web[0]:db":      "db-1 web-1",
		"web[1:]":        "web-2 web-3",
		"web[0:1]":       "web-1 web-2",
		"web[-1]":        "web-3",
		"web[7]":         "",
		"db:&web":        "",
	} {
		kept, warnings, err := limit(inventory, pattern)
		var names []string
		for _, entry := range kept {
			names = append(names, entry.Name)
		}
		if got := strings.Join(names, " "); got != want || err != nil || warnings != nil {
			t.Errorf("%s gave %q, %v and %v; want %q", pattern, got, warnings, err, want)
		}
	}

	if _, _, err := limit(inventory, "web:&prd"); err == nil || !strings.Contains(err.Error(), `did you mean "prod"`) {
		t.Error(err)
	}
	if kept, warnings, _ := limit(inventory, "web:!web-4"); len(kept) != 3 || len(warnings) != 1 {
		t.Error(kept, warnings)
	}
}

func tableOf(t *testing.T, columns string, rows ...[]string) Table {
	parsed, err := ParseColumns(columns)
	if err != nil {
		t.Fatal(err)
	}

	table := Table{Columns: parsed}
	for _, row := range rows {
		table.Rows = append(table.Rows, value.Strings(row))
	}
	return table
}

func TestTextAlignsWideCharactersAndFitsTheTerminal(t *testing.T) {
	table := tableOf(t, "name,tags,address",
		[]string{"東京", "🚀,e\u0301," + strings.Repeat("長", 30), "2001:db8:aaaa:bbbb::1"},
		[]string{"web", "", "192.0.2.1"},
	)

	const want = "NAME  TAGS           ADDRESS\n" +
		"東京  🚀,e\u0301,長長長…   2001:db8:aaaa:bbbb::1\n" +
		"web   -              192.0.2.1\n"
	if got := table.Text(render.Style{}, 42); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}

	whole := strings.Split(table.Text(render.Style{}, 0), "\n")[1]
	if strings.Contains(whole, "…") || text.Width(whole) != 94 {
		t.Errorf("piped, a row is %q", whole)
	}
}

func TestAccountTextStaysText(t *testing.T) {
	for written, want := range map[string][2]string{
		"=1+1":       {"'=1+1", "`=1+1`"},
		"  @SUM(A1)": {"'  @SUM(A1)", "`  @SUM(A1)`"},
		"a;-2":       {"a;'-2", "`a;-2`"},
		"\t=1\x1b":   {`\t=1\x1b`, "`\\t=1\\x1b`"},
		"a|b\\|`c":   {"a|b\\|`c", "`a\\|b\\u005c\\|\\u0060c`"},
	} {
		table := tableOf(t, "tags", []string{written})
		if got := table.CSV(); got != "tags\n"+want[0]+"\n" {
			t.Errorf("%q in CSV is %q", written, got)
		}
		if got := table.Markdown(); !strings.HasSuffix(got, "\n| "+want[1]+" |\n") {
			t.Errorf("%q in Markdown is %q", written, got)
		}
	}
}
