package main

import (
	"fmt"
	"strings"

	"scw-inventory/internal/audit"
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
	return out.String()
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
