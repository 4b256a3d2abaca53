package providers

import (
	"context"
	"errors"
	"time"

	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

func (r *reader) startMachines() {
	for _, name := range r.plan.Products {
		product := productNamed(name)
		for _, zone := range r.plan.productZones(product) {
			for _, servers := range r.narrow(product.servers(zone)) {
				r.start(ServiceOf(name), func(ctx context.Context) error { return r.readProduct(ctx, product, servers) })
			}
		}
	}
	if r.plan.AllNetworks {
		for _, region := range r.plan.regions() {
			r.startNetworks(region)
		}
	}
}

func (r *reader) readProduct(ctx context.Context, product product, servers scwapi.Listing) error {
	machines, err := product.read(ctx, r, servers)
	if errors.Is(err, scwapi.ErrNotOffered) {
		return nil
	}
	for _, machine := range machines {
		machine.Product = product.name
		if product.attachments != nil && r.plan.PrivateNetworks {
			r.startAttachments(product, machine.Zone, machine.ProjectID)
		}
	}
	r.locked(func() {
		r.offered[servers.Place] = true
		r.fleet.Machines = append(r.fleet.Machines, machines...)
	})
	return err
}

// follow starts the listings that a machine needs as soon as a page shows it, so that they overlap
// with the other pages.
func (r *reader) follow(machine *models.Machine, zone string) {
	if r.plan.ProjectNames {
		r.startProjects(machine.OrganizationID)
	}
	if r.plan.PrivateNetworks && len(machine.Attachments) > 0 {
		r.startAddresses(models.RegionOf(zone), machine.ProjectID)
	}
}

// attachment is a physical server's link to a network. IPAM knows it by its own id, not the server's.
type attachment struct {
	ID        string    `json:"id"`
	ServerID  string    `json:"server_id"`
	NetworkID string    `json:"private_network_id"`
	Status    string    `json:"status"`
	Created   time.Time `json:"created_at"`
	LeaseIDs  []string  `json:"ipam_ip_ids"`
}

func (a attachment) Key() string { return a.ID }

func (r *reader) startAttachments(product product, zone, project string) {
	if !r.first(string(product.name), zone, project) {
		return
	}
	r.start(ServiceOf(product.name), func(ctx context.Context) error {
		listed, err := listIfOffered[attachment](ctx, r.client, product.attachments(zone).InProject(project))
		for _, a := range listed {
			if a.Status == "detaching" || !r.first("attachment", "", a.ID) {
				continue
			}
			r.startAddresses(models.RegionOf(zone), project)
			r.locked(func() {
				r.attachments[a.ServerID] = append(r.attachments[a.ServerID],
					models.Attachment{ID: a.ID, NetworkID: a.NetworkID, Created: a.Created, LeaseIDs: a.LeaseIDs})
			})
		}
		return err
	})
}

// listIfOffered takes a place that lacks the product for one that has none of it.
func listIfOffered[T scwapi.Item](ctx context.Context, client *scwapi.Client, listing scwapi.Listing) ([]T, error) {
	items, err := scwapi.List[T](ctx, client, listing, nil)
	if errors.Is(err, scwapi.ErrNotOffered) {
		return nil, nil
	}
	return items, err
}
