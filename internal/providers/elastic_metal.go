package providers

import (
	"cmp"

	"scw-inventory/internal/models"
)

var (
	metalServers = zonal("list Elastic Metal servers", "/baremetal/v1", "servers", "servers")
	// Only v3 says which addresses an attachment has.
	metalAttachments = zonal("list Elastic Metal private networks", "/baremetal/v3", "server-private-networks", "server_private_networks")
)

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

func (s metalServer) draft() draft {
	d := draft{Machine: &models.Machine{
		ID: s.ID, Name: s.Name, Hostname: cmp.Or(s.Install.Hostname, s.Name), State: s.Status, Tags: s.Tags,
		ProjectID: s.ProjectID, OrganizationID: s.OrganizationID, SSHUser: s.Install.User,
		Details: []models.Detail{{Name: "install_status", Value: s.Install.Status}, {Name: "offer_name", Value: s.OfferName}},
	}}
	for _, ip := range s.IPs {
		d.addPublic(ip.Address, models.PublicAddress{})
	}
	return d
}
