package scwapi

import (
	"maps"
	"net/url"
	"strconv"
	"strings"
)

// Item is an element of a listing.
type Item interface {
	// Key is its id.
	Key() string
}

// Listing is a collection to read whole.
type Listing struct {
	Operation string
	Place     string
	Path      string
	Key       string // the field of the reply that holds the items
	Query     url.Values
	// Unordered is for the few collections that take no order.
	Unordered bool
	// SkipBoundaries saves the check for shifted pages, for a caller that can tell what is missing.
	SkipBoundaries bool
}

// dialect is how an API spells the parameters that all listings share.
type dialect struct{ size, order, oldestFirst, project, organization string }

func (l Listing) dialect() dialect {
	if strings.HasPrefix(l.Path, "/instance/v1/") {
		return dialect{"per_page", "order", "creation_date_asc", "project", "organization"}
	}
	return dialect{"page_size", "order_by", "created_at_asc", "project_id", "organization_id"}
}

// With returns the listing with one more query parameter. An empty value changes nothing.
func (l Listing) With(parameter string, values ...string) Listing {
	if len(values) == 0 || values[0] == "" {
		return l
	}
	query := url.Values{}
	maps.Copy(query, l.Query)
	query[parameter] = values
	l.Query = query
	return l
}

// InProject narrows the listing to a project, unless id is empty.
func (l Listing) InProject(id string) Listing { return l.With(l.dialect().project, id) }

// InOrganization narrows the listing to an organization, unless id is empty.
func (l Listing) InOrganization(id string) Listing { return l.With(l.dialect().organization, id) }

// Page is the request for one page, counted from 1.
func (l Listing) Page(number, size int) Request {
	spelling := l.dialect()
	l = l.With(spelling.size, strconv.Itoa(size))
	l.Query.Set("page", strconv.Itoa(number))
	if !l.Unordered {
		l.Query.Set(spelling.order, spelling.oldestFirst)
	}
	return Request{Operation: l.Operation, Place: l.Place, Path: l.Path, Query: l.Query}
}

func (l Listing) failure(problem, advice string) *Error {
	return &Error{Operation: l.Operation, Place: l.Place, Problem: problem, Advice: advice}
}
