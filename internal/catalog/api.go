// Package catalog describes Scaleway's APIs, their resources and the modules that act on them. It is
// data, and how to read it: the fetch, the name lookup and the modules all read it, and it calls nothing.
//
// The files named *_gen.go hold facts, which tools/gencatalog takes from the source of the pinned
// SDK. The others hold decisions, written by hand: what is offered, what is refused and why, and
// all the help.
package catalog

import (
	"slices"

	"scw-inventory/internal/scwapi"
)

//go:generate go run ../../tools/gencatalog

// API is one product's API.
type API struct {
	Name    string // of its generated file
	Package string // in the SDK, such as "instance/v1"
	Client  string // the type in that package that has its operations

	// Permission is how the names of its IAM permission sets start, such as "Instances".
	Permission string

	// Secret is the ends of the dotted paths at which its replies hold a secret.
	Secret []string
	// NotSecret is the fields that only look like one, and the maps whose keys the user chooses.
	NotSecret []string

	Regional bool
	// Places is the zones or the regions that the SDK gives it, after any that are declared here.
	// It is empty for a global API.
	Places []string

	facts *Facts
}

// Facts is what the SDK's source says of an API.
type Facts struct {
	API        string
	Regional   bool
	Places     []string
	Operations []Operation
	States     []States
}

// States is the states that a resource can be in.
type States struct {
	Resource  string // the name of the operation that reads it
	Field     string
	All       []string
	Transient []string // those that the SDK waits out
}

var apis []*API

// APIs returns every API of the catalog.
func APIs() []*API { return apis }

// declareAPI adds an API to the catalog, with its generated facts.
func declareAPI(api API) *API {
	// A new API has no facts until the generator, which imports this package, has run.
	api.facts = &Facts{}
	for _, facts := range generated {
		if facts.API == api.Name {
			api.facts = facts
		}
	}

	api.Regional = api.facts.Regional
	for _, place := range api.facts.Places {
		if !slices.Contains(api.Places, place) {
			api.Places = append(api.Places, place)
		}
	}

	apis = append(apis, &api)
	return &api
}

// Operation returns the facts of an operation that the catalog uses. They are empty for any other.
func (a *API) Operation(name string) *Operation {
	for i := range a.facts.Operations {
		if a.facts.Operations[i].Name == name {
			return &a.facts.Operations[i]
		}
	}
	return &Operation{}
}

// Listing describes a call that reads a collection. The ids fill its path.
func (a *API) Listing(operationName, plural, place string, ids ...string) scwapi.Listing {
	operation := a.Operation(operationName)
	return scwapi.Listing{
		Operation: "list " + plural,
		Place:     place,
		Path:      operation.Fill(place, ids...),
		Key:       operation.ListKey,
		Dialect:   operation.Dialect,
		Unlisted:  place != "" && !slices.Contains(a.Places, place),
	}
}

// ReadPermission names the IAM permission set that reads it.
func (a *API) ReadPermission() string { return a.Permission + "ReadOnly" }
