// Package providers reads the API into a models.Fleet. Wire types stop here.
package providers

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/place"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

// Scope is what to read.
type Scope struct {
	Products           []models.Product
	Zones              []string // with Regions; neither means everywhere
	Regions            []string
	Projects           []string // names or ids
	Organizations      []string
	DefaultProjectOnly bool

	PrivateNetworks bool
	AllNetworks     bool // even in a region where no machine is attached, to check a network's name
	Gateways        bool
	HostKeys        bool
	ProjectNames    bool
	Raw             bool

	Sources []models.Source // to read besides those that the rest of the scope needs
	Extras  bool            // keep each machine's models.Extras
}

// WithoutMachines keeps only the places and the owners.
func (s Scope) WithoutMachines() Scope {
	return Scope{
		Zones:              s.Zones,
		Regions:            s.Regions,
		Projects:           s.Projects,
		Organizations:      s.Organizations,
		DefaultProjectOnly: s.DefaultProjectOnly,
	}
}

// Account is one key. Its exported fields are all that decides what the key sees.
type Account struct {
	Profile        string
	URL            string
	SecretHash     string
	OrganizationID string
	ProjectID      string

	client *scwapi.Client
}

// NewAccount pairs credentials with the client built from them.
func NewAccount(credentials scwapi.Credentials, client *scwapi.Client) Account {
	return Account{
		Profile:        credentials.Profile,
		URL:            credentials.URL,
		SecretHash:     credentials.Secret.Hash(),
		OrganizationID: credentials.OrganizationID,
		ProjectID:      credentials.ProjectID,
		client:         client,
	}
}

// Plan is all that a fetch is told. The cache's key is the plan itself, so it can leave nothing out.
type Plan struct {
	Scope
	Accounts []Account
}

// zonesAmong returns the zones to ask for something that is known to be offered in these. A zone that
// the user names is always asked: the SDK's lists lag behind the API.
func (s Scope) zonesAmong(offered []string) []string {
	isEverywhere := len(s.Zones)+len(s.Regions) == 0

	zones := slices.Clone(s.Zones)
	for _, zone := range offered {
		if isEverywhere || slices.Contains(s.Regions, models.RegionOf(zone)) {
			zones = append(zones, zone)
		}
	}

	return sortedSet(zones)
}

// zonesInScope returns every zone that the scope reaches.
func (s Scope) zonesInScope() []string { return s.zonesAmong(place.Zones) }

// regionsInScope returns every region that the scope reaches.
func (s Scope) regionsInScope() []string {
	var regions []string
	for _, zone := range s.zonesInScope() {
		regions = append(regions, models.RegionOf(zone))
	}

	return sortedSet(regions)
}

// everyZone returns all zones, in or out of scope: those that the SDK knows, and those that the user names.
func (s Scope) everyZone() []string { return sortedSet(slices.Concat(place.Zones, s.Zones)) }

// zonesOf returns all the zones of a region, in or out of scope.
func (s Scope) zonesOf(region string) []string {
	return slices.DeleteFunc(s.everyZone(), func(zone string) bool { return models.RegionOf(zone) != region })
}

// searched says where a fetch looks for machines.
func (p Plan) searched() []string {
	var lines []string
	for _, name := range p.Products {
		zones := strings.Join(p.zonesAmong(productNamed(name).zones), ", ")
		if zones == "" {
			zones = "no zone: it is offered in none of those asked for"
		}

		lines = append(lines, fmt.Sprintf("%s in %s", name, zones))
	}

	for _, account := range p.Accounts {
		line := "in every project that the key can see"
		if projects := p.projectsAsked(account); len(projects) > 0 {
			line = "in project " + text.Safe(text.Some(projects))
		}
		if len(p.Organizations) > 0 {
			line += ", of organization " + text.Some(p.Organizations)
		}
		if account.Profile != "" {
			line += ", as profile " + text.Safe(account.Profile)
		}

		lines = append(lines, line)
	}

	return lines
}

func (s Scope) projectsAsked(account Account) []string {
	if s.DefaultProjectOnly && account.ProjectID != "" {
		return []string{account.ProjectID}
	}

	return s.Projects
}

func sortedSet(words []string) []string {
	slices.Sort(words)

	return slices.Compact(words)
}
