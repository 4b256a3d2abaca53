package providers

import (
	"context"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"sync"

	"github.com/scaleway/scaleway-sdk-go/validation"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
)

var dediboxServers = product{
	name:    models.Dedibox,
	servers: catalog.DediboxServer,
	zones:   catalog.DediboxServer.API.Places,
	decoder: wireTypes[dediboxServer, fullDediboxServer]{},
	read:    readDediboxes,
}

type dediboxServer struct {
	ID             uint64   `json:"id"`
	Hostname       string   `json:"hostname"`
	Status         string   `json:"status"`
	ProjectID      string   `json:"project_id"`
	OrganizationID string   `json:"organization_id"`
	OfferName      string   `json:"offer_name"`
	Tags           []string `json:"tags"` // not in a listing
	Interfaces     []struct {
		Type string `json:"type"`
		IPs  []struct {
			Address  string `json:"address"`
			Semantic string `json:"semantic"`
		} `json:"ips"`
	} `json:"interfaces"`
}

func (s dediboxServer) toMachine() listedServer {
	server := listedServer{Machine: &models.Machine{
		Name:           s.Hostname,
		Hostname:       s.Hostname,
		State:          s.Status,
		Tags:           s.Tags,
		ProjectID:      s.ProjectID,
		OrganizationID: s.OrganizationID,
		Details:        []models.Detail{{Name: "offer_name", Value: s.OfferName}},
	}}
	if s.ID != 0 {
		server.ID = strconv.FormatUint(s.ID, 10)
	}

	for _, card := range s.Interfaces {
		for _, ip := range card.IPs {
			// An IPMI address is the management card's, whatever else is said of it.
			if card.Type != "ipmi" && ip.Semantic == "public" {
				server.addPublic(ip.Address, models.PublicAddress{})
			}
		}
	}

	return server
}

type fullDediboxServer struct {
	dediboxServer
	physicalExtras
}

func (s fullDediboxServer) toMachine() listedServer { return s.addTo(s.dediboxServer.toMachine()) }

// readDediboxes asks project by project when it must: the API may refuse a listing that names none.
func readDediboxes(ctx context.Context, s *session, p product) (models.Fleet, error) {
	fallback := sync.OnceValues(func() ([]string, []models.Gap) { return dediboxProjects(ctx, s) })

	return gather(slices.Values(s.plan.zonesAmong(p.zones)), func(zone string) (models.Fleet, error) {
		all := queryIn(p.servers, zone)
		inProject := func(id string) (models.Fleet, error) { return listDediboxes(ctx, s, p, all.inProject(id)) }
		if s.ownsItsProjects() {
			return gather(maps.Keys(s.projects), inProject)
		}

		fleet, err := listDediboxes(ctx, s, p, all)
		status := scwapi.StatusOf(err)
		if status != http.StatusBadRequest && status != http.StatusForbidden {
			return fleet, err
		}

		projects, gaps := fallback()
		if len(projects) == 0 {
			return fleet, withAdvice(
				err,
				"Dedibox may need a project: set projects, organization_id or SCW_DEFAULT_PROJECT_ID",
			)
		}

		fleet, err = gather(slices.Values(projects), inProject)
		fleet.Gaps = append(fleet.Gaps, gaps...)

		return fleet, err
	})
}

// dediboxProjects returns the projects in scope, else the organization's, else the default one.
func dediboxProjects(ctx context.Context, s *session) ([]string, []models.Gap) {
	if s.projects != nil {
		return slices.Sorted(maps.Keys(s.projects)), nil
	}

	if listed, err := listOwnProjects(ctx, s); err == nil && len(listed) > 0 {
		var ids []string
		for _, project := range listed {
			ids = append(ids, project.ID)
		}

		return ids, nil
	}

	if !validation.IsUUID(s.account.ProjectID) {
		return nil, nil
	}

	return []string{s.account.ProjectID}, []models.Gap{{
		Source: models.Source(models.Dedibox),
		Problem: "other projects may hold more Dedibox servers; set projects, or organization_id with " +
			catalog.Project.ReadPermission() + ". Dedibox needs a project, and was asked for the default one only",
		Subject: s.account.ProjectID,
	}}
}

// listDediboxes reads each server again for its tags, which the listing leaves out.
func listDediboxes(ctx context.Context, s *session, p product, q query) (models.Fleet, error) {
	listed, err := listMachines(ctx, s, p, q)
	if err != nil {
		return models.Fleet{}, err
	}

	fleet, err := gather(slices.Values(listed.Machines), func(machine *models.Machine) (models.Fleet, error) {
		server, err := p.decoder.get(ctx, s, p.servers, machine.Zone, machine.ID)
		switch {
		case isNotFound(err):
			return goneDedibox(ctx, s, p, q, machine)
		case err != nil:
			return models.Fleet{}, err
		}

		machine.Tags = sortedSet(server.Tags)

		return models.Fleet{Machines: []*models.Machine{machine}}, nil
	})

	listed.Machines = nil
	fleet.Add(listed)

	return fleet, err
}

// goneDedibox leaves out a server that was listed and then not found: in silence, if it is no longer listed.
func goneDedibox(ctx context.Context, s *session, p product, q query, machine *models.Machine) (models.Fleet, error) {
	if ids, err := listIDs(ctx, s, p, q); err == nil && !ids[machine.ID] {
		return models.Fleet{}, nil
	}

	return models.Fleet{Gaps: []models.Gap{{
		Source:  models.Source(models.Dedibox),
		Problem: "Dedibox servers were listed and then not found, and are left out",
		Subject: machine.String(),
	}}}, nil
}
