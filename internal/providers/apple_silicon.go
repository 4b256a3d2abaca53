package providers

import (
	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

var appleServers = product{
	name:        models.AppleSilicon,
	servers:     catalog.AppleServer,
	zones:       catalog.AppleServer.API.Places,
	attachments: catalog.AppleAttachment,
	decoder:     wireTypes[appleServer, fullAppleServer]{},
}

type appleServer struct {
	ID             string   `json:"id"`
	Name           string   `json:"name"`
	Status         string   `json:"status"`
	ProjectID      string   `json:"project_id"`
	OrganizationID string   `json:"organization_id"`
	Tags           []string `json:"tags"`
	Type           string   `json:"type"`
	IP             string   `json:"ip"`
	SSHUsername    string   `json:"ssh_username"`
	OS             nameOnly `json:"os"`
}

func (s appleServer) toMachine() listedServer {
	server := listedServer{Machine: &models.Machine{
		ID:             s.ID,
		Name:           s.Name,
		Hostname:       s.Name,
		State:          s.Status,
		Tags:           s.Tags,
		ProjectID:      s.ProjectID,
		OrganizationID: s.OrganizationID,
		SSHUser:        s.SSHUsername,
		Details: []models.Detail{
			{Name: "os", Value: s.OS.Name},
			{Name: "ssh_username", Value: s.SSHUsername},
			{Name: "type", Value: s.Type},
		},
	}}
	server.addPublic(s.IP, models.PublicAddress{})

	return server
}

type fullAppleServer struct {
	appleServer
	physicalExtras
}

func (s fullAppleServer) toMachine() listedServer { return s.addTo(s.appleServer.toMachine()) }
