package audit

import (
	"testing"

	"scw-inventory/internal/expr"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
)

func TestExpression(t *testing.T) {
	for name, c := range map[string]struct{ that, want string }{
		"true":                                {"scaleway_labels.env == 'prod'", ""},
		"false":                               {"scaleway_labels.env == 'dev'", "this is not true of it"},
		"undefined":                           {"scaleway_labels.team == 'web'", "this is not true of it"},
		"an error":                            {"scaleway_name + 1", "unchecked: web could not be judged"},
		"a group's parent":                    {"group_names == ['eu', 'paris']", ""},
		"a fact that was not read":            {"scaleway_type is not defined", "scaleway_type could not be read"},
		"a kind of service that was read":     {"not scaleway_services.lb | default({})", ""},
		"a kind of service that was not read": {"not scaleway_services.rdb | default({})", ".rdb could not be read"},
	} {
		t.Run(name, func(t *testing.T) {
			parsed, err := expr.Parse(c.that)
			if err != nil {
				t.Fatal(err)
			}
			check := checkOf("expression")
			check.That = []*rule.Rule{{Name: "that", Expr: parsed}}

			web := decided("p1", "web", "env=prod")
			web.Native = []*groups.Group{{Name: "paris"}}
			web.Host.Facts = &models.Facts{
				Known:    []models.Fact{models.FactBalancerServices},
				Services: &models.HostServices{},
			}

			input := inputOf(web)
			input.Inventory = models.Inventory{{Nesting: []models.Nesting{{Child: "paris", Parent: "eu"}}}}
			expectVerdict(t, check, input, c.want)
		})
	}
}
