package scwapi

import (
	"errors"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strconv"
)

// Listing is a collection to read whole.
type Listing struct {
	Operation string
	Place     string
	Path      string
	Key       string // the field of the reply that holds the items
	Query     url.Values
	Dialect   Dialect
	// Unlisted is set when the SDK does not have the product in this place. The SDK's lists lag
	// behind the API, so it is asked all the same.
	Unlisted bool
}

// Dialect is how a listing spells the common parameters. A name is "" where it has no such parameter.
type Dialect struct {
	Size         string // "" when it is not paged
	Order        string
	OldestFirst  string // the value of Order
	Project      string
	Organization string
}

// With returns the listing with one more query parameter. An empty name or value changes nothing.
func (l Listing) With(parameter string, values ...string) Listing {
	if parameter == "" || len(values) == 0 || values[0] == "" {
		return l
	}

	query := url.Values{}
	maps.Copy(query, l.Query)
	query[parameter] = values
	l.Query = query

	return l
}

// InProject narrows the listing to a project, unless id is empty.
func (l Listing) InProject(id string) Listing { return l.With(l.Dialect.Project, id) }

// InOrganization narrows the listing to an organization, unless id is empty.
func (l Listing) InOrganization(id string) Listing { return l.With(l.Dialect.Organization, id) }

// Page is the request for one page, counted from 1. It asks for the oldest first, unless the listing
// has an order of its own.
func (l Listing) Page(number, size int) Request {
	if l.isPaged() {
		l = l.With(l.Dialect.Size, strconv.Itoa(size)).With("page", strconv.Itoa(number))
	}

	if !l.Query.Has(l.Dialect.Order) {
		l = l.With(l.Dialect.Order, l.Dialect.OldestFirst)
	}

	return Request{Operation: l.Operation, Place: l.Place, Path: l.Path, Query: l.Query}
}

func (l Listing) isPaged() bool { return l.Dialect.Size != "" }

func (l Listing) failure(problem, advice string) *Error {
	return &Error{Operation: l.Operation, Place: l.Place, Problem: problem, Advice: advice}
}

// ErrNotOffered marks a listing whose product does not exist in that place. It is joined to the *Error.
var ErrNotOffered = errors.New("not offered there")

type notOffered struct{ error }

func (n notOffered) Unwrap() []error { return []error{n.error, ErrNotOffered} }

// markNotOffered judges the failure of a listing's first call.
func (l Listing) markNotOffered(err error) error {
	failure, ok := errors.AsType[*Error](err)
	if !ok {
		return err
	}

	blamesPlace := len(failure.Arguments) == 0 ||
		slices.Contains(failure.Arguments, "zone") || slices.Contains(failure.Arguments, "region")
	unknownPlace := failure.Status == http.StatusNotFound || (failure.Status == http.StatusBadRequest && blamesPlace)
	if failure.Status == http.StatusNotImplemented || (l.Unlisted && unknownPlace) {
		return notOffered{err}
	}

	return err
}
