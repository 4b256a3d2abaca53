package filter

import (
	"testing"

	"scw-inventory/internal/models"
)

func TestTheKeyThatLeavesAMachineOut(t *testing.T) {
	machine := &models.Machine{Name: "web-1", State: "ready", Tags: []string{"env=prod", "team/a"}}

	for _, c := range []struct {
		rules Rules
		want  string
	}{
		{Rules{Tags: []string{"env=prod", "db"}, States: []string{"running"}}, ""},
		{Rules{Tags: []string{"env=prod", "db"}, AllTags: true}, "tags"},
		{Rules{Tags: []string{"env", "ENV=PROD", "env=*"}}, "tags"},
		{Rules{States: []string{"stopped"}}, "states"},
		{Rules{Exclude: Exclude{States: []string{"running"}}}, "exclude.states"},
		{Rules{Tags: []string{"env=prod"}, Exclude: Exclude{Tags: []string{"t*a"}}}, "exclude.tags"},
		{Rules{Exclude: Exclude{Names: []string{"web-?"}}}, "exclude.names"},
		{Rules{Exclude: Exclude{Names: []string{"web"}}}, ""},
	} {
		got := ""
		if exclusion := ByFacts(machine, c.rules); exclusion != nil {
			got = exclusion.Key
		}
		if got != c.want {
			t.Errorf("%+v: left out by %q, want %q", c.rules, got, c.want)
		}
	}
}
