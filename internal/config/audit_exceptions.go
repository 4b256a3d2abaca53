package config

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/scaleway/scaleway-sdk-go/validation"
	"gopkg.in/yaml.v3"

	"scw-inventory/internal/audit"
	"scw-inventory/internal/text"
)

var calendarDate = scalarType[time.Time]{
	schema: &schema{Type: []string{"string"}},
	parse: func(word string) (time.Time, error) {
		day, err := time.Parse(time.DateOnly, strings.TrimSpace(word))
		if err != nil {
			const advice = "write the year, the month and the day, as in 2027-03-01"
			return day, fmt.Errorf("%s is not a date; %s", text.Quote(word), advice)
		}
		return day, nil
	},
}

func auditExceptions(target *[]audit.Exception) binding {
	decode := func(d *decoder, name string, node *yaml.Node) {
		for _, item := range items(node) {
			*target = append(*target, d.auditException(name, item))
		}
	}

	entry := section(exceptionKeys(&audit.Exception{})...)
	return binding{decode: decode, schema: entry.schema.orList(), subkeys: entry.subkeys}
}

func exceptionKeys(e *audit.Exception) []setting {
	var rules []string
	for _, rule := range audit.Rules() {
		rules = append(rules, rule.Name)
	}

	return []setting{
		key("rule", "The rule whose findings it accepts", one(&e.Rule, oneOf(rules...))),
		key("name", "The names of the resources, as a glob", one(&e.Name, glob)),
		key("id", "The id of the resource", one(&e.ID, nonEmptyString)),
		key("tags", "The hosts that have all these tags", list(&e.Tags, nonEmptyString)),
		key("project", "Only in this project, by id or by name", one(&e.ProjectName, nonEmptyString)),
		key("reason", "Why it is accepted", one(&e.Reason, nonEmptyString)),
		key("owner", "Who answers for it", one(&e.Owner, nonEmptyString)),
		key("expires_at", "Its last day, in UTC, such as 2027-03-01", one(&e.ExpiresAt, calendarDate)),
	}
}

func (d *decoder) auditException(name string, node *yaml.Node) audit.Exception {
	e := audit.Exception{Origin: position(d.config.Path, node.Line)}
	mistakesBefore := len(d.mistakes)
	d.decodeSection(name, node, exceptionKeys(&e))

	e.ID = normalize(e.ID)
	if project := normalize(e.ProjectName); validation.IsUUID(project) {
		e.ProjectID, e.ProjectName = project, ""
	}

	// After another mistake, what is missing may be what was misspelt.
	if len(d.mistakes) == mistakesBefore {
		d.checkException(name, node, e)
	}
	return e
}

func (d *decoder) checkException(name string, node *yaml.Node, e audit.Exception) {
	hasKey := func(key string) bool {
		return slices.ContainsFunc(d.entries(name, node, normalize), func(given entry) bool { return given.name == key })
	}
	isItsHostRule := func(rule audit.Rule) bool { return rule.Name == e.Rule && rule.Hosts }
	judgesHosts := slices.ContainsFunc(audit.Rules(), isItsHostRule)

	switch missing := missingKeys(e); {
	case missing != nil:
		d.fail(node, "%s: an exception also needs %s", name, strings.Join(missing, ", "))
	case e.Tags != nil && !judgesHosts:
		d.fail(node, "%s: tags select hosts, and %s judges no host; use name or id", name, e.Rule)

	// A selector that was left blank would excuse more than was meant.
	case e.Tags == nil && hasKey("tags"):
		d.fail(node, "%s: tags is empty; give a tag, or leave the key out", name)
	case e.ProjectID+e.ProjectName == "" && hasKey("project"):
		d.fail(node, "%s: project is empty; give an id or a name, or leave the key out", name)
	}
}

func missingKeys(e audit.Exception) []string {
	var missing []string
	need := func(key string, isSet bool) {
		if !isSet {
			missing = append(missing, key)
		}
	}

	need("rule", e.Rule != "")
	need("name, id or tags", e.Name+e.ID != "" || e.Tags != nil)
	need("reason", strings.TrimSpace(e.Reason) != "")
	need("owner", strings.TrimSpace(e.Owner) != "")
	need("expires_at", !e.ExpiresAt.IsZero())
	return missing
}
