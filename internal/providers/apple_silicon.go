package providers

import "scw-inventory/internal/models"

var (
	appleServers     = zonal("list Apple silicon servers", "/apple-silicon/v1alpha1", "servers", "servers")
	appleAttachments = zonal("list Apple silicon private networks", "/apple-silicon/v1alpha1", "server-private-networks", "server_private_networks")
)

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

func (s appleServer) draft() draft {
	d := draft{Machine: &models.Machine{
		ID: s.ID, Name: s.Name, Hostname: s.Name, State: s.Status, Tags: s.Tags,
		ProjectID: s.ProjectID, OrganizationID: s.OrganizationID, SSHUser: s.SSHUsername,
		Details: []models.Detail{{Name: "os", Value: s.OS.Name}, {Name: "ssh_username", Value: s.SSHUsername}, {Name: "type", Value: s.Type}},
	}}
	d.addPublic(s.IP, models.PublicAddress{})
	return d
}
