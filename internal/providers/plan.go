// Package providers reads the API into a models.Fleet. Wire types stop here.
package providers

import (
	"fmt"
	"slices"
	"strings"

	"github.com/scaleway/scaleway-sdk-go/scw"

	"scw-inventory/internal/models"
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
	ProjectNames    bool
	Raw             bool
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
	return Account{credentials.Profile, credentials.URL, credentials.Secret.Hash(), credentials.OrganizationID, credentials.ProjectID, client}
}

// Plan is all that a fetch is told. The cache's key is the plan itself, so it can leave nothing out.
type Plan struct {
	Scope
	Accounts []Account
}

// zonesOf returns the zones in scope for something offered in these.
func (s Scope) zonesOf(offered []scw.Zone) []string {
	var zones []string
	for _, zone := range offered {
		if name := string(zone); len(s.Zones)+len(s.Regions) == 0 || slices.Contains(s.Zones, name) || slices.Contains(s.Regions, models.RegionOf(name)) {
			zones = append(zones, name)
		}
	}
	return zones
}

// zonesToTry adds the named zones that are missing from listed. The SDK's lists lag behind the API,
// and a user who names a zone expects it to be asked.
func (s Scope) zonesToTry(offered, listed []scw.Zone) []string {
	zones := s.zonesOf(offered)
	for _, zone := range s.Zones {
		if !slices.Contains(listed, scw.Zone(zone)) {
			zones = append(zones, zone)
		}
	}
	slices.Sort(zones)
	return slices.Compact(zones)
}

func (s Scope) productZones(p product) []string {
	var listed []scw.Zone
	for _, selected := range s.Products {
		listed = append(listed, productNamed(selected).zones...)
	}
	return s.zonesToTry(p.zones, listed)
}

func (s Scope) regions() []string {
	var regions []string
	for _, zone := range s.zonesToTry(scw.AllZones, scw.AllZones) {
		regions = append(regions, models.RegionOf(zone))
	}
	return slices.Compact(regions)
}

// searched says where a fetch looks for machines.
func (p Plan) searched() []string {
	var lines []string
	for _, name := range p.Products {
		zones := p.productZones(productNamed(name))
		if len(zones) == 0 {
			zones = []string{"no zone: it is offered in none of those asked for"}
		}
		lines = append(lines, fmt.Sprintf("%s in %s", name, strings.Join(zones, ", ")))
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
