package main

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/scwapi"
)

// decisions is all that the catalog says by hand about one API.
type decisions struct {
	api       *catalog.API
	resources []*catalog.Resource
	modules   []catalog.Module
	refused   []catalog.Refusal
}

func decisionsOn(api *catalog.API) decisions {
	d := decisions{api: api, refused: api.Refused()}
	for _, resource := range catalog.Resources() {
		if resource.API == api {
			d.resources = append(d.resources, resource)
		}
	}
	for _, module := range catalog.Modules() {
		if module.API == api {
			d.modules = append(d.modules, module)
		}
	}
	return d
}

// usedOperations returns the names of the operations that the catalog calls, in order.
func (d decisions) usedOperations() []string {
	var used []string
	for _, module := range catalog.Modules() {
		used = append(used, module.Uses[d.api]...)
	}
	for _, resource := range d.resources {
		used = append(used, resource.ListedBy, resource.ReadBy)
	}
	for _, module := range d.modules {
		used = slices.Concat(used, module.MainOperations(), []string{module.Text})
		for _, option := range module.Options {
			used = append(used, option.Operation)
		}
	}

	slices.Sort(used)
	return slices.DeleteFunc(slices.Compact(used), func(name string) bool { return name == "" })
}

// reviewer compares the decisions about an API with what the SDK says of it.
type reviewer struct {
	decisions
	sdk      *scannedAPI
	problems []string
}

func (r *reviewer) report(layout string, arguments ...any) {
	r.problems = append(r.problems, fmt.Sprintf(layout, arguments...))
}

func review(d decisions, sdk *scannedAPI) []string {
	r := &reviewer{decisions: d, sdk: sdk}
	for _, name := range slices.Concat(d.usedOperations(), refusedNames(d.refused)) {
		if sdk.operations[name] == nil {
			r.report("the SDK has no operation %s", name)
		}
	}
	if len(r.problems) > 0 {
		return r.problems
	}

	r.reviewOperations()
	r.reviewStates()
	r.reviewSecrets()
	for _, module := range d.modules {
		r.reviewFields(module)
	}
	return r.problems
}

func refusedNames(refusals []catalog.Refusal) []string {
	var names []string
	for _, refusal := range refusals {
		names = append(names, refusal.Names...)
	}
	return names
}

// collectionOf returns the first word of a path after its place, such as "servers".
func collectionOf(path string) string {
	_, rest, _ := strings.Cut(path, "}/")
	collection, _, _ := strings.Cut(rest, "/")
	return collection
}

// reviewOperations wants a decision on each operation under a collection that a module acts on.
func (r *reviewer) reviewOperations() {
	covered := map[string]bool{}
	for _, module := range r.modules {
		names := module.MainOperations()
		if module.Resource != nil && module.Resource.ReadBy != "" {
			names = append(names, module.Resource.ReadBy)
		}
		for _, name := range names {
			covered[collectionOf(r.sdk.operations[name].Path)] = true
		}
	}

	used := r.usedOperations()
	refused := refusedNames(r.refused)
	for _, name := range slices.Sorted(maps.Keys(r.sdk.operations)) {
		operation := r.sdk.operations[name]
		isUsed := slices.Contains(used, name)
		isRefused := slices.Contains(refused, name)
		switch {
		case isUsed && isRefused:
			r.report("%s is both used and refused: take it out of refused.go", name)
		case !isUsed && !isRefused && covered[collectionOf(operation.Path)]:
			r.report("%s (%s %s) is not classified: give it a module, or a reason in refused.go",
				name, operation.Method, operation.Path)
		}
	}
}

