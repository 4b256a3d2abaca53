package providers

import (
	"context"
	"errors"
	"iter"
	"net/http"
	"slices"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

// query is a listing that knows its resource, so that a refusal can name the permission.
type query struct {
	resource *catalog.Resource
	listing  scwapi.Listing
}

// queryIn lists a resource in a zone or a region.
func queryIn(resource *catalog.Resource, place string) query { return queryUnder(resource, place, "") }

// queryUnder lists a resource that belongs to another.
func queryUnder(resource *catalog.Resource, place, parentID string) query {
	listing := resource.Listing(place, parentID)
	listing.Unlisted = place != "" && parentID == "" && !slices.Contains(resource.API.Places, place)

	return query{resource: resource, listing: listing}
}

func (q query) inProject(id string) query {
	q.listing = q.listing.InProject(id)

	return q
}

func (q query) with(parameter string, values ...string) query {
	q.listing = q.listing.With(parameter, values...)

	return q
}

// list reads a whole listing.
func list[T scwapi.Item](ctx context.Context, s *session, q query) ([]T, error) {
	items, err := scwapi.List[T](ctx, s.client(), q.listing, nil)

	return items, blame(q.resource, err)
}

// listRows is list, for items that have no id.
func listRows[T any](ctx context.Context, s *session, q query) ([]T, error) {
	rows, err := scwapi.ListRows[T](ctx, s.client(), q.listing)

	return rows, blame(q.resource, err)
}

// listIfOffered takes a place that lacks the product for one that has none of it.
func listIfOffered[T scwapi.Item](ctx context.Context, s *session, q query) ([]T, error) {
	items, err := list[T](ctx, s, q)

	return items, ignoreNotOffered(err)
}

func ignoreNotOffered(err error) error {
	if errors.Is(err, scwapi.ErrNotOffered) {
		return nil
	}

	return err
}

// get reads one resource.
func get[T scwapi.Item](ctx context.Context, s *session, resource *catalog.Resource, place, id string) (T, error) {
	request := resource.Get(place, "", id)
	reply := unwrapped[T]{envelope: resource.Envelope}

	err := s.client().Do(ctx, request, &reply)
	if err == nil && !reply.found() {
		err = &scwapi.Error{Operation: request.Operation, Place: place, Problem: "the reply is not " + resource.Title}
	}

	return reply.item, blame(resource, err)
}

// unwrapped decodes an item that the API may wrap in an object of one key.
type unwrapped[T scwapi.Item] struct {
	envelope string
	item     T
	decoded  bool
}

func (u *unwrapped[T]) found() bool { return u.decoded && u.item.Key() != "" }

func (u *unwrapped[T]) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	if u.envelope == "" {
		u.decoded = true
		return json.UnmarshalDecode(decoder, &u.item)
	}

	var fields map[string]jsontext.Value
	if err := json.UnmarshalDecode(decoder, &fields); err != nil {
		return err
	}

	inner, wrapped := fields[u.envelope]
	if !wrapped {
		return nil
	}

	u.decoded = true

	return json.Unmarshal(inner, &u.item, decoder.Options())
}

func isNotFound(err error) bool { return scwapi.StatusOf(err) == http.StatusNotFound }

// client returns the account's client, and notes that the source has used it.
func (s *session) client() *scwapi.Client {
	s.called.Store(true)

	return s.account.client
}

// gather calls read for each input as it comes, side by side, and adds up what they return. One
// failure does not stop the others.
func gather[I any](inputs iter.Seq[I], read func(I) (models.Fleet, error)) (models.Fleet, error) {
	partials, err := mapParallel(inputs, read)

	var fleet models.Fleet
	for _, partial := range partials {
		fleet.Add(partial)
	}

	return fleet, err
}

// mapParallel is gather for results of any type, which it returns in the order of the inputs.
func mapParallel[I, R any](inputs iter.Seq[I], read func(I) (R, error)) ([]R, error) {
	type outcome struct {
		result R
		err    error
	}

	var outcomes []*outcome
	var running sync.WaitGroup
	for input := range inputs {
		o := new(outcome)
		outcomes = append(outcomes, o)
		running.Go(func() { o.result, o.err = read(input) })
	}
	running.Wait()

	results := make([]R, len(outcomes))
	errs := make([]error, len(outcomes))
	for i, o := range outcomes {
		results[i], errs[i] = o.result, o.err
	}

	return results, errors.Join(errs...)
}

// together runs a few reads side by side.
func together(reads ...func() error) error {
	_, err := mapParallel(slices.Values(reads), func(read func() error) (struct{}, error) { return struct{}{}, read() })

	return err
}

// listInScope is listIfOffered, over the projects in scope. It may give other projects' resources too.
func listInScope[T scwapi.Item](ctx context.Context, s *session, q query) ([]T, error) {
	listings, err := mapParallel(slices.Values(s.narrow(q)), func(narrowed query) ([]T, error) {
		return listIfOffered[T](ctx, s, narrowed)
	})

	return slices.Concat(listings...), err
}
