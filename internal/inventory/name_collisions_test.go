package inventory

import (
	"strings"
	"testing"

	"scw-inventory/internal/hostname"
	"scw-inventory/internal/models"
)

func buildNamed(rules Rules, names ...string) *Result {
	fleet := &models.Fleet{}
	for i, name := range names {
		id := strings.Repeat("a", i+1)
		machine := &models.Machine{Product: models.Instance, ID: id, Name: name, ProjectID: id, Profile: id}
		fleet.Machines = append(fleet.Machines, machine)
	}

	rules.Hostnames = []hostname.Source{{Field: "name"}}
	return Build(fleet, &rules)
}

func TestAHostNamedLikeADeclaredGroup(t *testing.T) {
	declared := []string{"web", "db"}

	t.Run("is a collision, which a mode that only looks can pass", func(t *testing.T) {
		result := buildNamed(Rules{DeclaredGroups: declared}, "web", "db")
		collisions := result.Collisions()
		if len(result.Refusals()) != 0 || len(collisions) != 1 || !strings.Contains(collisions[0], "declared_groups") {
			t.Errorf("refusals %q, collisions %q", result.Refusals(), collisions)
		}
	})

	t.Run("takes a suffix", func(t *testing.T) {
		result := buildNamed(Rules{DeclaredGroups: declared, SuffixHostnames: true}, "web")
		if len(result.Findings) != 0 || result.Inventory[0].Name != "web_a" {
			t.Errorf("named %s, with %q", result.Inventory[0].Name, result.Messages(Fatal))
		}
	})
}

func TestOnlyALineToPasteIsIndentedTwice(t *testing.T) {
	var rules Rules
	rules.Filter.Exclude.Names = []string{"old-*"}
	message := buildNamed(rules, "web", "web", "db", "db").Messages(Fatal)[0]

	if strings.Count(message, "\n    ") != 1 || !strings.Contains(message, "\n    hostnames: [") {
		t.Error(message)
	}
}
