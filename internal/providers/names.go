package providers

import (
	"context"
	"slices"

	"github.com/scaleway/scaleway-sdk-go/validation"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/slice"
)

// ProjectNames reads projects by id, which takes no organization. The names are those that some account could
// read, and the error is about the rest.
func ProjectNames(ctx context.Context, plan Plan, ids []string) (map[string]string, error) {
	return namesByID(plan, ids, func(s *session, id string) (string, error) {
		project, err := get[idAndName](ctx, s, catalog.Project, "", id)
		return project.Name, err
	})
}

type wireUser struct {
	ID       string `json:"id"`
	Username string `json:"username"`
}

func (u wireUser) Key() string { return u.ID }

// PrincipalNames is ProjectNames, for IAM's users and applications. An id does not say which of the two it is.
func PrincipalNames(ctx context.Context, plan Plan, ids []string) (map[string]string, error) {
	return namesByID(plan, ids, func(s *session, id string) (string, error) {
		if user, err := get[wireUser](ctx, s, catalog.User, "", id); err == nil {
			return user.Username, nil
		}

		application, err := get[idAndName](ctx, s, catalog.Application, "", id)
		return application.Name, err
	})
}

// namesByID asks each account in turn for the names that are still missing.
func namesByID(plan Plan, ids []string, readName func(*session, string) (string, error)) (map[string]string, error) {
	names := map[string]string{}
	unnamed := slice.Filter(sortedSet(slices.Clone(ids)), validation.IsUUID)

	var failures []Failure
	for _, account := range plan.Accounts {
		s := &session{accountRead: &accountRead{plan: plan, account: account}}
		read, err := mapParallel(slices.Values(unnamed), func(id string) (string, error) { return readName(s, id) })
		for i, name := range read {
			if name != "" {
				names[unnamed[i]] = name
			}
		}

		failures, err = splitFailures(err, "", account.Profile)
		if err != nil {
			return names, err
		}
		unnamed = slice.Filter(unnamed, func(id string) bool { return names[id] == "" })
	}

	if len(failures) > 0 {
		return names, FailedError{Failures: failures}
	}
	return names, nil
}
