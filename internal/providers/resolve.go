package providers

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/scaleway/scaleway-sdk-go/api/lb/v1"
	"github.com/scaleway/scaleway-sdk-go/scw"

	"scw-inventory/internal/lookup"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

// kind is a sort of resource that has a name.
type kind struct {
	name     string
	service  Service
	listings func(*reader) ([]scwapi.Listing, error)
	within   string // if set, the resources are this collection of each thing listed
}

var loadBalancers = Service{"load balancers", "LoadBalancersReadOnly"}

var kinds = []kind{
	productKind(models.Instance),
	productKind(models.ElasticMetal),
	productKind(models.AppleSilicon),
	{"private_network", VPC, inRegions(privateNetworks), ""},
	{"vpc", VPC, inRegions(vpcs), ""},
	{"project", Projects, inOrganizations, ""},
	instanceKind("security_group"),
	instanceKind("placement_group"),
	instanceKind("volume"),
	instanceKind("snapshot"),
	instanceKind("image"),
	balancerKind("lb", ""),
	balancerKind("lb_backend", "backends"),
	balancerKind("lb_frontend", "frontends"),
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
	return fmt.Errorf("unknown kind %s%s\n  the kinds are: %s", text.Quote(name), lookup.Hint(name, names), strings.Join(names, ", "))
}

// Kinds returns what Resolve can look up.
func Kinds() []string {
	names := make([]string, len(kinds))
	for i, kind := range kinds {
		names[i] = kind.name
	}
	return names
}

// Resolve returns the id of the only resource in scope that has exactly this name. Any listing that
// fails is an error, because it may have held a namesake.
func Resolve(ctx context.Context, plan Plan, kindName, name string) (string, error) {
	k := kinds[slices.Index(Kinds(), kindName)]
	f, readers := newFetch(plan)
	if err := f.chooseProjects(ctx, readers); err != nil {
		return "", err
	}
	candidates, err := scwapi.Namesakes(ctx, name, func(c lookup.Candidate) string { return c.Name },
		func(ctx context.Context, filter string) ([]lookup.Candidate, error) {
			return f.candidates(ctx, readers, k, filter)
		})
	if err != nil {
		return "", err
	}
	found, err := lookup.One(kindName, name, candidates)
	if err == nil && !plainID.MatchString(found.ID) {
		return "", fmt.Errorf("the API gave a malformed id for the %s named %s", kindName, text.Quote(name))
	}
	return found.ID, err
}

func (f *fetch) candidates(ctx context.Context, readers []*reader, k kind, filter string) ([]lookup.Candidate, error) {
	listings := map[*reader][]scwapi.Listing{}
	for _, r := range readers {
		var err error
		if listings[r], err = k.listings(r); err != nil {
			return nil, err
		}
	}
	var candidates []lookup.Candidate
	seen := map[string]bool{} // two keys may see one resource
	add := func(found scwapi.Named, where string) {
		f.locked(func() {
			if !seen[found.ID] {
				seen[found.ID], candidates = true, append(candidates, lookup.Candidate{ID: found.ID, Name: found.Name, Where: where})
			}
		})
	}
	err := f.run(ctx, readers, func(r *reader) {
		for _, listing := range listings[r] {
			r.start(k.service, func(ctx context.Context) error { return r.findNamed(ctx, k, listing, filter, add) })
		}
	})
	if err == nil && len(f.failures) > 0 {
		err = FailedError{Failures: f.sortedFailures()}
	}
	return candidates, err
}

func (r *reader) findNamed(ctx context.Context, k kind, listing scwapi.Listing, filter string, add func(scwapi.Named, string)) error {
	outer := listing
	if k.within == "" {
		outer = listing.With("name", filter)
	}
	listed, err := scwapi.List[scwapi.Named](ctx, r.client, outer, nil)
	// An unknown place that offers nothing may be a misspelling of one that holds a namesake.
	if errors.Is(err, scwapi.ErrNotOffered) && (scw.Zone(listing.Place).Exists() || scw.Region(listing.Place).Exists()) {
		return nil
	}
	for _, found := range listed {
		project, organization := found.Owners()
		where := listing.Place + ", project " + project
		if k.service == Projects {
			project, where = found.ID, "organization "+organization
		}
		switch {
		case !r.inScope(project, organization):
		case k.within == "":
			add(found, where)
		default:
			inner := scwapi.Listing{Operation: "list " + k.within, Place: listing.Place, Path: listing.Path + "/" + found.ID + "/" + k.within, Key: k.within, Dialect: listing.Dialect}
			r.start(k.service, func(ctx context.Context) error {
				children, err := scwapi.List[scwapi.Named](ctx, r.client, inner.With("name", filter), nil)
				for _, child := range children {
					add(child, where+", lb "+found.Name+" "+found.ID)
				}
				return err
			})
		}
	}
	return err
}

func productKind(name models.Product) kind {
	return kind{string(name), ServiceOf(name), inZones(productNamed(name).zones, productNamed(name).servers), ""}
}

func instanceKind(name string) kind {
	listing := func(zone string) scwapi.Listing {
		listing := zonal("list "+strings.ReplaceAll(name, "_", " ")+"s", "/instance/v1", name+"s", name+"s")(zone)
		listing.Dialect.Order = ""
		return listing
	}
	return kind{name, ServiceOf(models.Instance), inZones(productNamed(models.Instance).zones, listing), ""}
}

func balancerKind(name, within string) kind {
	return kind{name, loadBalancers, inZones(new(lb.ZonedAPI).Zones(), zonal("list load balancers", "/lb/v1", "lbs", "lbs")), within}
}

func inZones(offered []scw.Zone, listing func(zone string) scwapi.Listing) func(*reader) ([]scwapi.Listing, error) {
	return func(r *reader) (listings []scwapi.Listing, _ error) {
		for _, zone := range r.plan.zonesToTry(offered, offered) {
			listings = append(listings, r.narrow(listing(zone))...)
		}
		return listings, nil
	}
}

func inRegions(listing func(region string) scwapi.Listing) func(*reader) ([]scwapi.Listing, error) {
	return func(r *reader) (listings []scwapi.Listing, _ error) {
		for _, region := range r.plan.regions() {
			listings = append(listings, r.narrow(listing(region))...)
		}
		return listings, nil
	}
}

func inOrganizations(r *reader) (listings []scwapi.Listing, err error) {
	organizations, err := r.organizations()
	for _, organization := range organizations {
		listings = append(listings, projectsOf(organization))
	}
	return listings, err
}
