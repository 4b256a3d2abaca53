package day2

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// info reads the one resource that the task names, or else lists them all. A module with an operation
// of its own calls that instead.
func info(t *task) error {
	switch r := t.resource; {
	case t.module.Operation != "":
		return t.readOperation()
	case t.names(r) || r.ListedBy == "":
		return t.readOne()
	}
	return t.readAll()
}

func (t *task) readOne() error {
	for _, filter := range t.module.Options {
		if t.has(filter.Name) || (filter.Refers != nil && t.names(filter.Refers)) {
			kind := t.resource.OptionPrefix
			return fmt.Errorf("%s filters a list, and cannot go with the id or the name of one %s", filter.Name, kind)
		}
	}

	found, err := t.find(t.resource)
	if err != nil {
		return err
	}
	found.setResult("result")
	return nil
}

func (t *task) readAll() error {
	r := t.resource
	parentID, err := t.parentOf(r)
	if err != nil {
		return err
	}

	listing := t.scoped(r.Listing(t.placeOf(r.API), parentID))
	if !t.has(r.PublicFilter) {
		listing, err = t.listing(r, parentID)
		if err != nil {
			return err
		}
	}
	return withPermissionHint(r.ReadPermission(), t.read(r.API.Operation(r.ListedBy), listing))
}

func (t *task) readOperation() error {
	api := t.module.API
	operation := api.Operation(t.module.Operation)
	subject := strings.ReplaceAll(strings.TrimSuffix(t.module.Name, "_info"), "_", " ")
	if t.resource == nil {
		listing := api.Listing(operation.Name, "", t.placeOf(api))
		listing.Operation = "read the " + subject + " data"
		return withPermissionHint(api.ReadPermission(), t.read(operation, t.scoped(listing)))
	}

	id, err := t.idOf(t.resource)
	if err != nil {
		return err
	}
	found := t.target(t.resource, t.placeOf(api), id)
	if t.module.Text != "" && t.has("key") {
		return t.readText(found)
	}

	listing := api.Listing(operation.Name, "", found.place, id)
	listing.Operation = "read the " + subject + " data of " + found.String()
	return found.explain(t.resource.ReadPermission(), t.read(operation, listing))
}

// readText returns a reply that is not JSON. It is the module's purpose, so it is returned even if secret.
func (t *task) readText(found *target) error {
	key := t.given.Text("key")
	if !pathSafe.MatchString(key) {
		return fmt.Errorf("key: %s is not a key", text.Quote(key))
	}

	content, err := t.client.Text(t.ctx, scwapi.Request{
		Operation: "read the key " + key + " of " + found.String(),
		Place:     found.place,
		Path:      t.module.API.Operation(t.module.Text).Fill(found.place, found.id, key),
	})
	if scwapi.StatusOf(err) == http.StatusNotFound {
		return fmt.Errorf("%w; without key, the module lists those that exist", err)
	}
	if err != nil {
		return withPermissionHint(t.resource.ReadPermission(), err)
	}

	t.returned.Set("result", value.Map{{Key: "content", Value: value.String(content)}})
	return nil
}

// read makes a call with the task's filters, and puts what it returns in the result.
func (t *task) read(operation *catalog.Operation, listing scwapi.Listing) error {
	if err := t.resolveReferences(); err != nil {
		return err
	}

	for _, filter := range t.module.Options {
		given, isGiven := t.given.Get(filter.Name)
		if !isGiven || filter.Local {
			continue
		}

		terms, err := queryTerms(filter, given)
		if err != nil {
			return err
		}
		if filter.ID && len(terms) == 0 { // the API would take no ids for no filter
			t.returned.Set(listing.Key, value.List{})
			return nil
		}
		listing = listing.With(filter.WritePath(), terms...)
	}

	if operation.Dialect.Size == "" {
		return t.readWhole(operation, listing)
	}
	all, err := t.readPages(operation.Shape, listing)
	if err != nil {
		return err
	}

	t.noteListing(listing.Key, all)
	t.setResult(listing.Key, t.module.API, all)
	return nil
}

func queryTerms(filter catalog.Option, given value.Value) ([]string, error) {
	items, isList := given.(value.List)
	if !isList {
		items = value.List{given}
	}

	var terms []string
	for _, item := range items {
		term := value.JSON(item)
		if unquoted, isText := item.(value.String); isText {
			term = string(unquoted)
		}
		if filter.Joined && strings.Contains(term, ",") {
			return nil, fmt.Errorf("%s: this API cannot filter on a value that holds a comma", filter.Name)
		}
		terms = append(terms, term)
	}

	if filter.Joined && len(terms) > 0 {
		return []string{strings.Join(terms, ",")}, nil
	}
	return terms, nil
}

// readWhole reads a reply that has no pages.
func (t *task) readWhole(operation *catalog.Operation, listing scwapi.Listing) error {
	request := listing.Page(1, 0)
	var reply value.Map
	if err := t.client.Do(t.ctx, request, &reply); err != nil {
		return err
	}

	key := operation.ListKey + operation.Envelope
	switch {
	case key == "":
		t.setResult("result", t.module.API, reply)
		return nil
	case !has(reply, key):
		return &scwapi.Error{
			Operation: request.Operation,
			Place:     request.Place,
			Status:    http.StatusOK,
			Problem:   "the reply holds no " + key,
		}
	case operation.ListKey != "":
		reply.Set(key, listAt(reply, key)) // null is an empty list
		t.noteListing(key, listAt(reply, key))
	}

	t.setResult(key, t.module.API, at(reply, key))
	t.giveReturns(reply)
	return nil
}

// giveReturns copies from a reply the other keys that the module documents.
func (t *task) giveReturns(reply value.Map) {
	for _, documented := range t.module.Returns {
		if v, exists := reply.Get(documented.Name); exists {
			t.setResult(documented.Name, t.module.API, v)
		}
	}
}

// listedItem is an object of a listing.
type listedItem struct{ value.Map }

func (i listedItem) Key() string { return i.Text("id") }

func (t *task) readPages(shape catalog.ListShape, listing scwapi.Listing) (value.Value, error) {
	switch shape {
	case catalog.MapOfItems:
		items, err := scwapi.ListMap[value.Map](t.ctx, t.client, listing)
		all := value.Map{}
		for _, key := range slices.Sorted(maps.Keys(items)) {
			all = append(all, value.Entry{Key: key, Value: items[key]})
		}
		return all, err

	case catalog.ListOfRows:
		rows, err := scwapi.ListRows[listedItem](t.ctx, t.client, listing)
		return asList(rows), err
	}

	items, err := scwapi.List[listedItem](t.ctx, t.client, listing, nil)
	return asList(items), err
}

func asList(items []listedItem) value.List {
	list := make(value.List, len(items))
	for i, item := range items {
		list[i] = item.Map
	}
	return list
}
