package config

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"scw-inventory/internal/constructed"
	"scw-inventory/internal/groups"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// crossCheck judges what needs several keys.
func (d *decoder) crossCheck() {
	d.widenScope()
	d.widenScopeForFacts()
	d.checkConflicts()
	d.checkSnapshotIsAlone()
	d.spellDeclaredGroups()
	d.checkVariableNames()
}

// widenScope works out what must be read for the rules to apply.
func (d *decoder) widenScope() {
	scope, rules := &d.config.Scope, &d.config.Rules

	d.config.widenScopeForSSH()
	scope.AllNetworks = len(rules.Address.Networks()) > 0
	scope.ProjectNames = slices.Contains(rules.Groups.Axes, groups.ProjectNameAxis) || d.reads(hostvars.ProjectName)
}

// reads tells whether any expression reads this variable.
func (d *decoder) reads(variable string) bool {
	for _, e := range d.expressions {
		for _, name := range e.rule.Expr.Names() {
			if name.Name == variable && e.stage != auditing {
				return true
			}
		}
	}
	return false
}

func (d *decoder) checkConflicts() {
	scope, account := &d.config.Scope, &d.config.credentials

	for _, name := range []string{"profile", "secret_key", "access_key"} {
		single := account.byKey()[name]
		if len(account.profiles) > 0 && single.isSet() {
			d.failAt(single.line, "%s cannot go with profiles, each of which has its own; remove one of the two", name)
		}
	}
	if scope.DefaultProjectOnly && len(scope.Projects) > 0 {
		d.failAt(d.lines["default_project_only"], "default_project_only cannot go with projects; remove one of the two")
	}
	if !scope.PrivateNetworks && (d.config.Rules.Address.Bastion || scope.AllNetworks) {
		d.failAt(d.lines["private_networks"], "private_networks: false reads no network, "+
			"so it cannot go with bastion or with an address rule that names one")
	}
}

// checkSnapshotIsAlone refuses the keys that a snapshot would ignore, such as a filter.
func (d *decoder) checkSnapshotIsAlone() {
	line := d.lines["from_snapshot"]
	if line == 0 {
		return
	}
	if d.config.FromSnapshot == "" {
		d.failAt(line, "from_snapshot is empty; name a file, or remove the key to read the account")
	}

	for _, name := range settingNames(new(Config).keys()) {
		if d.lines[name] > 0 && name != "plugin" && name != "from_snapshot" {
			d.failAt(d.lines[name], "%s cannot go with from_snapshot, which serves the file as it is; remove one of the two",
				name)
		}
	}
}

var groupName = scalarType[string]{schema: textSchema(), parse: nonEmptyString.parse, hasNoCommas: true}

// spellDeclaredGroups spells each name as a rule of the config would, so that it is the group that hosts join.
func (d *decoder) spellDeclaredGroups() {
	namer := groups.NewNamer(d.config.Rules.Groups)
	for i, typed := range d.config.Rules.DeclaredGroups {
		name := namer.Group("declared_groups", "", strings.TrimSpace(typed)).Name
		if models.IsReserved(name) || !groups.IsSafe(name) {
			d.failAt(d.lines["declared_groups"], "declared_groups: %s cannot be a group's name; remove it", text.Quote(typed))
		}
		d.config.Rules.DeclaredGroups[i] = name
	}
}

// checkVariableNames refuses a variable that no host can have. Ansible would skip the rule on every host, in silence.
func (d *decoder) checkVariableNames() {
	setAt := d.config.variableStages()

	for _, e := range d.expressions {
		for _, name := range e.rule.Expr.Names() {
			firstStage, exists := setAt[name.Name]
			isExtra := slices.Contains(d.extraVariables, name.Name)

			switch {
			case exists && firstStage <= e.stage:
			case isExtra && !name.Guarded:
				d.failAt(e.line, "%s: %s", e.rule.Name, unseenExtraVariable(name.Name))
			case isExtra && e.stage != auditing:
				d.warn(e.line, e.rule.Name+": "+unseenExtraVariable(name.Name))
			case !name.Guarded:
				d.failAt(e.line, "%s: %s", e.rule.Name, d.config.whyUnreadable(name.Name, exists, e))
			}
		}
	}
}

