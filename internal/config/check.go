package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"scw-inventory/internal/constructed"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/lookup"
	"scw-inventory/internal/text"
)

// crossCheck judges what needs several keys, and works out what must be read for the rules to apply.
func (r *reader) crossCheck() {
	c := r.config
	c.Scope.Gateways = c.Rules.Address.Bastion
	c.Scope.AllNetworks = len(c.Rules.Address.Networks()) > 0
	c.Scope.ProjectNames = slices.Contains(c.Rules.Groups.Axes, groups.ProjectNameAxis)

	for _, key := range []string{"profile", "secret_key", "access_key"} {
		if len(c.credentials.profiles) > 0 && r.lines[key] > 0 {
			r.failAt(r.lines[key], "%s cannot go with profiles, each of which has its own; remove one of the two", key)
		}
	}
	if c.Scope.DefaultProjectOnly && len(c.Scope.Projects) > 0 {
		r.failAt(r.lines["default_project_only"], "default_project_only cannot go with projects; remove one of the two")
	}
	if !c.Scope.PrivateNetworks && (c.Scope.Gateways || c.Scope.AllNetworks) {
		r.failAt(r.lines["private_networks"], "private_networks: false reads no network, so it cannot go with bastion or with an address rule that names one")
	}
	r.checkNames()
}

// checkNames refuses a name that no host can have. Ansible would skip the rule on every host, in silence.
func (r *reader) checkNames() {
	c := r.config
	known := map[string]stage{}
	for _, entry := range c.Rules.Constructed.Compose {
		known[entry.Name] = grouping
	}
	for _, name := range constructed.MagicNames() {
		known[name] = composing
	}
	needs := map[string]string{}
	for _, name := range hostvars.Names() {
		if need := c.needs(name); need != "" {
			needs[name] = need
		} else {
			known[name] = beforeNaming
		}
	}
	for _, use := range r.uses {
		for _, name := range use.rule.Expr.Names() {
			c.Scope.ProjectNames = c.Scope.ProjectNames || name.Name == hostvars.ProjectName
			from, exists := known[name.Name]
			switch {
			case name.Guarded, exists && from <= use.stage:
			case exists && use.stage == composing:
				r.failAt(use.line, "%s: a compose entry cannot read another, as in Ansible; repeat the expression of %s here", use.rule.Name, name.Name)
			case exists:
				r.failAt(use.line, "%s: %s is only set after hosts are filtered and named; use the scaleway_ variables here", use.rule.Name, name.Name)
			case needs[name.Name] != "":
				r.failAt(use.line, "%s: no host has %s without %s", use.rule.Name, name.Name, needs[name.Name])
			default:
				r.failAt(use.line, "%s: no host has a variable %s%s", use.rule.Name, text.Quote(name.Name), nameHint(name.Name, use))
			}
		}
	}
}

// needs returns the setting that a variable lacks, or "".
func (c *Config) needs(variable string) string {
	switch {
	case variable == hostvars.Raw && !c.Scope.Raw:
		return "include_raw: true"
	case variable == hostvars.Bastion && !c.Scope.Gateways:
		return "bastion: true"
	case variable == hostvars.Profile && c.credentials.profile == nil && len(c.credentials.profiles) == 0:
		return "profile or profiles"
	}
	return ""
}

func nameHint(name string, use use) string {
	hint := lookup.Hint(name, hostvars.Names())
	if slices.Contains(hostvars.Names(), "scaleway_"+name) {
		hint = fmt.Sprintf("; did you mean %q?", "scaleway_"+name)
	}
	switch quoting := quotingHint(use.rule.Expr.String(), use.stage); {
	case quoting != "":
		return quoting + hint
	case hint == "":
		return fmt.Sprintf("; for the text itself, write '%s', and for a variable that may be absent, add `| default(...)`", name)
	}
	return hint
}

var plainWords = regexp.MustCompile(`^[\w./~@=: -]+$`)

// quotingHint is for a composed value that was probably meant as text.
func quotingHint(source string, when stage) string {
	if when != composing || !plainWords.MatchString(source) || strings.Contains(source, "scaleway_") {
		return ""
	}
	return fmt.Sprintf(`; for the text itself, write "'%s'"`, text.Cut(source))
}
