package config

import (
	"slices"

	"scw-inventory/internal/audit"
	"scw-inventory/internal/facts"
	"scw-inventory/internal/models"
	"scw-inventory/internal/place"
	"scw-inventory/internal/providers"
)

// AuditScope is what an audit reads.
type AuditScope struct {
	Config *Config               // a copy of the user's, which reads what the policy needs and nothing else
	Needs  map[string]AuditNeeds // by rule
}

// AuditNeeds is what one check needs read.
type AuditNeeds struct {
	Sources  []models.Source
	RuledOut error // why the config does not let the sources be read
}

// ScopeForAudit returns what the policy needs read. It leaves the config as it is.
func (c *Config) ScopeForAudit() AuditScope {
	checks := c.Audit.InEffect()
	scoped := c.withOnlyFacts(c.factsOfRules)

	// Only a product's answer tells a new zone from a misspelt one.
	hasNewZone := slices.ContainsFunc(c.Scope.Zones, func(zone string) bool { return !place.IsZone(zone) })
	judgesHosts := slices.ContainsFunc(checks, func(check audit.Check) bool { return check.Hosts })
	if !hasNewZone && !judgesHosts {
		scoped.Scope = scoped.Scope.WithoutMachines()
	}

	inventorySources := providers.SourcesOf(scoped.Scope)
	needs := map[string]AuditNeeds{}
	for _, check := range checks {
		sources, err := scoped.widenFor(check, c.Rules.Facts)
		if check.Hosts {
			sources = append(sources, inventorySources...)
		}
		needs[check.Name] = AuditNeeds{Sources: sources, RuledOut: err}
	}
	return AuditScope{Config: scoped, Needs: needs}
}

// withOnlyFacts returns a copy that lacks every other fact, and the sources that only those facts need.
func (c *Config) withOnlyFacts(kept []models.Fact) *Config {
	scoped := *c
	scoped.Rules.Facts = nil
	scoped.Scope.Sources = nil
	scoped.Scope.Extras = c.Rules.Address.Via != nil // jump hosts are chosen by age

	_ = scoped.AddFacts(kept...) // the facts were accepted when the config was read
	return &scoped
}

// widenFor has the config read what a check needs, and returns those sources. named is the facts that the user named.
func (c *Config) widenFor(check audit.Check, named []models.Fact) ([]models.Source, error) {
	wanted := slices.Clone(check.Facts)
	for _, condition := range check.That {
		for _, variable := range condition.Expr.Names() {
			if !c.composes(variable.Name) {
				wanted = append(wanted, factsFor(variable.Name, named, variable.Keys...)...)
				c.provideProjectName(variable.Name)
			}
		}
	}
	if err := c.AddFacts(wanted...); err != nil {
		return nil, err
	}

	c.Scope.Sources = append(c.Scope.Sources, check.Sources...)
	c.Scope.Extras = c.Scope.Extras || check.Extras

	sources := slices.Clone(check.Sources)
	for _, fact := range wanted {
		sources = append(sources, facts.Sources(fact)...)
	}
	if c.Scope.ProjectNames && len(check.That) > 0 {
		sources = append(sources, models.SourceProjects)
	}
	return providers.SourcesOf(providers.Scope{Sources: sources}), nil
}
