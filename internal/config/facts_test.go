package config

import (
	"fmt"
	"testing"
)

func TestAKindOfServiceThatAnExpressionNamesIsRead(t *testing.T) {
	for name, c := range map[string]struct{ expression, want string }{
		"by attribute":            {"scaleway_services.rdb", "[services.lb services.rdb]"},
		"by index":                {"scaleway_services['redis'].cache", "[services.lb services.redis]"},
		"by get":                  {"scaleway_services.get('rdb', {})", "[services.lb services.rdb]"},
		"behind a default":        {"(scaleway_services | default({})).mongodb", "[services.lb services.mongodb]"},
		"by membership":           {"'rdb' in scaleway_services", "[services.lb services.rdb]"},
		"two kinds":               {"scaleway_services.rdb or scaleway_services.lb", "[services.lb services.rdb]"},
		"a balancer named rdb":    {"scaleway_services.lb['rdb'].host", "[services.lb]"},
		"the variable as a whole": {"scaleway_services | length", "[services.lb]"},
	} {
		t.Run(name, func(t *testing.T) {
			cfg, err := load(t, fmt.Sprintf("facts: services.lb\ncompose: {x: %q}", c.expression))
			if err != nil {
				t.Fatal(err)
			}
			if got := fmt.Sprint(cfg.Rules.Facts); got != c.want {
				t.Errorf("the facts are %s", got)
			}
		})
	}
}