func unseenExtraVariable(variable string) string {
	return fmt.Sprintf("expressions do not see Ansible's extra variables, so %s is undefined here\n"+
		`  a key such as tags can read the environment, as in "env={{ lookup('env', '%s') }}"`,
		variable, strings.ToUpper(variable))
}

// variableStages gives the first stage that can read each variable.
func (c *Config) variableStages() map[string]stage {
	stages := map[string]stage{}
	for _, composed := range c.Rules.Constructed.Compose {
		stages[composed.Name] = grouping
	}
	for _, name := range constructed.MagicNames() {
		stages[name] = composing
	}
	for _, name := range hostvars.Names() {
		if c.missingSetting(name) == "" {
			stages[name] = beforeNaming
		}
	}
	return stages
}

// VariableNames returns every variable that a host can have once it is in the inventory, with one config or another.
func (c *Config) VariableNames() []string {
	return slices.Concat(slices.Collect(maps.Keys(c.variableStages())), hostvars.Names())
}

// Provide has this run read what a variable takes, such as a fact. keys is what is picked from the variable.
// It fails if the config rules that out.
func (c *Config) Provide(variable string, keys ...string) error {
	if c.composes(variable) {
		return nil
	}
	if missing := c.missingSetting(variable); missing != "" {
		return fmt.Errorf("no host has %s without %s", variable, missing)
	}

	c.provideProjectName(variable)
	return c.AddFacts(factsFor(variable, c.Rules.Facts, keys...)...)
}

func (c *Config) provideProjectName(variable string) {
	c.Scope.ProjectNames = c.Scope.ProjectNames || variable == hostvars.ProjectName
}

func (c *Config) composes(variable string) bool {
	return slices.ContainsFunc(c.Rules.Constructed.Compose, func(n constructed.Named) bool { return n.Name == variable })
}

// missingSetting returns the setting without which no host has this variable, or "".
func (c *Config) missingSetting(variable string) string {
	switch {
	case variable == hostvars.Raw && !c.Scope.Raw:
		return "include_raw: true"
	case variable == hostvars.Profile && !c.credentials.profile.isSet() && len(c.credentials.profiles) == 0:
		return "profile or profiles"
	}
	return c.missingSSHSetting(variable)
}

func (c *Config) whyUnreadable(variable string, setLater bool, e expression) string {
	switch {
	case setLater && e.stage == composing:
		return "a compose entry cannot read another, as in Ansible; repeat the expression of " + variable + " here"
	case setLater:
		return variable + " is only set after hosts are filtered and named; use the scaleway_ variables here"
	case c.missingSetting(variable) != "":
		return fmt.Sprintf("no host has %s without %s", variable, c.missingSetting(variable))
	}
	return "no host has a variable " + text.Quote(variable) + unknownVariableHint(variable, e)
}

func unknownVariableHint(variable string, e expression) string {
	spelling := match.Hint(variable, hostvars.Names())
	if slices.Contains(hostvars.Names(), "scaleway_"+variable) {
		spelling = fmt.Sprintf("; did you mean %q?", "scaleway_"+variable)
	}

	hint := quotingHint(e.rule.Expr.String(), e.stage) + spelling
	if hint == "" {
		return fmt.Sprintf("; for the text itself, write '%s', and for a variable that may be absent, "+
			"add `| default(...)`", variable)
	}
	return hint
}

var plainText = text.Pattern(`^[\w./~@=: -]+$`)

// quotingHint is for a composed value that was probably meant as text.
func quotingHint(source string, when stage) string {
	if when != composing || !plainText().MatchString(source) || strings.Contains(source, "scaleway_") {
		return ""
	}
	return fmt.Sprintf(`; for the text itself, write "'%s'"`, text.Cut(source))
}
