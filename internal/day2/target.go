package day2

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/value"
)

// target is one resource that a task reads or writes.
type target struct {
	task     *task
	resource *catalog.Resource
	place    string
	parentID string // "" unless its path holds one
	id       string

	item value.Map // as it was last read, with its secrets
	gone bool      // the last read got a 404

	// decode is called after each read, to fill the struct of a caller that knows the item's shape. It may be nil.
	decode func() error
}

func (t *task) target(r *catalog.Resource, place, id string) *target {
	return &target{task: t, resource: r, place: place, id: id}
}

// String names the resource in a message.
func (g *target) String() string { return g.resource.OptionPrefix + " " + g.id }

func (g *target) state() string { return textAt(g.item, g.resource.StateField) }

func (g *target) isTransient() bool { return slices.Contains(g.resource.Transient, g.state()) }

func (g *target) hasFailed() bool { return slices.Contains(g.resource.Failed, g.state()) }

// unwrap returns the resource that a reply holds.
func (g *target) unwrap(reply value.Map) value.Map {
	if g.resource.Envelope == "" {
		return reply
	}
	return mapAt(reply, g.resource.Envelope)
}

// read gets the resource as it is now.
func (g *target) read() error {
	r := g.resource
	request := r.Get(g.place, g.parentID, g.id)

	var reply value.Map
	err := g.do(request, &reply)
	g.gone = scwapi.StatusOf(err) == http.StatusNotFound
	if err != nil {
		return g.explain(g.task.permissionFor(r), err)
	}

	item := g.unwrap(reply)
	id := item.Text(cmp.Or(r.KeyField, "id"))
	if !pathSafe.MatchString(id) {
		return &scwapi.Error{
			Operation: request.Operation,
			Place:     request.Place,
			Status:    http.StatusOK,
			Problem:   "the reply is not " + r.Title,
		}
	}

	g.id = id // an IP may have been given by its address
	g.item = item
	g.task.withoutSecrets(r.API, item)
	if g.decode == nil {
		return nil
	}
	return g.decode()
}

// explain adds to a 403 or a 404 what to do about it.
func (g *target) explain(permission string, err error) error {
	if call, ok := errors.AsType[*scwapi.Error](err); ok && call.Status == http.StatusNotFound {
		where := "zone"
		if g.resource.API.Regional {
			where = "region"
		}
		call.Advice = "check the " + where + ", and that the id is that of " + g.resource.Title
		if g.resource.NotFound != "" {
			call.Advice += "; " + g.resource.NotFound
		}
	}
	return withPermissionHint(permission, err)
}

// do makes a call, which the client repeats after a 429 for as long as the task may wait.
func (g *target) do(request scwapi.Request, reply any) error {
	t := g.task
	if !t.module.Writes() {
		return t.client.Do(t.ctx, request, reply)
	}

	ctx, cancel := context.WithDeadlineCause(t.ctx, t.retryDeadline().Add(t.seconds("api_timeout")), errOutOfTime)
	defer cancel()
	return t.client.Do(ctx, request, reply)
}

// write sends a body with an operation on the resource, and marks the task changed if the API accepts
// the call. The verb is for messages: "update". Call write inside whileBusy.
func (g *target) write(verb, operationName string, body value.Map) (reply value.Map, err error) {
	r := g.resource
	request := scwapi.Request{
		Operation: verb + " " + g.String(),
		Place:     g.place,
		Method:    r.API.Operation(operationName).Method,
		Path:      r.Path(operationName, g.place, g.parentID, g.id),
	}
	if body != nil {
		request.Body = value.Layout{}.Append(nil, body)
	}

	err = g.do(request, &reply)
	failure, failed := errors.AsType[*scwapi.Error](err)
	switch {
	case err == nil, failed && isSuccess(failure.Status): // accepted, even if the reply is empty or cannot be read
		g.task.changed = true
		return reply, nil
	case failed && mayHaveBeenCarriedOut(failure.Status):
		failure.Advice = "it may have been carried out, so it was not sent again: look at the resource first"
	}
	return nil, withPermissionHint(r.WritePermission(), err)
}

func mayHaveBeenCarriedOut(status int) bool {
	return status == 0 || (status >= http.StatusInternalServerError && status != http.StatusNotImplemented)
}

// setResult makes the resource the task's result, under a key such as "server". Where the API has no envelope,
// the resource is also under alias, unless alias is "".
func (g *target) setResult(alias string) {
	r := g.resource
	g.task.setResult(r.ItemKey(), r.API, g.item)
	if r.Envelope == "" && alias != "" {
		g.task.setResult(alias, r.API, g.item)
	}
}
