package table

import (
	"strings"
	"testing"

	"scw-inventory/internal/models"
)

func teams() models.Inventory {
	return models.Inventory{
		host("api-1", `{"team": "b", "price": 0.1, "disks": [10, 20], "roles": ["x", "y", "x"], "ip": "2001:db8::a"}`, "g"),
		host("api-10", `{"team": "a", "price": 0.1, "disks": [5], "roles": ["y"], "ip": "2001:db8::10"}`, "g", "h"),
		host("api-2", `{"team": "a", "price": 0.2, "disks": [], "roles": [], "ip": "10.0.0.9", "cost": "12.50"}`),
		host("iron", `{"team": "", "price": null, "groups": "mine"}`),
	}
}

func list(names string) []string { return []string{names} }

// answer is the query's CSV with a space for each line break, or its error.
func answer(options Options, own ...string) (rows string, warnings []string) {
	query, err := ParseQuery(options, own)
	if err != nil {
		return err.Error(), nil
	}
	table, err := query.Run(teams(), teams())
	if err != nil {
		return err.Error(), nil
	}
	return strings.Join(strings.Fields(table.CSV()), " "), table.Warnings
}

func TestSort(t *testing.T) {
	for _, c := range []struct{ name, sort, want string }{
		{"numbers inside text are numbers", "name", "api-1 api-2 api-10 iron"},
		{"a dash reverses", "-NAME", "iron api-10 api-2 api-1"},
		{"no value comes last", "price", "api-1 api-10 api-2 iron"},
		{"no value comes last in reverse too, and ties keep their order", "-price", "api-2 api-1 api-10 iron"},
		{"empty text is no value", "team", "api-10 api-2 api-1 iron"},
		{"lists go by their items", "disks", "api-10 api-1 api-2 iron"},
		{"addresses go by their value", "ip", "api-2 api-1 api-10 iron"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got, _ := answer(Options{Columns: list("name"), Sort: c.sort}); got != "name "+c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestTotals(t *testing.T) {
	for _, c := range []struct {
		name    string
		options Options
		want    string
	}{
		{"the hosts with no value come last", Options{By: list("team")}, "team,count a,2 b,1 ,1"},
		{"a list counts once under each item", Options{By: list("roles")}, "roles,count x,1 y,2 ,2"},
		{"two columns", Options{By: list("team,roles")}, "team,roles,count a,y,1 a,,1 b,x,1 b,y,1 ,,1"},
		{
			"sums are exact, and a sum of nothing is null",
			Options{By: list("team"), Sum: list("price,disks")}, "team,count,price,disks a,2,0.3,5 b,1,0.1,30 ,1,,",
		},
		{"a number in a label", Options{By: list("product"), Sum: list("cost")}, "product,count,cost instance,4,12.5"},
		{"sorted by the count", Options{By: list("roles"), Sort: "-Count"}, "roles,count y,2 ,2 x,1"},
		{
			"sorted by a sum",
			Options{By: list("team"), Sum: list("disks"), Sort: "-disks"}, "team,count,disks b,1,30 a,2,5 ,1,",
		},
		{"the column groups", Options{By: list("groups")}, "groups,count g,2 h,1 ungrouped,2"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got, _ := answer(c.options); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestASumCountsEachHostThatHasNoValueOnce(t *testing.T) {
	_, warnings := answer(Options{By: list("roles"), Sum: list("cost")})
	if strings.Join(warnings, "\n") != "cost has no value on 3 of 4 hosts" {
		t.Error(warnings)
	}
}

func TestAComposedVariableBeatsANewShortName(t *testing.T) {
	if got, _ := answer(Options{By: list("groups")}, "groups"); got != "groups,count mine,1 ,3" {
		t.Error(got)
	}
}

func TestRefusedQueries(t *testing.T) {
	for want, options := range map[string]Options{
		"--sum goes with --by":          {Sum: list("price")},
		"takes the place of --columns":  {By: list("team"), Columns: list("name")},
		"zone is not a number":          {By: list("team"), Sum: list("zone")},
		`"b", which is not a number`:    {By: list("zone"), Sum: list("team")},
		`two columns named "price"`:     {By: list("price"), Sum: list("price")},
		"--sort takes team or count":    {By: list("team"), Sort: "name"},
		"--sort takes one column":       {Sort: "zone,name"},
		"--sort: name a column":         {Sort: "-"},
		"--by: name a column":           {By: list("")},
		`--columns: "a..b" is not a pa`: {Columns: list("a..b")},
	} {
		if got, _ := answer(options); !strings.Contains(got, want) {
			t.Errorf("%+v gave %q, want %q", options, got, want)
		}
	}
}

func TestNamesakesGetAColumnThatTellsThemApart(t *testing.T) {
	projects := []models.Project{{ID: "1", Name: "prod"}, {ID: "2", Name: "staging"}}
	in := func(name, project string) models.Entry { return host(name, `{"scaleway_project_id": "`+project+`"}`) }

	for _, c := range []struct {
		name      string
		inventory models.Inventory
		want      string
	}{
		{"no namesake", models.Inventory{in("db", "1"), in("web", "2")}, "tags"},
		{"two projects", models.Inventory{in("web", "1"), in("web", "2")}, "project_name"},
		{"one project", models.Inventory{in("web", "1"), in("web", "2"), in("web", "1")}, "id"},
		{"a project that was not read", models.Inventory{in("web", "1"), in("web", "3")}, "id"},
	} {
		t.Run(c.name, func(t *testing.T) {
			query, _ := ParseQuery(Options{}, nil)
			columns := query.TellingApart(c.inventory, projects).columns
			if got := columns[len(columns)-1].Name; got != c.want {
				t.Errorf("the last column is %s, want %s", got, c.want)
			}
		})
	}
}
