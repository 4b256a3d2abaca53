package providers

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scaleway/scaleway-sdk-go/scw"
	"github.com/scaleway/scaleway-sdk-go/validation"

	"scw-inventory/internal/lookup"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

func projectsOf(organization string) scwapi.Listing {
	return scwapi.Listing{Operation: "list projects", Path: "/account/v3/projects", Key: "projects", Dialect: dialectOf("")}.InOrganization(organization)
}

// organizations returns those whose projects can be listed: the API will not list them without one.
func (r *reader) organizations() ([]string, error) {
	switch {
	case len(r.plan.Organizations) > 0 && (len(r.plan.Accounts) == 1 || r.OrganizationID == ""):
		return r.plan.Organizations, nil
	case r.OrganizationID != "":
		return []string{r.OrganizationID}, nil
	}
	return nil, scwapi.BadSettings("finding a project by its name needs an organization id: set organization_id or %s, or give the project's id",
		scw.ScwDefaultOrganizationIDEnv)
}

func (r *reader) startProjects(organization string) {
	if organization == "" || !r.first("projects", organization, "") {
		return
	}
	r.start(Projects, func(ctx context.Context) error {
		listed, err := scwapi.List[idAndName](ctx, r.client, projectsOf(organization), nil)
		r.locked(func() {
			for _, project := range listed {
				r.fleet.Projects = append(r.fleet.Projects, models.Project(project))
			}
		})
		return err
	})
}

// chooseProjects turns the projects asked for into ids. Each account resolves a name among its own
// projects, and one of them at least must have it.
func (f *fetch) chooseProjects(ctx context.Context, readers []*reader) error {
	for _, r := range readers {
		for _, project := range f.plan.projectsAsked(r.Account) {
			if r.projects == nil {
				r.projects = map[string]bool{}
			}
			if validation.IsUUID(project) {
				r.projects[strings.ToLower(project)] = true
			}
		}
	}
	names := slices.DeleteFunc(slices.Clone(f.plan.Projects), validation.IsUUID)
	if len(names) == 0 {
		return nil
	}
	if err := f.listProjects(ctx, readers); err != nil {
		return err
	}
	for _, name := range names {
		if err := resolveProject(name, readers); err != nil {
			return fmt.Errorf("projects: %w", err)
		}
	}
	return nil
}

func (f *fetch) listProjects(ctx context.Context, readers []*reader) error {
	organizations := map[*reader][]string{}
	for _, r := range readers {
		var err error
		if organizations[r], err = r.organizations(); err != nil {
			return err
		}
	}
	err := f.run(ctx, readers, func(r *reader) {
		for _, organization := range organizations[r] {
			r.startProjects(organization)
		}
	})
	if err == nil && len(f.failures) > 0 {
		return FailedError{f.sortedFailures(), f.plan.Products}
	}
	return err
}

func resolveProject(name string, readers []*reader) error {
	var all []lookup.Candidate
	for _, r := range readers {
		var own []lookup.Candidate
		for _, project := range r.fleet.Projects {
			own = append(own, lookup.Candidate{ID: project.ID, Name: project.Name, Where: text.Safe(r.Profile)})
		}
		if all = append(all, own...); slices.ContainsFunc(own, func(c lookup.Candidate) bool { return c.Name == name }) {
			project, err := lookup.One("project", name, own)
			if err != nil {
				return err
			}
			r.projects[project.ID] = true
		}
	}
	_, err := lookup.All("project", name, all)
	return err
}

// narrow returns the listings that cover the projects and organizations in scope. With several
// accounts, a project may be another's and asking for it would be denied, so only inScope narrows.
func (r *reader) narrow(listing scwapi.Listing) []scwapi.Listing {
	switch {
	case r.projects != nil && len(r.projects) == 0:
		return nil
	case r.projects != nil && (len(r.plan.Accounts) == 1 || r.plan.DefaultProjectOnly):
		var listings []scwapi.Listing
		for _, project := range slices.Sorted(maps.Keys(r.projects)) {
			listings = append(listings, listing.InProject(project))
		}
		return listings
	}
	return []scwapi.Listing{listing}
}

func (r *reader) inScope(project, organization string) bool {
	return (r.projects == nil || r.projects[project]) &&
		(len(r.plan.Organizations) == 0 || slices.Contains(r.plan.Organizations, organization))
}
