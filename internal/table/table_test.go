package table

import (
	"strings"
	"testing"

	"scw-inventory/internal/render"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

func tableOf(t *testing.T, columns string, rows ...[]string) Table {
	parsed, err := parseColumns("--columns", []string{columns}, nil)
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
	if got := table.Text(render.Style{Width: 42}); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}

	whole := strings.Split(table.Text(render.Style{}), "\n")[1]
	if strings.Contains(whole, "…") || text.Width(whole) != 94 {
		t.Errorf("piped, a row is %q", whole)
	}
}

func TestAccountTextStaysText(t *testing.T) {
	for content, want := range map[string][2]string{
		"=1+1":       {"'=1+1", "`=1+1`"},
		"  @SUM(A1)": {"'  @SUM(A1)", "`  @SUM(A1)`"},
		"a;-2":       {"a;'-2", "`a;-2`"},
		"\t=1\x1b":   {`\t=1\x1b`, "`\\t=1\\x1b`"},
		"a|b\\|`c":   {"a|b\\|`c", "`a\\|b\\u005c\\|\\u0060c`"},
	} {
		table := tableOf(t, "tags", []string{content})
		if got := table.CSV(); got != "tags\n"+want[0]+"\n" {
			t.Errorf("%q in CSV is %q", content, got)
		}
		if got := table.Markdown(); !strings.HasSuffix(got, "\n| "+want[1]+" |\n") {
			t.Errorf("%q in Markdown is %q", content, got)
		}
	}
}

func TestANarrowTerminal(t *testing.T) {
	defaults := func(name, address string) Table {
		row := []string{name, "elastic_metal", "fr-par-1", "running", "PRO2-XXS", address, "env=production,team=payments"}
		table := tableOf(t, defaultColumns, row)
		table.allowDrops()
		return table
	}
	const longAddress = "2001:db8:aaaa:bbbb:cccc:dddd:eeee:1"
	longName := strings.Repeat("n", 50)

	probe := New("name", "detail")
	probe.Add(longName, "the key was refused, so check which user this image has")

	for _, c := range []struct {
		name  string
		table Table
		want  string
	}{
		{
			"drops the product first", defaults("shop-web-1", "192.0.2.1"),
			"shop-web-1  fr-par-1  running  PRO2-XXS  192.0.2.1  env=production,team=payments",
		},
		{
			"cuts the tags before it drops the type", defaults("shop-web-frontend-1", "192.0.2.1"),
			"shop-web-frontend-1  fr-par-1  running  PRO2-XXS  192.0.2.1  env=production,tea…",
		},
		{
			"drops more for a long address", defaults("shop-web-frontend-1", longAddress),
			"shop-web-frontend-1  fr-par-1  running  " + longAddress,
		},
		{"runs over rather than cut a name or an address", defaults(longName, longAddress), longName + "  " + longAddress},
		{
			"keeps each column that was asked for, and the names and addresses that paths give",
			tableOf(t, "scaleway_name,tags,bastion", []string{longName, "env=production", longAddress}),
			longName + "  env=pr…  " + longAddress,
		},
		{
			"wraps the last column of other rows", probe,
			longName + "  the key was refused, so\n" + strings.Repeat(" ", 52) + "check which user this image\n" +
				strings.Repeat(" ", 52) + "has",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			c.table.NoHeader = true
			if got := c.table.Text(render.Style{Width: 80}); got != c.want+"\n" {
				t.Errorf("got:\n%swant:\n%s", got, c.want)
			}
		})
	}
}

func TestNoHeader(t *testing.T) {
	table := tableOf(t, "name,zone", []string{"a", "b"})
	table.NoHeader = true

	for format, want := range map[string]string{"text": "a  b\n", "csv": "a,b\n", "markdown": "| `a` | `b` |\n"} {
		if got := table.Format(format, render.Style{}); got != want {
			t.Errorf("%s is %q", format, got)
		}
	}
}

func TestAPathsHeadingKeepsItsEnd(t *testing.T) {
	table := tableOf(t, "name,scaleway_type.cpus", []string{"web", "8"})
	if got := table.Text(render.Style{Width: 16}); got != "NAME  …type.cpus\nweb   8\n" {
		t.Errorf("got:\n%s", got)
	}
}
