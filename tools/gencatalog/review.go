package main

import "scw-inventory/internal/catalog"

func resourcesOf(api *catalog.API) []*catalog.Resource {
	var resources []*catalog.Resource
	for _, resource := range catalog.Resources() {
		if resource.API == api {
			resources = append(resources, resource)
		}
	}
	return resources
}

// usedOperations returns the names of the operations of an API that the catalog calls.
func usedOperations(api *catalog.API) map[string]bool {
	used := map[string]bool{}
	for _, resource := range resourcesOf(api) {
		used[resource.ListedBy] = true
		used[resource.ReadBy] = true
	}
	delete(used, "")
	return used
}

// review compares the decisions about an API with what the SDK says of it.
func review(api *catalog.API, scanned *scannedAPI) []string {
	var problems []string
	for name := range usedOperations(api) {
		if scanned.operations[name] == nil {
			problems = append(problems, "the SDK has no operation "+name)
		}
	}
	return problems
}
