package day2

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/match"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// lookupName is what the lookup plugin passes in place of a module's name. Its arguments are "term",
// "name", "module", and the keywords that the user gave.
const lookupName = "resource_id"

// lookupModule returns a module that finds the id of one resource, and the arguments for it.
func lookupModule(arguments value.Map) (catalog.Module, value.Map, error) {
	resource, err := resourceOfTerm(arguments.Text("term"), arguments.Text("module"))
	if err != nil {
		return catalog.Module{}, nil, err
	}

	for _, own := range []string{resource.IDOption(), resource.NameOption()} {
		if has(arguments, own) {
			return catalog.Module{}, nil, fmt.Errorf("%s is no keyword here: the second term is the name", own)
		}
	}

	name := at(arguments, "name")
	if isNull(name) {
		return catalog.Module{}, nil, errors.New("give the name to look for, as the second term")
	}

	arguments = without(without(without(arguments, "term"), "module"), "name")
	arguments.Set(resource.NameOption(), name)
	return catalog.Module{Name: lookupName, Kind: catalog.Info, Resource: resource, API: resource.API}, arguments, nil
}

func lookUpID(t *task) error {
	found, err := t.locate(t.resource)
	if err != nil {
		return err
	}

	t.returned.Set("id", value.String(found.id))
	return nil
}

// resourceOfTerm finds what an id option names. One that modules share means the Instance API's, else Kapsule's.
func resourceOfTerm(term, moduleName string) (*catalog.Resource, error) {
	modules := catalog.Modules()
	if moduleName != "" {
		module, err := moduleNamed(strings.TrimPrefix(moduleName, "scw.day2."))
		if err != nil {
			return nil, err
		}
		modules = []catalog.Module{module}
	}

	byTerm := resourcesByIDOption(modules)
	candidates := byTerm[term]
	named := slice.Filter(candidates, func(r *catalog.Resource) bool { return r.Named })

	switch {
	case len(candidates) == 0:
		terms := slices.Sorted(maps.Keys(byTerm))
		hint := cmp.Or(match.Hint(term, terms), "; it can be "+text.Some(terms))
		return nil, fmt.Errorf("%s is not the id option of %s%s", text.Quote(term), cmp.Or(moduleName, "a module"), hint)
	case len(named) == 0:
		return nil, fmt.Errorf("%s cannot be looked up: that resource has no name; find it with its _info module", term)
	case len(named) == 1:
		return named[0], nil
	}

	for _, preferred := range []*catalog.API{catalog.InstanceServer.API, catalog.K8sCluster.API} {
		if index := slices.IndexFunc(named, func(r *catalog.Resource) bool { return r.API == preferred }); index >= 0 {
			return named[index], nil
		}
	}

	var choices []string
	for _, module := range modules {
		if slices.Contains(named, module.Resource) {
			choices = append(choices, "module='"+module.Name+"'")
		}
	}
	return nil, fmt.Errorf("several modules have the option %s; say which, with %s", term, text.Or(choices))
}

func resourcesByIDOption(modules []catalog.Module) map[string][]*catalog.Resource {
	byTerm := map[string][]*catalog.Resource{}
	add := func(r *catalog.Resource) {
		if r != nil && !slices.Contains(byTerm[r.IDOption()], r) {
			byTerm[r.IDOption()] = append(byTerm[r.IDOption()], r)
		}
	}

	for _, module := range modules {
		for r := module.Resource; r != nil; r = r.Parent {
			add(r)
		}
		for _, option := range module.Options {
			add(option.Refers)
		}
	}
	return byTerm
}
