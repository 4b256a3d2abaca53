package providers

import (
	"context"
	"net/http"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

var dediboxServers = zonal("list Dedibox servers", "/dedibox/v1", "servers", "servers")

type dediboxServer struct {
	ID             uint64 `json:"id"`
	Hostname       string `json:"hostname"`
	Status         string `json:"status"`
	ProjectID      string `json:"project_id"`
	OrganizationID string `json:"organization_id"`
	OfferName      string `json:"offer_name"`
	Interfaces     []struct {
		Type string `json:"type"`
		IPs  []struct {
			Address  string `json:"address"`
			Semantic string `json:"semantic"`
		} `json:"ips"`
	} `json:"interfaces"`
}

// dediboxDetail is what only the read of one server has.
type dediboxDetail struct {
	ID   uint64   `json:"id"`
	Tags []string `json:"tags"`
}

func (s dediboxServer) id() string {
	if s.ID == 0 {
		return ""
	}
	return strconv.FormatUint(s.ID, 10)
}

func (s dediboxServer) draft() draft {
	d := draft{Machine: &models.Machine{
		ID: s.id(), Name: s.Hostname, Hostname: s.Hostname, State: s.Status, ProjectID: s.ProjectID, OrganizationID: s.OrganizationID,
		Details: []models.Detail{{Name: "offer_name", Value: s.OfferName}},
	}}
	for _, card := range s.Interfaces {
		for _, ip := range card.IPs {
			// An IPMI address is the management card's, whatever else is said of it.
			if card.Type != "ipmi" && ip.Semantic == "public" {
				d.addPublic(ip.Address, models.PublicAddress{})
			}
		}
	}
	return d
}

// readDediboxes reads each server again for its tags, which the listing leaves out.
func readDediboxes(ctx context.Context, r *reader, servers scwapi.Listing) ([]*models.Machine, error) {
	machines, err := readServers[dediboxServer](ctx, r, servers)
	if err != nil {
		return nil, err
	}
	group, ctx := errgroup.WithContext(ctx)
	for i, machine := range machines {
		group.Go(func() error {
			var detail dediboxDetail
			request := scwapi.Request{Operation: "read the tags of Dedibox " + machine.ID, Place: servers.Place, Path: servers.Path + "/" + machine.ID}
			err := r.client.Do(ctx, request, &detail)
			switch {
			case scwapi.StatusOf(err) == http.StatusNotFound:
				r.gap("Dedibox servers were listed and then not found, and are left out", machine.String())
				machines[i] = nil
				return nil
			case err == nil && detail.ID == 0:
				return &scwapi.Error{Operation: request.Operation, Place: request.Place, Problem: "the reply is not a server"}
			}
			machine.Tags = sortedSet(detail.Tags)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	return slices.DeleteFunc(machines, func(m *models.Machine) bool { return m == nil }), nil
}
