package providers

import (
	"time"

	"scw-inventory/internal/models"
)

var instanceServers = zonal("list Instances", "/instance/v1", "servers", "servers")

type instanceServer struct {
	ID             string        `json:"id"`
	Name           string        `json:"name"`
	Hostname       string        `json:"hostname"`
	State          string        `json:"state"`
	Project        string        `json:"project"`
	Organization   string        `json:"organization"`
	Tags           []string      `json:"tags"`
	CommercialType string        `json:"commercial_type"`
	Arch           string        `json:"arch"`
	DNS            string        `json:"dns"`
	Image          nameOnly      `json:"image"`
	SecurityGroup  nameOnly      `json:"security_group"`
	PlacementGroup nameOnly      `json:"placement_group"`
	PublicIP       *instanceIP   `json:"public_ip"`
	PublicIPs      []instanceIP  `json:"public_ips"`
	PrivateNICs    []instanceNIC `json:"private_nics"`
}

type nameOnly struct {
	Name string `json:"name"`
}

type instanceIP struct {
	Address          string `json:"address"`
	State            string `json:"state"`
	ProvisioningMode string `json:"provisioning_mode"`
	Dynamic          bool   `json:"dynamic"`
}

type instanceNIC struct {
	ID        string    `json:"id"`
	NetworkID string    `json:"private_network_id"`
	MAC       string    `json:"mac_address"`
	Created   time.Time `json:"creation_date"`
	LeaseIDs  []string  `json:"ipam_ip_ids"`
}

func (s instanceServer) draft() draft {
	d := draft{Machine: &models.Machine{
		ID: s.ID, Name: s.Name, Hostname: s.Hostname, State: s.State, Tags: s.Tags,
		ProjectID: s.Project, OrganizationID: s.Organization,
		SSHUser: "root", // the API has no such field, and Scaleway's images all accept root
		Details: []models.Detail{
			{Name: "arch", Value: s.Arch},
			{Name: "commercial_type", Value: s.CommercialType},
			{Name: "image", Value: s.Image.Name},
			{Name: "placement_group", Value: s.PlacementGroup.Name},
			{Name: "public_dns", Value: s.DNS},
			{Name: "security_group", Value: s.SecurityGroup.Name},
		},
	}}
	if len(s.PublicIPs) == 0 && s.PublicIP != nil {
		s.PublicIPs = []instanceIP{*s.PublicIP}
	}
	for _, ip := range s.PublicIPs {
		d.addPublic(ip.Address, models.PublicAddress{
			Pending: ip.State != "attached" && ip.State != "", Manual: ip.ProvisioningMode == "manual", Dynamic: ip.Dynamic,
		})
	}
	for _, nic := range s.PrivateNICs {
		d.Attachments = append(d.Attachments, models.Attachment(nic))
	}
	return d
}
