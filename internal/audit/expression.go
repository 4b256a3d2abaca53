package audit

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/constructed"
	"scw-inventory/internal/facts"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/rule"
	"scw-inventory/internal/text"
)

func expression(j *judge) {
	var budget rule.Budget
	groupNames := j.Inventory.GroupNames()

	j.eachHost(func(d *inventory.Decision) verdict {
		variables := d.Variables()
		constructed.AddMagic(&variables, d.Name, groupNames(d.Entry()))
		budget.NextHost()

		var untrue []string
		for _, condition := range j.That {
			outcome := budget.Apply(condition, variables)
			unread := unreadFact(condition, d)

			switch {
			case unread != "":
				j.skip(d.Name, unread+" could not be read")
			case outcome.Failed():
				j.skip(d.Name, fmt.Sprintf("%s failed: %v", condition, outcome.Err))
			case !outcome.Holds():
				untrue = append(untrue, text.Quote(condition.Expr.String()))
			}
		}

		if untrue == nil {
			return verdict{}
		}
		return verdict{"this is not true of it: " + strings.Join(untrue, ", "), "change the host, or give it an exception"}
	})
}

// unreadFact returns a fact's variable that the condition reads and the host lacks, or "".
func unreadFact(condition *rule.Rule, d *inventory.Decision) string {
	for _, variable := range condition.Expr.Names() {
		_, isComposed := d.Constructed.Variables.Get(variable.Name)
		givers := facts.OfVariable(variable.Name)
		if isComposed || len(givers) == 0 {
			continue
		}

		if !slices.ContainsFunc(givers, d.Host.Facts.Has) {
			return variable.Name
		}
		for _, fact := range givers {
			_, kind, _ := strings.Cut(string(fact), ".")
			if kind != "" && slices.Contains(variable.Keys, kind) && !d.Host.Facts.Has(fact) {
				return variable.Name + "." + kind
			}
		}
	}
	return ""
}
