package rule

import (
	"strings"
	"testing"

	"scw-inventory/internal/expr"
	"scw-inventory/internal/value"
)

func newRule(t *testing.T, source string) *Rule {
	t.Helper()
	parsed, err := expr.Parse(source)
	if err != nil {
		t.Fatal(err)
	}
	return &Rule{Name: "compose.x", Origin: "prod.yml:3", Expr: parsed}
}

var host = value.Map{
	{Key: "name", Value: value.String("web-1")},
	{Key: "tags", Value: value.Strings([]string{"env=prod", "role=web", "team=shop"})},
}

func TestOutcomes(t *testing.T) {
	cases := []struct {
		source                   string
		holds, undefined, failed bool
	}{
		{source: "name == 'web-1'", holds: true},
		{source: "name == 'db-1'"},
		{source: "missing", undefined: true},
		{source: "name + 1", failed: true},
	}
	for _, c := range cases {
		got := newRule(t, c.source).Apply(host)
		if got.Holds() != c.holds || got.Undefined() != c.undefined || got.Failed() != c.failed {
			t.Errorf("%s gave %+v, want %+v", c.source, got, c)
		}
	}
}

func TestBudgetStopsRulesThatRunAway(t *testing.T) {
	cases := []struct {
		name, source string
		rules        int
		want         string
		withinHosts  int64
	}{
		{"many rules on a host", "'a' * 2000000", 200, "more than 16 MiB for one host", 1},
		{"many failures on a host", "'a' * 10**9", 200, "more than 16 MiB for one host", 1},
		{"large results on many hosts", "'a' * 1000000", 1, "more than 64 MiB plus 16 KiB for each host", 70},
		{"a failure on every host", "'a' * 10**9", 1, "more than 256 MiB plus 1 MiB for each host", 90},
		{"thousands of tiny rules", "1", 10_000, "more than 64 MiB plus 16 KiB for each host", 110},
	}
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			rule := newRule(t, c.source)
			var budget Budget
			for budget.Err() == nil && budget.hosts < c.withinHosts {
				budget.NextHost()
				for range c.rules {
					budget.Apply(rule, host)
				}
			}

			err := budget.Err()
			if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), "prod.yml:3") {
				t.Fatalf("after %d hosts: %v, want %q and the rule's line", budget.hosts, err, c.want)
			}
			if later := budget.Apply(newRule(t, "1"), host); !later.Failed() || later.Value != nil {
				t.Errorf("a spent budget still gave %+v", later)
			}
		})
	}
}

func TestALargeFleetStaysWithinTheBudget(t *testing.T) {
	// Together these keep far more than the fixed part of the limit.
	rules := []*Rule{newRule(t, "name * 800"), newRule(t, "tags"), newRule(t, "'env=prod' in tags")}
	var budget Budget
	for range 100_000 {
		budget.NextHost()
		for _, rule := range rules {
			budget.Apply(rule, host)
		}
	}

	if err := budget.Err(); err != nil || budget.kept < 4*keptInARun {
		t.Errorf("kept %d bytes: %v", budget.kept, err)
	}
}
