package day2

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"time"

	"scw-inventory/internal/lookup"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// target is the one resource that a task names.
type target struct {
	*task
	resource *resource
	id       string
	path     string
	parentID string // "" unless the task named its parent
}

// An id becomes part of a path. An Instance's IP may be given by its address.
var pathSafe = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z.:-]*$`)

func (t *task) names(r *resource) bool { return t.has(r.stem+"_id") || t.has(r.stem+"_name") }

// locate finds the resource of this kind that the task names, by id or by exact name.
func (t *task) locate(r *resource) (found target, err error) {
	id, name := t.given.Text(r.stem+"_id"), t.given.Text(r.stem+"_name")
	switch {
	case id != "" && name != "":
		return found, fmt.Errorf("give %s_id or %[1]s_name, not both", r.stem)
	case !t.names(r) && r.named:
		return found, fmt.Errorf("%s_id or %[1]s_name is required", r.stem)
	case !t.names(r):
		return found, fmt.Errorf("%s_id is required", r.stem)
	}
	found = target{task: t, resource: r, id: id}
	if r.parent != nil && (t.names(r.parent) || name != "" || r.item == "") {
		parent, err := t.locate(r.parent)
		if err != nil {
			return found, err
		}
		found.parentID = parent.id
	}
	if name != "" {
		if found.id, err = t.resolve(r, found.parentID, name); err != nil {
			return found, err
		}
	}
	if !pathSafe.MatchString(found.id) {
		return found, fmt.Errorf("%s_id: %s is not an id", r.stem, text.Quote(found.id))
	}
	found.path = t.fill(cmp.Or(r.item, r.list), found.parentID) + "/" + found.id
	return found, nil
}

func (t *task) resolve(r *resource, parentID, name string) (string, error) {
	listed, err := scwapi.Namesakes(t.ctx, name, func(n scwapi.Named) string { return n.Name },
		func(ctx context.Context, filter string) ([]scwapi.Named, error) {
			return scwapi.List[scwapi.Named](ctx, t.client, t.listing(r, parentID).With("name", filter), nil)
		})
	if err != nil {
		return "", err
	}
	candidates := make([]lookup.Candidate, len(listed))
	for i, named := range listed {
		candidates[i] = lookup.Candidate{ID: named.ID, Name: named.Name, Where: t.zone()}
		if project, _ := named.Owners(); project != "" {
			candidates[i].Where += ", project " + project
		}
	}
	only, err := lookup.One(r.stem+" in "+t.zone(), name, candidates)
	return only.ID, err
}

func (t *task) listing(r *resource, parentID string) scwapi.Listing {
	listing := scwapi.Listing{Operation: "list " + r.many, Place: t.zone(), Path: t.fill(r.list, parentID), Key: r.many}
	listing.Dialect = scwapi.Dialect{Size: "page_size", Order: "order_by", OldestFirst: "created_at_asc", Project: "project_id", Organization: "organization_id"}
	if r.inInstanceAPI() {
		listing.Dialect = scwapi.Dialect{Size: "per_page", Order: "order", OldestFirst: "creation_date_asc", Project: "project", Organization: "organization"}
	}
	if !r.ordered {
		listing.Dialect.Order = ""
	}
	if r.owned {
		return listing.InProject(t.given.Text("project_id")).InOrganization(t.given.Text("organization_id"))
	}
	return listing
}

func (t *task) fill(path, parentID string) string {
	return strings.NewReplacer("{zone}", t.zone(), "{parent}", parentID).Replace(path)
}

// read gets the resource, and makes it the task's result.
func (t target) read() (value.Map, error) {
	r := t.resource
	request := scwapi.Request{Operation: "read " + r.stem + " " + t.id, Place: t.zone(), Path: t.path}
	var found value.Map
	if err := t.client.Do(t.ctx, request, &found); err != nil {
		return nil, err
	}
	if r.inInstanceAPI() {
		found, _ = at(found, r.one).(value.Map)
	}
	if found.Text("id") == "" {
		return nil, &scwapi.Error{Operation: request.Operation, Place: request.Place, Status: http.StatusOK, Problem: "the reply is not " + r.title}
	}
	if owner, says := at(found, r.parentField).(value.String); says && t.parentID != "" && !strings.EqualFold(string(owner), t.parentID) {
		return nil, fmt.Errorf("%s %s belongs to %s %s, not to %s", r.stem, t.id, r.parent.stem, text.Safe(string(owner)), t.parentID)
	}
	t.returned.Set(r.one, found)
	return found, nil
}

// write sends a body to the resource, or to what is under it.
func (t target) write(request scwapi.Request, body value.Map, reply any) error {
	request.Operation += " " + t.resource.stem + " " + t.id
	request.Place, request.Path, request.Body = t.zone(), t.path+t.subpath, value.Layout{}.Append(nil, body)
	err := t.client.Do(t.ctx, request, reply)
	failure, failed := errors.AsType[*scwapi.Error](err)
	switch {
	case !failed, failure.Status/100 == 2: // accepted, even if the reply cannot be read
		t.changed = true
		return nil
	case failure.Status == 0, failure.Status >= http.StatusInternalServerError && failure.Status != http.StatusNotImplemented:
		failure.Advice = "it may have been carried out, so it was not sent again: look at the resource first"
	}
	return err
}

// readUntil reads the resource back until it shows a write, which may take the API a moment.
func (t target) readUntil(shows func(value.Map) bool) (found value.Map, shown bool, err error) {
	for _, wait := range []time.Duration{0, 200 * time.Millisecond, 600 * time.Millisecond, 1200 * time.Millisecond} {
		if err = scwapi.Sleep(t.ctx, wait); err == nil {
			found, err = t.read()
		}
		if err != nil || shows(found) {
			return found, err == nil, err
		}
	}
	return found, false, nil
}

// current locates the module's own resource and reads it.
func (t *task) current() (target, value.Map, error) {
	found, err := t.locate(t.resource)
	if err != nil {
		return found, nil, err
	}
	state, err := found.read()
	return found, state, err
}
