package providers

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

const idsPerCall = 50

// ipamAddress is kept small: a fleet has several for each machine.
type ipamAddress struct {
	id         string
	resourceID string
	mac        string
	addr       netip.Addr
}

func (a ipamAddress) Key() string { return a.id }

func (a *ipamAddress) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	var wire struct {
		ID       string `json:"id"`
		Address  string `json:"address"`
		Resource struct {
			ID  string `json:"id"`
			MAC string `json:"mac_address"`
		} `json:"resource"`
	}

	err := json.UnmarshalDecode(decoder, &wire)
	*a = ipamAddress{id: wire.ID, resourceID: wire.Resource.ID, mac: wire.Resource.MAC, addr: parseAddress(wire.Address)}

	return err
}

// ipamScope is a project in a region. Without a project, IPAM may answer a key that lacks the
// permission with a shorter list and no error.
type ipamScope struct{ region, projectID string }

func (i ipamScope) query() query { return queryIn(catalog.IPAMIP, i.region).inProject(i.projectID) }

// ipamListing is what one scope gave.
type ipamListing struct {
	scope     ipamScope
	addresses []ipamAddress
	failed    bool
}

// readLeases lists the addresses of each project that has a machine on a network. The pages are not
// checked, because each attachment names its own addresses: those that are missing are asked for by id.
func readLeases(ctx context.Context, s *session) (models.Fleet, error) {
	scopes := follow(s.locations, nil, func(seen location) (ipamScope, bool) {
		return ipamScope{region: models.RegionOf(seen.zone), projectID: seen.projectID}, seen.attached
	})

	listings, listErr := mapParallel(scopes, func(scope ipamScope) (ipamListing, error) {
		if s.given != nil && namesAllItsLeases(s.given) {
			return ipamListing{scope: scope}, nil
		}

		addresses, err := scwapi.ListUnchecked[ipamAddress](ctx, s.client(), scope.query().listing)

		return ipamListing{scope: scope, addresses: addresses, failed: err != nil}, blame(catalog.IPAMIP, err)
	})

	book := newLeaseBook(s.machines())
	book.enter(listings)

	listings, refetchErr := refetchMissing(ctx, s, book)
	book.enter(listings)

	return models.Fleet{Leases: book.leases, Gaps: book.gaps()}, errors.Join(listErr, refetchErr)
}

func namesAllItsLeases(machines []*models.Machine) bool {
	return !slices.ContainsFunc(machines, func(machine *models.Machine) bool {
		return slices.ContainsFunc(machine.Attachments, func(a models.Attachment) bool { return len(a.LeaseIDs) == 0 })
	})
}

// refetchMissing asks by id for what the listings lacked. It may have been made while the fleet was
// read, have slipped between two pages, or be in the network's project.
func refetchMissing(ctx context.Context, s *session, book *leaseBook) ([]ipamListing, error) {
	missing := book.missing()
	if len(missing) == 0 {
		return nil, nil
	}

	vpc := s.await(models.SourceVPC)
	networkProjects := map[string]string{}
	for _, network := range vpc.Networks {
		networkProjects[network.ID] = network.ProjectID
	}

	wanted := map[ipamScope][]string{}
	for _, lease := range missing {
		own := lease.machine.ProjectID
		for _, project := range sortedSet([]string{own, cmp.Or(networkProjects[lease.networkID], own)}) {
			scope := ipamScope{region: lease.machine.Region(), projectID: project}
			wanted[scope] = append(wanted[scope], lease.id)
		}
	}

	return mapParallel(maps.Keys(wanted), func(scope ipamScope) (ipamListing, error) {
		addresses, err := listByIDs[ipamAddress](ctx, s, scope.query(), "ip_ids", wanted[scope])

		return ipamListing{scope: scope, addresses: addresses, failed: err != nil}, err
	})
}

// listByIDs filters a listing by ids, as many at a time as a URL can hold.
func listByIDs[T scwapi.Item](ctx context.Context, s *session, q query, parameter string, ids []string) ([]T, error) {
	batches, err := mapParallel(slices.Chunk(ids, idsPerCall), func(batch []string) ([]T, error) {
		return list[T](ctx, s, q.with(parameter, batch...))
	})

	return slices.Concat(batches...), err
}

// leaseBook matches IPAM's addresses to the attachments that they belong to.
type leaseBook struct {
	machines      []*models.Machine
	attachments   map[string]*models.Attachment
	found         map[string]bool // by the id of the address
	failedRegions map[string]bool
	leases        []models.Lease
}

type missingLease struct {
	id        string
	networkID string
	machine   *models.Machine
}

func newLeaseBook(machines []*models.Machine) *leaseBook {
	book := &leaseBook{machines: machines, attachments: map[string]*models.Attachment{}, failedRegions: map[string]bool{}}

	expected := 0
	for _, machine := range machines {
		for i := range machine.Attachments {
			attachment := &machine.Attachments[i]
			book.attachments[attachment.ID] = attachment
			expected += len(attachment.LeaseIDs)
		}
	}

	book.found = make(map[string]bool, expected)
	book.leases = make([]models.Lease, 0, expected)

	return book
}

func (b *leaseBook) enter(listings []ipamListing) {
	for _, listing := range listings {
		if listing.failed {
			b.failedRegions[listing.scope.region] = true
		}

		for _, address := range listing.addresses {
			attachment := b.attachments[address.resourceID]
			if attachment == nil || !address.addr.IsValid() || b.found[address.id] {
				continue
			}

			lease := models.Lease{AttachmentID: attachment.ID, Addr: address.addr}
			if attachment.MAC == "" {
				lease.MAC = strings.ToLower(address.mac)
			}

			b.found[address.id] = true
			b.leases = append(b.leases, lease)
		}
	}
}

// missing leaves out a region whose listing failed: that is reported as a failure, and not a second time.
func (b *leaseBook) missing() []missingLease {
	var missing []missingLease
	for _, machine := range b.machines {
		for _, attachment := range machine.Attachments {
			for _, id := range attachment.LeaseIDs {
				if !b.found[id] && !b.failedRegions[machine.Region()] {
					missing = append(missing, missingLease{id: id, networkID: attachment.NetworkID, machine: machine})
				}
			}
		}
	}

	return missing
}

func (b *leaseBook) gaps() []models.Gap {
	problem := "IPAM did not return addresses that these machines have, so ansible_host may not be the usual one; " +
		"check that the key has " + catalog.IPAMIP.ReadPermission() + " in their projects"

	var gaps []models.Gap
	for _, lease := range b.missing() {
		gaps = append(gaps, machineGap(models.SourceIPAM, lease.machine, problem))
	}

	return gaps
}

func machineGap(source models.Source, machine *models.Machine, problem string) models.Gap {
	return models.Gap{Source: source, Problem: problem, Subject: machine.String(), MachineID: machine.ID}
}
