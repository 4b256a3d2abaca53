package providers

import (
	"context"

	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

var ipamAddresses = regional("list IPAM addresses", "/ipam/v1", "ips", "ips")

type ipamAddress struct {
	ID       string `json:"id"`
	Address  string `json:"address"`
	Resource struct {
		ID  string `json:"id"`
		MAC string `json:"mac_address"`
	} `json:"resource"`
}

func (a ipamAddress) Key() string { return a.ID }

type lease struct {
	models.Lease
	mac string
}

// startAddresses reads all that the attachments of a project in a region need.
func (r *reader) startAddresses(region, project string) {
	if !r.first("addresses", region, project) {
		return
	}
	// Without a project, IPAM may answer a key that lacks the permission with a shorter list and no error.
	listing := ipamAddresses(region).InProject(project)
	r.startLeases(listing)
	r.startNetworks(region)
	if r.plan.Gateways {
		r.startGateways(region)
	}
}

func (r *reader) startLeases(listing scwapi.Listing) {
	r.start(IPAM, func(ctx context.Context) error {
		listed, err := scwapi.ListUnchecked[ipamAddress](ctx, r.client, listing)
		r.locked(func() {
			for _, a := range listed {
				if address := parseAddress(a.Address); a.Resource.ID != "" && address.IsValid() {
					r.leases[a.ID] = lease{models.Lease{AttachmentID: a.Resource.ID, Addr: address}, a.Resource.MAC}
				}
			}
		})
		return err
	})
}
