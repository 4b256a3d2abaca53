package config

import (
	"slices"

	"scw-inventory/internal/audit"
	"scw-inventory/internal/facts"
	"scw-inventory/internal/models"
	"scw-inventory/internal/place"
	"scw-inventory/internal/providers"
)

// AuditNeeds is what one check needs read.
type AuditNeeds struct {
	Sources  []models.Source
	RuledOut error // why the config does not let it be read
}

// ScopeForAudit has this run read what the policy needs, and nothing else. It returns that, by rule.
func (c *Config) ScopeForAudit() map[string]AuditNeeds {
	checks := c.Audit.InEffect()
	named := c.Rules.Facts
	c.keepFacts(c.factsOfRules)

	// Only a product's answer tells a new zone from a misspelt one.
	hasNewZone := slices.ContainsFunc(c.Scope.Zones, func(zone string) bool { return !place.IsZone(zone) })
	if !hasNewZone && !slices.ContainsFunc(checks, func(check audit.Check) bool { return check.Hosts }) {
		c.Scope = c.Scope.WithoutMachines()
	}

	ofInventory := providers.SourcesOf(c.Scope)
	needs := map[string]AuditNeeds{}
	for _, check := range checks {
		wanted, err := c.provideFor(check, named)

		own := slices.Clone(check.Sources)
		for _, fact := range wanted {
			own = append(own, facts.Sources(fact)...)
		}
		if err != nil {
			own = nil
		}
		c.Scope.Sources = append(c.Scope.Sources, own...)
		c.Scope.Extras = c.Scope.Extras || check.Extras

		own = providers.SourcesOf(providers.Scope{Sources: own})
		if check.Hosts {
			own = append(own, ofInventory...)
		}
		needs[check.Name] = AuditNeeds{Sources: own, RuledOut: err}
	}
	return needs
}

// keepFacts drops every other fact, and what it alone had to read.
func (c *Config) keepFacts(kept []models.Fact) {
	c.Rules.Facts = nil
	c.Scope.Sources = nil
	c.Scope.Extras = false
	_ = c.AddFacts(kept...) // they were accepted when the config was read
}

// provideFor adds the facts that a check uses, and returns them. named is those that the config had.
func (c *Config) provideFor(check audit.Check, named []models.Fact) ([]models.Fact, error) {
	wanted := slices.Clone(check.Facts)
	for _, condition := range check.That {
		for _, name := range condition.Expr.Names() {
			if !c.composes(name.Name) {
				wanted = append(wanted, factsFor(name.Name, named)...)
				c.provideProjectName(name.Name)
			}
		}
	}
	return wanted, c.AddFacts(wanted...)
}
