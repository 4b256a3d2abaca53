package scwapi

import (
	"cmp"
	"context"
	"slices"
)

// Named is what every resource with a name has, under the spellings of both families of API.
type Named struct {
	ID             string `json:"id"`
	Name           string `json:"name"`
	Project        string `json:"project"`
	ProjectID      string `json:"project_id"`
	Organization   string `json:"organization"`
	OrganizationID string `json:"organization_id"`
}

// Key is the resource's id.
func (n Named) Key() string { return n.ID }

// Owners returns the ids of its project and organization, where it has them.
func (n Named) Owners() (project, organization string) {
	return cmp.Or(n.Project, n.ProjectID), cmp.Or(n.Organization, n.OrganizationID)
}

// Namesakes lists what may be called name. The API's filter matches substrings and misses typos, so
// it only narrows: the caller compares, and when nothing has the name it gets everything, to find
// the near misses in.
func Namesakes[T any](ctx context.Context, name string, nameOf func(T) string, list func(ctx context.Context, filter string) ([]T, error)) ([]T, error) {
	narrowed, err := list(ctx, name)
	if err != nil || slices.ContainsFunc(narrowed, func(item T) bool { return nameOf(item) == name }) {
		return narrowed, err
	}
	return list(ctx, "")
}
