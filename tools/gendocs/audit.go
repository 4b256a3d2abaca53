package main

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/audit"
	"scw-inventory/internal/facts"
	"scw-inventory/internal/providers"
)

func auditRules() string {
	var out strings.Builder
	out.WriteString("| Rule | Parameter | Finds | With no policy |\n|---|---|---|---|\n")
	for _, rule := range audit.Rules() {
		byDefault := "Warns"
		if rule.Required || rule.OptIn {
			byDefault = "Off"
		}
		fmt.Fprintf(&out, "| `%s` | %s | %s | %s |\n", rule.Name, parameterOf(rule), rule.Finds, byDefault)
	}

	out.WriteString("\n" + auditNeeds())
	return out.String()
}

// auditNeeds is a table of kinds and permissions, with one row for the rules that share both.
func auditNeeds() string {
	var rows []string
	rules := map[string][]string{} // by the rest of their row
	for _, rule := range audit.Rules() {
		var kinds []string
		for _, kind := range rule.Kinds() {
			kinds = append(kinds, string(kind))
		}

		row := codeList(kinds) + " | " + permissionsOf(rule)
		if rules[row] == nil {
			rows = append(rows, row)
		}
		rules[row] = append(rules[row], rule.Name)
	}

	var table strings.Builder
	table.WriteString("| Rule | Its findings' `kind` | The permission sets that it needs |\n|---|---|---|\n")
	for _, row := range rows {
		fmt.Fprintf(&table, "| %s | %s |\n", codeList(rules[row]), row)
	}
	return table.String()
}

func permissionsOf(rule audit.Rule) string {
	sources := slices.Clone(rule.Sources)
	for _, fact := range rule.Facts {
		sources = append(sources, facts.Sources(fact)...)
	}

	var needs []string
	if rule.Hosts {
		needs = append(needs, "[The inventory's](troubleshooting.md#permissions)")
	}
	if permissions := providers.PermissionsOf(sources); len(permissions) > 0 {
		needs = append(needs, codeList(permissions))
	}
	return strings.Join(needs, ", ")
}

func parameterOf(rule audit.Rule) string {
	switch {
	case rule.Parameter.Key == "":
		return ""
	case rule.Required:
		return fmt.Sprintf("`%s`, required", rule.Parameter.Key)
	case rule.Parameter != audit.Allow:
		return fmt.Sprintf("`%s: %d`", rule.Parameter.Key, rule.Default.Number)
	}

	var ports []string
	for _, span := range rule.Default.Allow {
		ports = append(ports, span.String())
	}
	return fmt.Sprintf("`%s: [%s]`", rule.Parameter.Key, strings.Join(ports, ", "))
}
