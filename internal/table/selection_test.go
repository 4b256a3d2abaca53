package table

import (
	"strings"
	"testing"

	"scw-inventory/internal/models"
	"scw-inventory/internal/value"
)

// host has these variables, given as JSON. Its id is its name, unless a test changes that.
func host(name, variables string, groups ...string) models.Entry {
	decode := func() value.Map {
		decoded, err := value.Decode([]byte(variables))
		if err != nil {
			panic(err)
		}
		return decoded.(value.Map)
	}
	return models.Entry{Product: models.Instance, ID: name, Name: name, Groups: groups, Variables: decode}
}

func idsOf(hosts models.Inventory) string {
	var ids []string
	for _, entry := range hosts {
		ids = append(ids, entry.ID)
	}
	return strings.Join(ids, " ")
}

func smallFleet() models.Inventory {
	inventory := models.Inventory{
		host("2001:db8::1", `{}`),
		host("db-1", `{"cpus": 8}`, "db", "prod"),
		host("web-1", `{"cpus": 2}`, "prod", "web"),
		host("web-2", `{"cpus": 4}`, "web"),
		host("web-3", `{"cpus": 8}`, "web"),
	}
	inventory[2].Nesting = []models.Nesting{{Child: "web", Parent: "front"}, {Child: "front", Parent: "shop"}}
	return inventory
}

func selected(t *testing.T, inventory models.Inventory, limit string, where ...string) string {
	t.Helper()
	selection, err := ParseSelection(limit, where)
	if err != nil {
		t.Fatal(err)
	}

	kept, warnings, err := selection.Hosts(inventory, "canary")
	if err != nil || warnings != nil {
		t.Fatalf("%q gave %v and %v", limit, warnings, err)
	}
	return idsOf(kept)
}

func TestLimitReadsAPatternAsAnsibleDoes(t *testing.T) {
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
		if got := selected(t, smallFleet(), pattern); got != want {
			t.Errorf("%s gave %q, want %q", pattern, got, want)
		}
	}
}

func TestSelection(t *testing.T) {
	for _, c := range []struct {
		name, limit string
		where       []string
		want        string
	}{
		{"a host must be in each of two & terms", "all:&web:&prod", nil, "web-1"},
		{"a host must meet each of two conditions", "", []string{"cpus > 2", "cpus < 8"}, "web-2"},
		{"a host must meet the pattern and the condition", "web", []string{"cpus == 8"}, "web-3"},
		{"group_names has parents at any depth", "", []string{"'shop' in group_names"}, "web-1 web-2 web-3"},
		{"group_names has what a host outside the limit nested", "web-2", []string{"'front' in group_names"}, "web-2"},
		{"a declared group may be empty", "canary", nil, ""},
		{"an empty declared group excludes no host", "db:!canary", nil, "db-1"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := selected(t, smallFleet(), c.limit, c.where...); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestLimitNamesATermThatMatchesNothing(t *testing.T) {
	if _, _, err := limit(smallFleet(), nil, "web:&prd"); err == nil || !strings.Contains(err.Error(), `mean "prod"`) {
		t.Error(err)
	}
	if kept, warnings, _ := limit(smallFleet(), nil, "web:!web-4"); len(kept) != 3 || len(warnings) != 1 {
		t.Error(kept, warnings)
	}
}

func TestLimitKeepsNamesakesApart(t *testing.T) {
	inventory := models.Inventory{host("all", `{}`), host("web", `{}`, "prod"), host("web", `{}`, "staging")}
	inventory[1].ID, inventory[2].ID = "a", "b"

	for pattern, want := range map[string]string{
		"staging": "b", "web:!prod": "b", "web": "a b", "web[0]": "a", "prod:&staging": "", "": "all a b", "!prod": "all b",
	} {
		if got := selected(t, inventory, pattern); got != want {
			t.Errorf("%q gave %q, want %q", pattern, got, want)
		}
	}
}
