package providers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/match"
	"scw-inventory/internal/place"
	"scw-inventory/internal/resolve"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

// kind is a word that --resolve takes.
type kind struct {
	name      string
	resources []*catalog.Resource
}

var kinds = []kind{
	{"instance", []*catalog.Resource{catalog.InstanceServer}},
	{"elastic_metal", []*catalog.Resource{catalog.MetalServer}},
	{"apple_silicon", []*catalog.Resource{catalog.AppleServer}},
	{"private_network", []*catalog.Resource{catalog.PrivateNetwork}},
	{"vpc", []*catalog.Resource{catalog.VPC}},
	{"project", []*catalog.Resource{catalog.Project}},
	{"security_group", []*catalog.Resource{catalog.SecurityGroup}},
	{"placement_group", []*catalog.Resource{catalog.PlacementGroup}},
	{"volume", []*catalog.Resource{catalog.InstanceVolume, catalog.BlockVolume}},
	{"snapshot", []*catalog.Resource{catalog.InstanceSnapshot, catalog.BlockSnapshot}},
	{"image", []*catalog.Resource{catalog.InstanceImage}},
	{"lb", []*catalog.Resource{catalog.LB}},
	{"lb_backend", []*catalog.Resource{catalog.LBBackend}},
	{"lb_frontend", []*catalog.Resource{catalog.LBFrontend}},
}

// Kinds returns what Resolve can look up.
func Kinds() []string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = kind.name
	}

	return names
}

// CheckKind fails for a kind that Resolve does not know.
func CheckKind(name string) error {
	names := Kinds()

	switch {
	case slices.Contains(names, name):
		return nil
	case slices.Contains([]string{"ip", "route", "private_nic", "security_group_rule"}, name):
		return fmt.Errorf("a resource of kind %s has no name, so there is nothing to resolve; use its id", name)
	}

	return fmt.Errorf("unknown kind %s%s\n  the kinds are: %s",
		text.Quote(name), match.Hint(name, names), strings.Join(names, ", "))
}

// Resolve returns the id of the only resource in scope that has exactly this name.
func Resolve(ctx context.Context, plan Plan, kindName, name string) (string, error) {
	reads, err := prepareReads(ctx, plan)
	if err != nil {
		return "", err
	}

	finder := finder{origins: map[origin]Failure{}}

	var searches []resolve.Search
	for _, read := range reads {
		for _, resource := range kinds[slices.Index(Kinds(), kindName)].resources {
			more, err := finder.searches(ctx, read, resource)
			if err != nil {
				return "", finder.advise(err)
			}

			searches = append(searches, more...)
		}
	}

	match, err := resolve.One(ctx, kindName, name, searches...)

	return match.ID, finder.advise(err)
}

// finder makes the searches of one lookup, and remembers what each was for, to advise on its failure.
type finder struct{ origins map[origin]Failure }

type origin struct {
	client *scwapi.Client
	path   string
}

func (f finder) searches(ctx context.Context, read *accountRead, resource *catalog.Resource) ([]resolve.Search, error) {
	if resource.NeedsParent() {
		return f.searchesUnderParents(ctx, read, resource)
	}

	queries, err := namedQueries(read, resource)

	var searches []resolve.Search
	for _, q := range queries {
		search := f.search(read, q)
		// An unknown place that offers nothing may be a misspelling of one that holds a namesake.
		search.Optional = place.IsZone(q.listing.Place) || place.IsRegion(q.listing.Place)
		search.Keep = func(match resolve.Match) bool {
			if resource == catalog.Project {
				match.ProjectID = match.ID
			}

			return read.inScope(match.ProjectID, match.OrganizationID)
		}

		searches = append(searches, search)
	}

	return searches, err
}

func (f finder) searchesUnderParents(
	ctx context.Context,
	read *accountRead,
	resource *catalog.Resource,
) ([]resolve.Search, error) {
	parentSearches, err := f.searches(ctx, read, resource.Parent)
	if err != nil {
		return nil, err
	}

	parents, err := resolve.All(ctx, parentSearches...)

	var searches []resolve.Search
	for _, parent := range parents {
		search := f.search(read, queryUnder(resource, parent.Search.Listing.Place, parent.ID))
		kind := resource.Parent.OptionPrefix
		search.Under = fmt.Sprintf("project %s, %s %s %s", parent.ProjectID, kind, parent.Name, parent.ID)
		searches = append(searches, search)
	}

	return searches, err
}

func (f finder) search(read *accountRead, q query) resolve.Search {
	f.origins[origin{client: read.account.client, path: q.listing.Path}] = Failure{
		Resource: q.resource,
		Profile:  read.account.Profile,
	}

	return resolve.Search{Client: read.account.client, Listing: q.listing}
}

// advise adds the permission to grant to the failure of a search.
func (f finder) advise(err error) error {
	failed, ok := errors.AsType[*resolve.Error](err)
	if !ok {
		return err
	}

	from := f.origins[origin{client: failed.Search.Client, path: failed.Search.Listing.Path}]
	failures, fatal := splitFailures(blame(from.Resource, failed.Err), "", from.Profile)
	if fatal != nil {
		return fatal
	}

	return FailedError{Failures: failures}
}

// namedQueries covers all the places and projects in scope.
func namedQueries(read *accountRead, resource *catalog.Resource) ([]query, error) {
	var queries []query
	if resource == catalog.Project {
		organizations, err := read.organizations()
		for _, organization := range organizations {
			queries = append(queries, projectsOf(organization))
		}

		return queries, err
	}

	places := read.plan.zonesInScope()
	if resource.API.Regional {
		places = read.plan.regionsInScope()
	}

	for _, where := range places {
		for _, q := range read.narrow(queryIn(resource, where)) {
			if resource == catalog.InstanceImage {
				queries = append(queries, ownImages(read, q)...)
			} else {
				queries = append(queries, q)
			}
		}
	}

	return queries, nil
}

// ownImages leaves out the images that others have published, which an unscoped listing holds.
func ownImages(read *accountRead, q query) []query {
	if q.listing.Query.Has(q.listing.Dialect.Project) {
		return []query{q}
	}

	queries := []query{q.with("public", "false")}

	// What the account has published itself can only be told by its owner.
	organizations, _ := read.organizations()
	for _, organization := range organizations {
		queries = append(queries, q.with(q.listing.Dialect.Organization, organization))
	}
	if len(organizations) == 0 && read.account.ProjectID != "" {
		queries = append(queries, q.inProject(read.account.ProjectID))
	}

	return queries
}
