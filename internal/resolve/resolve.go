// Package resolve turns the name of a resource into its id. It is the one name lookup: --resolve, the
// modules and the lookup plugin all use it.
package resolve

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"scw-inventory/internal/match"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

// Search is one listing in which to look.
type Search struct {
	Client  *scwapi.Client
	Listing scwapi.Listing
	// Keep, if not nil, leaves out what the listing cannot: another project's resources, say.
	Keep func(Match) bool
	// Under names the parent in a list of namesakes: "lb edge".
	Under string
	// Optional takes a place that does not offer the product for one that holds nothing.
	Optional bool
}

// Match is a resource that a search found.
type Match struct {
	ID             string
	Name           string
	ProjectID      string
	OrganizationID string
	Search         *Search
}

// Error is a search that failed. Any one is fatal, because it may have held a namesake.
type Error struct {
	Search *Search
	Err    error
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// NameError is a name that no resource has, or that several have.
type NameError struct {
	error
	Namesakes []Match
}

// SpansProjects tells whether a project would narrow the namesakes.
func (e *NameError) SpansProjects() bool {
	return slices.ContainsFunc(e.Namesakes, func(found Match) bool { return found.ProjectID != e.Namesakes[0].ProjectID })
}

var plainID = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z_-]*$`)

// IsPlainID tells whether an id can go as it is into names, paths and ssh options.
func IsPlainID(id string) bool { return plainID.MatchString(id) }

// One returns the only resource that has exactly this name. Otherwise its error holds the near misses
// or the namesakes. kind is for that message.
func One(ctx context.Context, kind, name string, searches ...Search) (Match, error) {
	// The API's filter matches substrings and misses typos, so it only narrows. When nothing has the
	// name, everything is listed, to find the near misses in.
	matches, err := list(ctx, name, searches)
	if err == nil && !slices.ContainsFunc(matches, func(found Match) bool { return found.Name == name }) {
		matches, err = All(ctx, searches...)
	}
	if err != nil {
		return Match{}, err
	}

	return Only(kind, name, matches)
}

// Only is One, among matches that the caller has listed.
func Only(kind, name string, matches []Match) (Match, error) {
	candidates := make([]match.Candidate, len(matches))
	for i, found := range matches {
		candidates[i] = match.Candidate{ID: found.ID, Name: found.Name, Where: found.where()}
	}

	only, err := match.One(kind, name, candidates)
	if err != nil {
		namesakes := slice.Filter(matches, func(found Match) bool { return found.Name == name })
		return Match{}, &NameError{error: err, Namesakes: namesakes}
	}

	if !IsPlainID(only.ID) {
		return Match{}, fmt.Errorf("the API gave a malformed id for the %s named %s", kind, text.Quote(name))
	}

	return matches[slices.Index(candidates, only)], nil
}

// All returns every resource that the searches find, each once.
func All(ctx context.Context, searches ...Search) ([]Match, error) {
	return list(ctx, "", searches)
}

func list(ctx context.Context, nameFilter string, searches []Search) ([]Match, error) {
	listings := make([][]Match, len(searches))
	failures := make([]error, len(searches))

	var running sync.WaitGroup
	for i := range searches {
		running.Go(func() { listings[i], failures[i] = searches[i].run(ctx, nameFilter) })
	}
	running.Wait()

	if err := cmp.Or(failures...); err != nil {
		return nil, err
	}

	var matches []Match
	seen := map[string]bool{} // two keys may see one resource
	for _, found := range slices.Concat(listings...) {
		if !seen[found.ID] {
			seen[found.ID] = true
			matches = append(matches, found)
		}
	}

	return matches, nil
}

// named is what every resource with a name has, under the spellings of both families of API.
type named struct {
	ID             string `json:"id"`
	Name           string `json:"name"`
	Project        string `json:"project"`
	ProjectID      string `json:"project_id"`
	Organization   string `json:"organization"`
	OrganizationID string `json:"organization_id"`
}

func (n named) Key() string { return n.ID }

func (s *Search) run(ctx context.Context, nameFilter string) ([]Match, error) {
	listed, err := scwapi.List[named](ctx, s.Client, s.Listing.With("name", nameFilter), nil)
	if s.Optional && errors.Is(err, scwapi.ErrNotOffered) {
		return nil, nil
	}
	if err != nil {
		return nil, &Error{Search: s, Err: err}
	}

	var matches []Match
	for _, item := range listed {
		found := Match{
			ID:             item.ID,
			Name:           item.Name,
			ProjectID:      cmp.Or(item.Project, item.ProjectID),
			OrganizationID: cmp.Or(item.Organization, item.OrganizationID),
			Search:         s,
		}
		if s.Keep == nil || s.Keep(found) {
			matches = append(matches, found)
		}
	}

	return matches, nil
}

// where is what tells a resource from its namesakes.
func (m Match) where() string {
	var parts []string
	if place := m.Search.Listing.Place; place != "" {
		parts = append(parts, place)
	}

	if m.ProjectID != "" {
		parts = append(parts, "project "+m.ProjectID)
	} else if m.OrganizationID != "" {
		parts = append(parts, "organization "+m.OrganizationID)
	}

	if m.Search.Under != "" {
		parts = append(parts, m.Search.Under)
	}

	return strings.Join(parts, ", ")
}
