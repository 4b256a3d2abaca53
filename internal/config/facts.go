package config

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/facts"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
)

// allServices stands for the four kinds of service.
const allServices models.Fact = "services"

func factList(target *[]models.Fact) binding {
	bound := subsetOf(target, append(facts.All(), allServices))
	decodeAsTyped := bound.decode

	bound.decode = func(d *decoder, name string, node *yaml.Node) {
		decodeAsTyped(d, name, node)

		if index := slices.Index(*target, allServices); index >= 0 {
			*target = slices.Replace(*target, index, index+1, facts.OfVariable(facts.ServicesVariable)...)
		}
	}

	return bound
}

// AddFacts has this run read and join more facts. It fails for one that private_networks: false rules out.
func (c *Config) AddFacts(added ...models.Fact) error {
	for _, fact := range added {
		if facts.UsesNetworks(fact) && !c.Scope.PrivateNetworks {
			return fmt.Errorf("the fact %s is matched by private addresses, so it cannot go with %s",
				fact, c.Rules.Cite("private_networks")+" being false")
		}

		c.Rules.Facts = append(c.Rules.Facts, fact)
		c.Scope.Sources = append(c.Scope.Sources, facts.Sources(fact)...)
		c.Scope.Extras = c.Scope.Extras || fact == models.FactVolumes || fact == models.FactLifecycle
	}

	// The scope is the cache's key, so the order in which facts were asked for must not show.
	slices.Sort(c.Rules.Facts)
	c.Rules.Facts = slices.Compact(c.Rules.Facts)
	slices.Sort(c.Scope.Sources)
	c.Scope.Sources = slices.Compact(c.Scope.Sources)

	return nil
}

// factsFor returns the facts that give a variable, of which these keys are read. Where the config names some kinds of
// service, no other kind is added unless it is among the keys: its permission may have been withheld on purpose.
func factsFor(variable string, named []models.Fact, keys ...string) []models.Fact {
	givers := facts.OfVariable(variable)
	isNamed := func(fact models.Fact) bool { return slices.Contains(named, fact) }
	if !slices.ContainsFunc(givers, isNamed) {
		return givers
	}

	return slice.Filter(givers, func(fact models.Fact) bool {
		_, kind, _ := strings.Cut(string(fact), ".")
		return isNamed(fact) || slices.Contains(keys, kind)
	})
}

// widenScopeForFacts reads the facts that the config names, and those that its axes and expressions use.
func (d *decoder) widenScopeForFacts() {
	c := d.config
	named := slices.Clone(c.Rules.Facts)

	add := func(line int, added ...models.Fact) {
		if err := c.AddFacts(added...); err != nil {
			d.failAt(line, "%v", err)
		}
	}
	use := func(line int, used ...models.Fact) {
		add(line, used...)
		c.factsOfRules = append(c.factsOfRules, used...)
	}

	add(d.lines["facts"], named...)
	if slices.Contains(c.Rules.Groups.Axes, groups.LoadBalancerAxis) {
		use(d.lines["group_by"], models.FactLoadBalancers)
	}

	for _, e := range d.expressions {
		for _, name := range e.rule.Expr.Names() {
			// A config may compose a variable of a fact's name, and then it means its own.
			isOwn := e.stage == grouping && c.composes(name.Name)
			if !isOwn && e.stage != auditing {
				use(e.line, factsFor(name.Name, named, name.Keys...)...)
			}
		}
	}
}
