package providers

import (
	"cmp"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

var metalServers = product{
	name:        models.ElasticMetal,
	servers:     catalog.MetalServer,
	zones:       catalog.MetalServer.API.Places,
	attachments: catalog.MetalAttachment,
	decoder:     wireTypes[metalServer, fullMetalServer]{},
}

type metalServer struct {
	ID             string   `json:"id"`
	Name           string   `json:"name"`
	Status         string   `json:"status"`
	ProjectID      string   `json:"project_id"`
	OrganizationID string   `json:"organization_id"`
	Tags           []string `json:"tags"`
	OfferName      string   `json:"offer_name"`
	Install        struct {
		Hostname string `json:"hostname"`
		User     string `json:"user"`
		Status   string `json:"status"`
	} `json:"install"`
	IPs []struct {
		Address string `json:"address"`
	} `json:"ips"`
}

func (s metalServer) toMachine() listedServer {
	server := listedServer{Machine: &models.Machine{
		ID:             s.ID,
		Name:           s.Name,
		Hostname:       cmp.Or(s.Install.Hostname, s.Name),
		State:          s.Status,
		Tags:           s.Tags,
		ProjectID:      s.ProjectID,
		OrganizationID: s.OrganizationID,
		SSHUser:        s.Install.User,
		Details: []models.Detail{
			{Name: "install_status", Value: s.Install.Status},
			{Name: "offer_name", Value: s.OfferName},
		},
	}}

	for _, ip := range s.IPs {
		server.addPublic(ip.Address, models.PublicAddress{})
	}

	return server
}

type fullMetalServer struct {
	metalServer
	physicalExtras
}

func (s fullMetalServer) toMachine() listedServer { return s.addTo(s.metalServer.toMachine()) }
