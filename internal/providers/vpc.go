package providers

import (
	"context"

	"scw-inventory/internal/models"
)

var (
	privateNetworks = regional("list Private Networks", "/vpc/v2", "private-networks", "private_networks")
	vpcs            = regional("list VPCs", "/vpc/v2", "vpcs", "vpcs")
)

type privateNetwork struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	VPCID     string `json:"vpc_id"`
	ProjectID string `json:"project_id"`
}

func (n privateNetwork) Key() string { return n.ID }

// idAndName is all that is read of a VPC or a project.
type idAndName struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func (n idAndName) Key() string { return n.ID }

func (r *reader) startNetworks(region string) {
	if r.first("networks", region, "") {
		r.listNetworks(region)
	}
}

// listNetworks is never narrowed by project: a machine's network may belong to another.
func (r *reader) listNetworks(region string) {
	r.start(VPC, func(ctx context.Context) error {
		listed, err := listIfOffered[privateNetwork](ctx, r.client, privateNetworks(region))
		r.locked(func() {
			for _, n := range listed {
				r.networks[n.ID] = n
			}
		})
		return err
	})
	r.start(VPC, func(ctx context.Context) error {
		listed, err := listIfOffered[idAndName](ctx, r.client, vpcs(region))
		r.locked(func() {
			for _, vpc := range listed {
				r.fleet.VPCs = append(r.fleet.VPCs, models.VPC(vpc))
			}
		})
		return err
	})
}
