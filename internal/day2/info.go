package day2

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/value"
)

type listedObject struct{ value.Map }

func (o listedObject) Key() string { return o.Text("id") }

// info reads the one resource that the task names, or else lists them all.
func info(t *task) error {
	r := t.resource
	if t.names(r) {
		if index := slices.IndexFunc(r.filters, func(filter option) bool { return t.has(filter.name) }); index >= 0 {
			return fmt.Errorf("%s filters a list, and cannot go with the id or the name of one %s", r.filters[index].name, r.stem)
		}
		_, _, err := t.current()
		return err
	}
	var parent target
	var err error
	if r.parent != nil {
		if parent, err = t.locate(r.parent); err != nil {
			return err
		}
	}
	listing := t.listing(r, parent.id)
	for _, filter := range r.filters {
		if given, isGiven := t.given.Get(filter.name); isGiven {
			terms := queryTerms(given)
			if filter.joined && slices.ContainsFunc(terms, func(term string) bool { return strings.Contains(term, ",") }) {
				return fmt.Errorf("%s: this API cannot filter on a value that holds a comma", filter.name)
			} else if filter.joined {
				terms = []string{strings.Join(terms, ",")}
			}
			listing = listing.With(filter.name, terms...)
		}
	}
	listed, err := scwapi.List[listedObject](t.ctx, t.client, listing, nil)
	if err != nil {
		return err
	}
	all := make(value.List, len(listed))
	for i, object := range listed {
		all[i] = object.Map
	}
	t.returned.Set(r.many, all)
	return nil
}

func queryTerms(given value.Value) (terms []string) {
	switch given := given.(type) {
	case value.String:
		return []string{string(given)}
	case value.List:
		for _, item := range given {
			terms = append(terms, queryTerms(item)...)
		}
		return terms
	}
	return []string{value.JSON(given)}
}
