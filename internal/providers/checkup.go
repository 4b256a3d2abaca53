package providers

import (
	"cmp"
	"context"
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
)

// SourceCheck is how a source fared in a fetch, for --doctor.
type SourceCheck struct {
	Source     models.Source
	Outcome    models.Outcome
	Permission string
	IsProduct  bool
	// OffBy is the config key that rules the source out, if one does.
	OffBy string
	// Messages is its failures.
	Messages []string
	// ProbeErr is the answer to one small call, made when the fetch needed none.
	ProbeErr error
}

// CheckSources reports on each source that the fetch used, and on those that a first config is likely to need.
func CheckSources(ctx context.Context, plan Plan, fetched Result) []SourceCheck {
	failed := FailedError{Failures: fetched.Failures, Products: plan.Products}
	shown := slice.Filter(sources, func(s source) bool {
		return s.key != "" || fetched.Fleet.Outcome(s.name) != models.Skipped
	})

	checks, _ := mapParallel(slices.Values(shown), func(source source) (SourceCheck, error) {
		check := SourceCheck{
			Source:     source.name,
			Outcome:    fetched.Fleet.Outcome(source.name),
			Permission: source.resource.ReadPermission(),
			Messages:   failed.MessagesOf(source.name),
		}
		_, check.IsProduct = productOf(source.name)

		switch {
		case check.Outcome == models.Skipped && check.IsProduct:
			check.OffBy = source.key
		case check.Outcome == models.Skipped && !plan.PrivateNetworks:
			check.OffBy = "private_networks"
		case check.Outcome <= models.Unneeded && !check.IsProduct:
			check.ProbeErr = probe(ctx, plan, fetched.Fleet, source)
		}

		return check, nil
	})

	return checks
}

// probe asks a source for one item, to learn whether each key may read it.
func probe(ctx context.Context, plan Plan, fleet *models.Fleet, source source) error {
	for _, account := range plan.Accounts {
		project, organization := account.ProjectID, account.OrganizationID
		own := slices.IndexFunc(fleet.Machines, func(m *models.Machine) bool { return m.Profile == account.Profile })
		if own >= 0 {
			project = cmp.Or(fleet.Machines[own].ProjectID, project)
			organization = cmp.Or(fleet.Machines[own].OrganizationID, organization)
		}

		listing := source.resource.Listing("", "").InOrganization(organization)
		if places := source.resource.API.Places; len(places) > 0 {
			listing = source.resource.Listing(places[0], "").InProject(project)
		}

		if err := account.client.Do(ctx, listing.Page(1, 1), nil); err != nil {
			return err
		}
	}

	return nil
}
