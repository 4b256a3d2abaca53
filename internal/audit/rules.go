// Package audit judges an account against a policy: what is exposed, broken, expiring or billed for nothing.
// It is given what was read, and calls nothing.
package audit

import (
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
)

// Rule is a row of the table. The config's keys, its schema and the manual's lists are all made from the table.
type Rule struct {
	Name  string
	Finds string // a phrase, in Markdown

	// Parameter is the key that the rule takes besides severity, if any. Default is its value unless the policy says.
	Parameter Parameter
	Default   Arguments
	Required  bool // the parameter has no default
	OptIn     bool // the rule runs only when a policy names it

	// What the rule needs read.
	Hosts   bool
	Extras  bool
	Facts   []models.Fact
	Sources []models.Source

	check func(*judge)
}

// Rules returns the table. Each row stands in the file of its function.
func Rules() []Rule { return slices.Concat(hostRules, unusedRules, serviceRules, clusterRules) }

// Kinds returns the kinds that the rule judges. A run on an empty account tells them, so no row has to.
func (r Rule) Kinds() []Kind {
	seen := &census{}
	r.check(&judge{Input: Input{Fleet: &models.Fleet{}}, census: seen})
	return seen.kinds
}

// Parameter is a rule's key in the config.
type Parameter struct{ Key, Help string }

// The parameters that take a list. Any other takes a whole number.
var (
	Allow = Parameter{"allow", "The ports that may be open, such as tcp/22"}
	Keys  = Parameter{"keys", "The labels' keys, or whole tags"}
	Zones = Parameter{"zones", "The zones that hosts may be in"}
	That  = Parameter{"that", "Expressions that every host must satisfy"}
)

var (
	days       = Parameter{"days", "A number of days"}
	withinDays = Parameter{"within_days", "A number of days"}
)

// Arguments is the values of the parameters. A rule reads only its own.
type Arguments struct {
	Allow  []models.PortRange
	Keys   []string
	Zones  []string
	That   []*rule.Rule
	Number int
}
