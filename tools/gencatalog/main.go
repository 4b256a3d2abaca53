// Command gencatalog writes the facts of internal/catalog from the source of the pinned SDK. It
// takes paths, methods, fields, types, enums, zones and states, and none of the SDK's sentences.
//
// Run it with: go generate ./internal/catalog
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "gencatalog:", err)
		os.Exit(1)
	}
}

// run writes the generated files into the current directory.
func run() error {
	sdk, err := sdkDirectory()
	if err != nil {
		return err
	}
	files, err := generate(sdk)
	if err != nil {
		return err
	}

	for name, content := range files {
		if err := os.WriteFile(name, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// generate returns the content of each generated file, by name.
func generate(sdk string) (map[string][]byte, error) {
	files := map[string][]byte{}
	var names []string
	var problems []error

	for _, api := range catalog.APIs() {
		source, err := parseSource(filepath.Join(sdk, "api", api.Package))
		if err != nil {
			return nil, err
		}
		scanned := scanAPI(source, api.Client)
		decided := decisionsOn(api)

		for _, problem := range review(decided, scanned) {
			problems = append(problems, fmt.Errorf("%s: %s", api.Package, problem))
		}
		if len(problems) > 0 {
			continue
		}

		files[api.Name+"_gen.go"], err = factsFile(factsOf(decided, scanned))
		if err != nil {
			return nil, err
		}
		names = append(names, api.Name)
	}
	if len(problems) > 0 {
		return nil, fmt.Errorf("the catalog and the SDK disagree:\n%w", errors.Join(problems...))
	}

	slices.Sort(names)
	index, err := indexFile(names)
	files["index_gen.go"] = index
	return files, err
}

// factsOf keeps what the catalog uses of an API.
func factsOf(decided decisions, scanned *scannedAPI) catalog.Facts {
	facts := catalog.Facts{API: decided.api.Name, Regional: scanned.regional, Places: scanned.places}
	for _, name := range decided.usedOperations() {
		facts.Operations = append(facts.Operations, scanned.operations[name].Operation)
	}

	for _, resource := range decided.resources {
		if resource.ReadBy == "" {
			continue
		}
		if states, hasStates := scanned.states(scanned.operations[resource.ReadBy]); hasStates {
			facts.States = append(facts.States, states)
		}
	}
	slices.SortFunc(facts.States, func(a, b catalog.States) int { return strings.Compare(a.Resource, b.Resource) })
	return facts
}
