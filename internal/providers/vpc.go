package providers

import (
	"context"
	"slices"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

type privateNetwork struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	VPCID     string `json:"vpc_id"`
	ProjectID string `json:"project_id"`
	Subnets   []struct {
		ID    string `json:"id"`
		Range string `json:"subnet"`
	} `json:"subnets"`
	HasDHCP        bool `json:"dhcp_enabled"`
	TakesVPCRoutes bool `json:"default_route_propagation_enabled"`
}

func (n privateNetwork) toModel() models.Network {
	model := models.Network{
		ID:             n.ID,
		Name:           n.Name,
		VPCID:          n.VPCID,
		ProjectID:      n.ProjectID,
		TakesVPCRoutes: n.TakesVPCRoutes && n.HasDHCP, // routes reach a machine by DHCP
	}

	for _, subnet := range n.Subnets {
		model.SubnetIDs = append(model.SubnetIDs, subnet.ID)
		model.Subnets = append(model.Subnets, parseRanges(subnet.Range)...)
	}

	return model
}

func (n privateNetwork) Key() string { return n.ID }

// idAndName is all that is read of some resources.
type idAndName struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

func (n idAndName) Key() string { return n.ID }

func readNetworks(ctx context.Context, s *session) (models.Fleet, error) {
	var given []string
	if s.plan.AllNetworks {
		given = s.plan.regionsInScope()
	}

	return gather(s.attachedRegions(given...), func(region string) (models.Fleet, error) {
		fleet, err := listNetworks(ctx, s, region)
		if err != nil || len(onUnlistedNetworks(s.machines(), region, fleet.Networks)) == 0 {
			return fleet, err
		}

		// The network may have been made while the fleet was read.
		again, err := listNetworks(ctx, s, region)
		fleet.Add(again)
		if err != nil {
			return fleet, err
		}

		problem := "these machines are on a Private Network that was not listed, so they lack its name and groups; " +
			"check that the key has " + catalog.PrivateNetwork.ReadPermission() + " in its project"
		for _, machine := range onUnlistedNetworks(s.machines(), region, fleet.Networks) {
			fleet.Gaps = append(fleet.Gaps, machineGap(models.SourceVPC, machine, problem))
		}

		return fleet, nil
	})
}

// listNetworks is never narrowed by project: a machine's network may belong to another.
func listNetworks(ctx context.Context, s *session, region string) (models.Fleet, error) {
	var networks []privateNetwork
	var vpcs []idAndName
	err := together(
		func() (err error) {
			networks, err = listIfOffered[privateNetwork](ctx, s, queryIn(catalog.PrivateNetwork, region))
			return err
		},
		func() (err error) {
			vpcs, err = listIfOffered[idAndName](ctx, s, queryIn(catalog.VPC, region))
			return err
		},
	)

	var fleet models.Fleet
	for _, network := range networks {
		fleet.Networks = append(fleet.Networks, network.toModel())
	}

	for _, vpc := range vpcs {
		fleet.VPCs = append(fleet.VPCs, models.VPC(vpc))
	}

	return fleet, err
}

func onUnlistedNetworks(machines []*models.Machine, region string, networks []models.Network) []*models.Machine {
	listed := map[string]bool{}
	for _, network := range networks {
		listed[network.ID] = true
	}

	isUnlisted := func(attachment models.Attachment) bool { return !listed[attachment.NetworkID] }

	var found []*models.Machine
	for _, machine := range machines {
		if machine.Region() == region && slices.ContainsFunc(machine.Attachments, isUnlisted) {
			found = append(found, machine)
		}
	}

	return found
}
