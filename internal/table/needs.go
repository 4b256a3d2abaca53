package table

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"scw-inventory/internal/constructed"
	"scw-inventory/internal/expr"
	"scw-inventory/internal/facts"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// Mistake is a flag's value that cannot be right, whatever the account holds.
type Mistake struct{ error }

// Provide has a run read what the needs take. known is the variables that its config can give.
func Provide(needs []expr.Name, known []string, provide func(variable string, keys ...string) error) error {
	for _, need := range needs {
		if need.Guarded && !isReadOnDemand(need.Name) {
			continue
		}
		if !slices.Contains(known, need.Name) {
			return unknownVariable(need.Name, known)
		}
		if err := provide(need.Name, need.Keys...); err != nil {
			return Mistake{err}
		}
	}
	return nil
}

// isReadOnDemand is true of the variables that a default must not stand in for, since a host may well have them.
func isReadOnDemand(variable string) bool {
	return hostvars.IsOptIn(variable) && variable != hostvars.Raw
}

// Recorded is the variables that a snapshot holds.
type Recorded struct {
	held     map[string]bool // variables, and the kinds of service as scaleway_services.KIND
	expected map[string]bool // the variables that its hosts had for sure
}

// RecordedIn reads through a snapshot's hosts.
func RecordedIn(inventory models.Inventory) Recorded {
	recorded := Recorded{held: map[string]bool{}, expected: map[string]bool{}}
	products := map[models.Product]bool{}
	for _, entry := range inventory {
		products[entry.Product] = true
		recorded.add(entry.Variables())
	}

	for product := range products {
		blank := hostvars.Input{Host: &models.Host{Machine: &models.Machine{Product: product}}}
		for _, variable := range blank.Variables() {
			recorded.expected[variable.Key] = true
		}
	}
	return recorded
}

func (r Recorded) add(variables value.Map) {
	for _, variable := range variables {
		r.held[variable.Key] = true
	}

	services, _ := variables.Get(facts.ServicesVariable)
	kinds, _ := services.(value.Map)
	for _, kind := range kinds {
		r.held[facts.ServicesVariable+"."+kind.Key] = true
	}

	if variables.Text("scaleway_address_source") != "" {
		r.expected[models.AnsibleHost] = true
	}
}

// Names returns the variables that some host has.
func (r Recorded) Names() []string { return slices.Sorted(maps.Keys(r.held)) }

// Check refuses a need that the snapshot at path left out: an empty column would read as "none".
func (r Recorded) Check(needs []expr.Name, path string) error {
	if len(r.expected) == 0 {
		return nil // the snapshot has no host
	}

	known := slices.Concat(r.Names(), hostvars.Names(), constructed.MagicNames())
	for _, need := range needs {
		isOptIn := isReadOnDemand(need.Name) || (hostvars.IsOptIn(need.Name) && !need.Guarded)
		missing := slices.IndexFunc(partsOf(need), func(part string) bool { return !r.held[part] })

		switch {
		case !slices.Contains(known, need.Name) && !need.Guarded:
			return unknownVariable(need.Name, known)
		case missing >= 0 && isOptIn:
			return fmt.Errorf("the snapshot %s does not hold %s; take it again with a config that gives hosts "+
				"that variable, as the key facts does, or read the account", path, partsOf(need)[missing])
		case missing >= 0 && r.expected[need.Name]:
			return fmt.Errorf("the snapshot %s does not hold %s; take it again with a snapshot_ignore that keeps "+
				"that variable, or read the account", path, need.Name)
		}
	}
	return nil
}

// partsOf is a variable, then each kind of service that is picked from the variable.
func partsOf(need expr.Name) []string {
	parts := []string{need.Name}
	for _, fact := range facts.OfVariable(need.Name) {
		if _, kind, hasKind := strings.Cut(string(fact), "."); hasKind && slices.Contains(need.Keys, kind) {
			parts = append(parts, need.Name+"."+kind)
		}
	}
	return parts
}

func unknownVariable(variable string, known []string) error {
	shortNames := slices.Sorted(maps.Keys(shortColumns))
	hint := cmp.Or(match.Hint(variable, slices.Concat(shortNames, known)), "; --host NAME shows those of a host")

	switch {
	case slices.Contains(known, "scaleway_"+variable):
		hint = fmt.Sprintf("; did you mean %q?", "scaleway_"+variable)
	case variable == "groups":
		hint = `; did you mean "group_names"?`
	case slices.Contains(shortNames, variable):
		hint = "; that is only a column's name, and --host NAME shows the variables"
	}
	return Mistake{fmt.Errorf("no host has a variable %s%s", text.Quote(variable), hint)}
}
