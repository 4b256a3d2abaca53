package providers

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/place"
)

var instances = product{
	name:    models.Instance,
	servers: catalog.InstanceServer,
	zones:   place.Zones, // a zone opens with Instances, before the SDK lists them there
	decoder: wireTypes[instanceServer, fullInstanceServer]{},
}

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
	SecurityGroup  idAndName     `json:"security_group"`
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
	State     string    `json:"state"`
	Created   time.Time `json:"creation_date"`
	LeaseIDs  []string  `json:"ipam_ip_ids"`
}

func (s instanceServer) toMachine() listedServer {
	server := listedServer{Machine: &models.Machine{
		ID:              s.ID,
		Name:            s.Name,
		Hostname:        s.Hostname,
		State:           s.State,
		Tags:            s.Tags,
		ProjectID:       s.Project,
		OrganizationID:  s.Organization,
		SSHUser:         imageUser(s.Image.Name),
		SecurityGroupID: s.SecurityGroup.ID,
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
		server.addPublic(ip.Address, models.PublicAddress{
			Pending: ip.State != "attached" && ip.State != "",
			Manual:  ip.ProvisioningMode == "manual",
			Dynamic: ip.Dynamic,
		})
	}

	server.Attachments = slices.Grow(server.Attachments, len(s.PrivateNICs))
	for _, nic := range s.PrivateNICs {
		server.Attachments = append(server.Attachments, models.Attachment{
			ID:        nic.ID,
			NetworkID: nic.NetworkID,
			MAC:       strings.ToLower(nic.MAC),
			Created:   nic.Created,
			Failed:    nic.State == "syncing_error",
			LeaseIDs:  nic.LeaseIDs,
		})
	}

	return server
}

// imageUser is who to log in as. The API has no such field, and Scaleway's other images all accept root.
func imageUser(image string) string {
	if strings.Contains(strings.ToLower(image), "windows") {
		return "Administrator"
	}

	return "root"
}

type fullInstanceServer struct {
	instanceServer
	Created      models.Timestamp `json:"creation_date"`
	Modified     models.Timestamp `json:"modification_date"`
	Protected    *bool            `json:"protected"`
	EndOfService *bool            `json:"end_of_service"`
	Maintenances []struct {
		Reason string           `json:"reason"`
		Start  models.Timestamp `json:"start_date"`
	} `json:"maintenances"`
	Volumes map[string]instanceVolume `json:"volumes"` // by slot
}

type instanceVolume struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Type string `json:"volume_type"`
	Size int64  `json:"size"`
	Boot bool   `json:"boot"`
}

func (v instanceVolume) Key() string { return v.ID }

func (s fullInstanceServer) toMachine() listedServer {
	server := s.instanceServer.toMachine()
	server.Extras = &models.Extras{
		Created:      s.Created,
		Modified:     s.Modified,
		Protected:    flagOf(s.Protected),
		EndOfService: flagOf(s.EndOfService),
		Disks:        disksOf(s.Volumes),
	}

	for _, maintenance := range s.Maintenances {
		server.Extras.Maintenances = append(server.Extras.Maintenances, models.Maintenance(maintenance))
	}

	return server
}

// disksOf puts the root first. That is the volume marked boot, and nearly always none is: then it is slot 0.
func disksOf(volumes map[string]instanceVolume) []models.Disk {
	byNumber := func(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }
	slots := slices.SortedFunc(maps.Keys(volumes), byNumber)

	root := "0"
	if index := slices.IndexFunc(slots, func(slot string) bool { return volumes[slot].Boot }); index >= 0 {
		root = slots[index]
	}

	disks := make([]models.Disk, 0, len(slots))
	for _, slot := range slots {
		volume := volumes[slot]
		disk := models.Disk{
			ID:      volume.ID,
			Name:    volume.Name,
			Type:    volume.Type,
			Size:    volume.Size,
			IsBlock: strings.HasPrefix(volume.Type, "sbs"),
			IsRoot:  slot == root,
		}

		if disk.IsRoot {
			disks = slices.Insert(disks, 0, disk)
		} else {
			disks = append(disks, disk)
		}
	}

	return disks
}
