package constructed

import (
	"strings"
	"testing"

	"scw-inventory/internal/expr"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/value"
)

func newRule(t *testing.T, source string) *rule.Rule {
	t.Helper()
	parsed, err := expr.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	return &rule.Rule{Name: "test", Origin: "prod.yml:1", Expr: parsed}
}

func apply(rules Rules, name string, budget *rule.Budget) Result {
	variables := value.Map{{Key: "zone", Value: value.String("par")}}
	return Apply(rules, name, []string{"native"}, variables, groups.NewNamer(groups.Rules{Sanitize: true}), budget)
}

func groupNames(result Result) string {
	var names []string
	for _, group := range result.Groups {
		names = append(names, group.Name)
	}
	return strings.Join(names, " ")
}

func TestOnlyGroupsSeeComposedVariables(t *testing.T) {
	rules := Rules{
		Compose: []Named{
			{Name: "zone", Rule: newRule(t, "'ams'")},
			{Name: "copy", Rule: newRule(t, "zone")},
			{Name: "skipped", Rule: newRule(t, "missing")},
		},
		Groups: []Named{
			{Name: "sees_new", Rule: newRule(t, "zone == 'ams'")},
			{Name: "sees_old", Rule: newRule(t, "zone == 'par'")},
		},
	}

	result := apply(rules, "web", new(rule.Budget))
	if got := value.JSON(result.Variables); got != `{"copy": "par", "zone": "ams"}` {
		t.Errorf("composed %s", got)
	}
	if got := groupNames(result); got != "sees_new" {
		t.Errorf("groups %q", got)
	}
}

func TestMagicVariables(t *testing.T) {
	magic := newRule(t, "[inventory_hostname, inventory_hostname_short, group_names]")
	for name, want := range map[string]string{
		"web.example": `{"magic": ["web.example", "web", ["native"]]}`,
		"10.0.0.1":    `{"magic": ["10.0.0.1", "10.0.0.1", ["native"]]}`,
	} {
		result := apply(Rules{Compose: []Named{{Name: "magic", Rule: magic}}}, name, new(rule.Budget))
		if got := value.JSON(result.Variables); got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}

func TestComposedAddress(t *testing.T) {
	cases := []struct {
		source, want string
		fails        bool
	}{
		{source: "'web.internal'", want: "web.internal"},
		{source: "none"},
		{source: "''"},
		{source: "['10.0.0.1']", fails: true},
		{source: "'-oProxyCommand=id'", fails: true},
	}
	for _, c := range cases {
		rules := Rules{Compose: []Named{{Name: "ansible_host", Rule: newRule(t, c.source)}}}
		result := apply(rules, "web", new(rule.Budget))

		_, set := result.Variables.Get("ansible_host")
		if result.Variables.Text("ansible_host") != c.want || set != (c.want != "") {
			t.Errorf("%s composed %v", c.source, result.Variables)
		}
		if result.Outcomes[0].Failed() != c.fails {
			t.Errorf("%s: error %v", c.source, result.Outcomes[0].Err)
		}
	}
}

func TestKeyedGroups(t *testing.T) {
	cases := []struct {
		key   string
		keyed Keyed
		want  string
	}{
		{key: "zone", want: "k_par"},
		{key: "[1, 'a']", want: "k_1 k_a"},
		{key: "''", want: ""},
		{key: "true", want: ""},
		{key: "none", keyed: Keyed{Default: new("unset")}, want: "k_unset"},
		{key: "{'a': 'b', 'c': ''}", want: "k_a_b k_c"},
		{key: "{'c': ''}", keyed: Keyed{TrailingSeparator: true}, want: "k_c_"},
		{key: "zone", keyed: Keyed{Parent: newRule(t, "missing")}, want: ""},
	}
	for _, c := range cases {
		c.keyed.Key = newRule(t, c.key)
		c.keyed.Prefix = "k"
		c.keyed.Separator = "_"

		if got := groupNames(apply(Rules{Keyed: []Keyed{c.keyed}}, "web", new(rule.Budget))); got != c.want {
			t.Errorf("%s gave %q, want %q", c.key, got, c.want)
		}
	}
}

func TestParentGroup(t *testing.T) {
	for source, want := range map[string]int{"'zones'": 1, "'all'": 0, "''": 0} {
		keyed := Keyed{Key: newRule(t, "zone"), Parent: newRule(t, source)}
		result := apply(Rules{Keyed: []Keyed{keyed}}, "web", new(rule.Budget))
		if groupNames(result) != "par" || len(result.Parents) != want {
			t.Errorf("%s gave the groups %q and %d parents", source, groupNames(result), len(result.Parents))
		}
	}
}

func TestKeyedGroupsCountAsKept(t *testing.T) {
	for _, keyed := range []Keyed{
		{Key: newRule(t, "['a'] * 100000"), Prefix: strings.Repeat("p", 1000)},
		{Key: newRule(t, "[''] * 100000"), Default: new(strings.Repeat("d", 1000))},
	} {
		var budget rule.Budget
		result := apply(Rules{Keyed: []Keyed{keyed}}, "web", &budget)
		if budget.Err() == nil || len(result.Groups) == 100000 {
			t.Errorf("%s made %d groups: %v", keyed.Key.Expr, len(result.Groups), budget.Err())
		}
	}
}
