package providers

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/scaleway/scaleway-sdk-go/validation"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/match"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

// maxAskedOneByOne is the most projects that get a listing each. A denied one is then an error, where a
// listing of them all might only be shorter; but more would multiply the calls.
const maxAskedOneByOne = 5

// readProjects gets the names of the projects that hold machines.
func readProjects(ctx context.Context, s *session) (models.Fleet, error) {
	organizations := follow(s.locations, nil, func(seen location) (string, bool) {
		return seen.organizationID, seen.organizationID != ""
	})

	return gather(organizations, func(organization string) (models.Fleet, error) {
		return listProjects(ctx, s, organization)
	})
}

// ReadableProjects lists the projects of these machines as scaleway_project_name would, and leaves out what fails.
func ReadableProjects(ctx context.Context, plan Plan, machines []*models.Machine) []models.Project {
	read, err := FetchAround(ctx, plan, machines, models.SourceProjects)
	if err != nil {
		return nil
	}

	return read.Fleet.Projects
}

func projectsOf(organization string) query {
	q := queryIn(catalog.Project, "")
	q.listing = q.listing.InOrganization(organization)

	return q
}

func listProjects(ctx context.Context, s *session, organization string) (models.Fleet, error) {
	listed, err := list[idAndName](ctx, s, projectsOf(organization))

	var fleet models.Fleet
	for _, project := range listed {
		fleet.Projects = append(fleet.Projects, models.Project(project))
	}

	return fleet, err
}

// listOwnProjects lists the projects of the account's organizations.
func listOwnProjects(ctx context.Context, s *session) ([]models.Project, error) {
	organizations, err := s.organizations()
	if err != nil {
		return nil, err
	}

	fleet, err := gather(slices.Values(organizations), func(organization string) (models.Fleet, error) {
		return listProjects(ctx, s, organization)
	})

	return fleet.Projects, err
}

// organizations returns those whose projects can be listed: the API will not list them without one.
func (a *accountRead) organizations() ([]string, error) {
	switch {
	case len(a.plan.Organizations) > 0 && (len(a.plan.Accounts) == 1 || a.account.OrganizationID == ""):
		return a.plan.Organizations, nil
	case a.account.OrganizationID != "":
		return []string{a.account.OrganizationID}, nil
	}

	return nil, scwapi.BadSettings("finding a project by its name needs an organization id: " +
		"set organization_id or SCW_DEFAULT_ORGANIZATION_ID, or give the project's id")
}

// prepareReads makes a read for each account, with the projects asked for turned into ids.
func prepareReads(ctx context.Context, plan Plan) ([]*accountRead, error) {
	var reads []*accountRead
	for _, account := range plan.Accounts {
		if plan.DefaultProjectOnly && account.ProjectID != "" && !validation.IsUUID(account.ProjectID) {
			return nil, scwapi.BadSettings("default_project_only: the default project's id is not a UUID; " +
				"correct SCW_DEFAULT_PROJECT_ID, or default_project_id in Scaleway's config file")
		}

		reads = append(reads, &accountRead{plan: plan, account: account, projects: idsAmong(plan.projectsAsked(account))})
	}

	names := slices.DeleteFunc(slices.Clone(plan.Projects), validation.IsUUID)
	if len(names) == 0 {
		return reads, nil
	}

	return reads, resolveProjects(ctx, reads, names)
}

// idsAmong returns nil when no project is asked for.
func idsAmong(projects []string) map[string]bool {
	if len(projects) == 0 {
		return nil
	}

	ids := map[string]bool{}
	for _, project := range projects {
		if validation.IsUUID(project) {
			ids[strings.ToLower(project)] = true
		}
	}

	return ids
}

// resolveProjects has each account look for the names among its own projects. One at least must have each.
func resolveProjects(ctx context.Context, reads []*accountRead, names []string) error {
	var all []match.Candidate
	for _, read := range reads {
		own, err := projectCandidates(ctx, read)
		if err != nil {
			return err
		}

		all = append(all, own...)
		for _, name := range names {
			if !slices.ContainsFunc(own, func(c match.Candidate) bool { return c.Name == name }) {
				continue
			}

			project, err := match.One("project", name, own)
			if err != nil {
				return fmt.Errorf("projects: %w", err)
			}

			read.projects[project.ID] = true
		}
	}

	for _, name := range names {
		if _, err := match.All("project", name, all); err != nil {
			return fmt.Errorf("projects: %w", err)
		}
	}

	return nil
}

func projectCandidates(ctx context.Context, read *accountRead) ([]match.Candidate, error) {
	projects, err := listOwnProjects(ctx, &session{accountRead: read})

	failures, fatal := splitFailures(err, models.SourceProjects, read.account.Profile)
	if fatal != nil {
		return nil, fatal
	}
	if len(failures) > 0 {
		return nil, FailedError{Failures: failures, Products: read.plan.Products}
	}

	candidates := make([]match.Candidate, len(projects))
	for i, project := range projects {
		candidates[i] = match.Candidate{ID: project.ID, Name: project.Name, Where: text.Safe(read.account.Profile)}
	}

	return candidates, nil
}

// ownsItsProjects tells whether the projects in scope can be asked for by id. With several accounts, a
// project may be another's, and asking for it would be denied.
func (a *accountRead) ownsItsProjects() bool {
	return a.projects != nil && (len(a.projects) == 0 || len(a.plan.Accounts) == 1 || a.plan.DefaultProjectOnly)
}

// narrow returns the queries that cover the projects in scope. They may give more: inScope has the last word.
func (a *accountRead) narrow(q query) []query {
	if !a.ownsItsProjects() || len(a.projects) > maxAskedOneByOne {
		return []query{q}
	}

	var queries []query
	for _, project := range slices.Sorted(maps.Keys(a.projects)) {
		queries = append(queries, q.inProject(project))
	}

	return queries
}

// inScope tells whether a resource's owners are among those asked for. Some resources give no organization.
func (a *accountRead) inScope(project, organization string) bool {
	inProject := a.projects == nil || a.projects[project]
	inOrganization := len(a.plan.Organizations) == 0 || organization == "" ||
		slices.Contains(a.plan.Organizations, organization)

	return inProject && inOrganization
}