// reviewStates wants each state that is named by hand to be one of the resource's.
func (r *reviewer) reviewStates() {
	for _, resource := range r.resources {
		if resource.ReadBy == "" {
			continue
		}
		states, hasStates := r.sdk.states(r.sdk.operations[resource.ReadBy])
		if !hasStates {
			continue
		}

		named := slices.Concat(resource.Transient, resource.Failed)
		for _, module := range r.modules {
			for _, action := range module.Actions {
				if module.Resource == resource {
					named = append(named, action.State, action.OnItsWay)
				}
			}
		}
		for _, state := range named {
			if state != "" && !slices.Contains(states.All, state) {
				r.report("%s has no state %q", resource.Title, state)
			}
		}
	}
}

// reviewSecrets wants a decision on each field of a reply whose name suggests a secret.
func (r *reviewer) reviewSecrets() {
	if len(r.modules) == 0 {
		return
	}
	for _, name := range r.usedOperations() {
		r.reviewReply(name, "", r.sdk.fields(r.sdk.operations[name].itemType, nil))
	}
}

func (r *reviewer) reviewReply(operation, within string, fields []catalog.Field) {
	for _, field := range fields {
		path := within + field.Name
		isDeclared := r.api.IsSecret(path) || slices.Contains(r.api.NotSecret, field.Name)
		if scwapi.IsSecretField(field.Name) && !isDeclared {
			r.report("%s returns %s, which looks like a secret: add it to the API's Secret or NotSecret", operation, path)
		}
		r.reviewReply(operation, path+".", field.Fields)
	}
}

// reviewFields wants each field of a module's operations to be an option, or omitted with a reason.
func (r *reviewer) reviewFields(module catalog.Module) {
	if module.Kind == catalog.Custom {
		return
	}

	var fields []catalog.Field
	settled := append(refusedNames(module.Omits), "page")
	for _, name := range module.MainOperations() {
		operation := r.sdk.operations[name]
		fields = slices.Concat(fields, operation.Query, operation.Body)
		settled = append(settled, operation.Dialect.Size, operation.Dialect.Project, operation.Dialect.Organization)
	}
	if module.Kind == catalog.Info && module.Resource != nil && module.Resource.Parent != nil {
		settled = append(settled, module.Resource.Parent.IDOption())
	}
	r.reviewOptions(module.Name+": ", module.Options, fields, settled)

	if module.Kind == catalog.Manage {
		r.reviewReadBack(module)
	}
}

func (r *reviewer) reviewOptions(within string, options []catalog.Option, fields []catalog.Field, settled []string) {
	for _, option := range options {
		field, exists := catalog.FieldAt(fields, option.WritePath())
		if option.Operation != "" {
			field.Fields = r.sdk.operations[option.Operation].Body
		} else if !exists && !option.Local {
			r.report("%sthe SDK has no field %s", within, option.WritePath())
		}

		r.reviewOptions(within+option.Name+".", option.Options, field.Fields, nil)
		top, _, _ := strings.Cut(option.WritePath(), ".")
		settled = append(settled, top)
	}

	for _, field := range fields {
		if !slices.Contains(settled, field.Name) {
			r.report("%s%s is not classified: make it an option, or omit it with a reason", within, field.Name)
		}
	}
}

// reviewReadBack wants each option of a Manage module to be a field of the resource, to compare it with.
func (r *reviewer) reviewReadBack(module catalog.Module) {
	shown := r.sdk.fields(r.sdk.operations[module.Resource.ReadBy].itemType, nil)

	var check func(within string, options []catalog.Option)
	check = func(within string, options []catalog.Option) {
		for _, option := range options {
			path := within + option.ReadPath()
			if _, exists := catalog.FieldAt(shown, path); !exists {
				r.report("%s: %s does not show %s: set the option's Read", module.Name, module.Resource.Title, path)
			}
			check(path+".", option.Options)
		}
	}
	check("", module.Options)

	// A PUT resets what it lacks, and only options are carried over.
	for _, name := range refusedNames(module.Omits) {
		_, isShown := catalog.FieldAt(shown, name)
		if isShown && r.sdk.operations[module.Operation].Method == http.MethodPut {
			r.report("%s: its PUT would reset %s, so that cannot be omitted", module.Name, name)
		}
	}
}
