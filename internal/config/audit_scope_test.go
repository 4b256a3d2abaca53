package config

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"scw-inventory/internal/models"
)

func loadPolicy(t *testing.T, content string) *Config {
	t.Helper()
	path := filepath.Join(t.TempDir(), "policy.yml")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}

	cfg, err := Load(path, Decrypted{}, func(string) string { return "" })
	if err != nil {
		t.Fatal(err)
	}
	return cfg
}

func TestScopeForAuditLeavesTheConfigAsItIs(t *testing.T) {
	cfg := loadPolicy(t, "facts: [volumes, types]\naudit: {rules: [open_ports, unused_ip]}")
	before := fmt.Sprint(cfg.Scope, cfg.Rules.Facts)

	scoped := cfg.ScopeForAudit().Config
	if after := fmt.Sprint(cfg.Scope, cfg.Rules.Facts); after != before {
		t.Errorf("before: %s\nafter: %s", before, after)
	}
	if got := fmt.Sprint(scoped.Rules.Facts); got != "[firewall]" {
		t.Error(got)
	}
}

func TestWhatAnAuditsExpressionNeeds(t *testing.T) {
	for name, c := range map[string]struct {
		that     string
		source   models.Source
		isNeeded bool
	}{
		"a kind of service that it names":    {"scaleway_services.rdb", models.SourceRDB, true},
		"a kind of service that it does not": {"scaleway_services.rdb", models.SourceRedis, false},
		"the projects' names":                {"scaleway_project_name", models.SourceProjects, true},
	} {
		t.Run(name, func(t *testing.T) {
			cfg := loadPolicy(t, "facts: [services.lb]\naudit: {rules: {expression: {that: "+c.that+"}}}")

			sources := cfg.ScopeForAudit().Needs["expression"].Sources
			if slices.Contains(sources, c.source) != c.isNeeded {
				t.Error(sources)
			}
		})
	}
}
