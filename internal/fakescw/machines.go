package fakescw

import (
	"cmp"
	"maps"
	"strings"
)

// Machine is a server of any product. Empty fields get a default.
type Machine struct {
	Name, Zone, State, Project string
	Tags, Public               []string
	NICs                       []NIC         // oldest first
	Group                      SecurityGroup // of an Instance
	With                       Object        // fields to add or replace
}

func (m Machine) tags() []string { return append([]string{}, m.Tags...) }

// AddInstance adds an Instance and returns its id.
func (a *Account) AddInstance(m Machine) string {
	id := a.NewID()
	zone := cmp.Or(m.Zone, "fr-par-1")
	state := cmp.Or(m.State, "running")
	project := cmp.Or(m.Project, Project)
	group := m.Group
	if group.ID == "" {
		group = DefaultSecurityGroup(zone, project)
	}

	server := Object{
		"id":                  id,
		"name":                m.Name,
		"hostname":            strings.NewReplacer(" ", "-", "_", "-").Replace(strings.ToLower(m.Name)),
		"zone":                zone,
		"state":               state,
		"state_detail":        "",
		"tags":                m.tags(),
		"project":             project,
		"organization":        Organization,
		"commercial_type":     "PRO2-S",
		"arch":                "x86_64",
		"dns":                 id + ".pub.instances.example",
		"boot_type":           "local",
		"creation_date":       a.now(),
		"modification_date":   a.now(),
		"protected":           false,
		"dynamic_ip_required": false,
		"private_ip":          nil,
		"ipv6":                nil,
		"public_ip":           nil,
		"location":            nil,
		"placement_group":     nil,
		"routed_ip_enabled":   true,
		"security_group": Object{
			"id":   group.ID,
			"name": group.Name,
		},
		"maintenances":    []string{},
		"allowed_actions": allowedActions(state),
		"volumes": Object{
			"0": Object{"id": a.NewID(), "volume_type": "sbs_volume", "state": "available", "boot": false, "zone": zone},
		},
		"image": Object{
			"id":     Organization,
			"name":   "Debian Trixie",
			"arch":   "x86_64",
			"public": true,
			"state":  "available",
			"zone":   zone,
			"root_volume": Object{
				"id":          Organization,
				"name":        "",
				"size":        0,
				"volume_type": "sbs_snapshot",
			},
			"tags": []string{},
		},
	}
	if state != "stopped" {
		server["location"] = Object{
			"zone_id":       zone,
			"cluster_id":    "1",
			"hypervisor_id": "2",
			"node_id":       "3",
			"platform_id":   "4",
		}
	}

	ips := []Object{}
	for _, address := range m.Public {
		ips = append(ips, Object{
			"id":      a.NewID(),
			"address": address,
			"family":  byFamily(address, "inet", "inet6"),
			"netmask": byFamily(address, "32", "64"),
			"provisioning_mode": byFamily(
				address,
				"dhcp",
				"slaac",
			),
			"state":   "attached",
			"dynamic": false,
			"tags":    []string{},
		})
		server["public_ip"] = ips[0]
	}

	nics := []Object{}
	for _, wanted := range m.NICs {
		nic, mac := a.attach(wanted, "instance_private_nic", id, project)
		maps.Copy(
			nic,
			Object{"mac_address": mac, "state": "available", "creation_date": a.now(), "zone": zone, "tags": []string{}},
		)
		a.Add(PrivateInterfaces, Location{Place: zone}, Object{"id": nic["id"], "security_group_id": wanted.Group.ID})
		nics = append([]Object{nic}, nics...) // newest first, so that nothing can lean on their order
	}

	server["public_ips"] = ips
	server["private_nics"] = nics
	maps.Copy(server, m.With)
	return a.Add(Instances, Location{Place: zone}, server)
}

// AddMetal adds an Elastic Metal server and returns its id.
func (a *Account) AddMetal(m Machine) string {
	ips := []Object{}
	for _, address := range m.Public {
		ips = append(ips, Object{"id": a.NewID(), "address": address, "version": byFamily(address, "IPv4", "IPv6")})
	}
	m.Zone = cmp.Or(m.Zone, "fr-par-2")
	id := a.addPhysical(MetalServers, m, Object{
		"name": m.Name, "ips": ips, "offer_name": "EM-B112X-SSD", "rescue_server": nil, "user_data": nil,
		"install": Object{"user": "ubuntu", "hostname": "", "status": "completed"},
	})
	a.addAttachments(MetalAttachments, "baremetal_private_nic", id, m)
	return id
}

// AddApple adds an Apple silicon server, which has one public address, and returns its id.
func (a *Account) AddApple(m Machine) string {
	m.Zone = cmp.Or(m.Zone, "fr-par-1")
	id := a.addPhysical(AppleServers, m, Object{
		"name": m.Name, "ip": m.Public[0], "type": "M4-S", "ssh_username": "m1", "os": Object{"name": "macos-tahoe"},
		"sudo_password": "fake-password", "vnc_url": "vnc://m1:fake-password@" + m.Public[0],
	})
	a.addAttachments(AppleAttachments, "apple_silicon_private_nic", id, m)
	return id
}

// AddDedibox adds a Dedibox, with a management card at ipmi, and returns its id.
func (a *Account) AddDedibox(number int, ipmi string, m Machine) string {
	card := func(kind, semantic string, addresses ...string) Object {
		ips := []Object{}
		for _, address := range addresses {
			ips = append(ips, Object{"address": address, "semantic": semantic, "version": byFamily(address, "ipv4", "ipv6")})
		}
		return Object{"type": kind, "ips": ips}
	}
	m.Zone = cmp.Or(m.Zone, "fr-par-2")
	return a.addPhysical(DediboxServers, m, Object{
		"id": number, "hostname": m.Name, "offer_name": "Start-9-M",
		"interfaces": []Object{card("ipmi", "ipmi", ipmi), card("normal", "public", m.Public...)},
	})
}

func (a *Account) addPhysical(kind Kind, m Machine, server Object) string {
	maps.Copy(server, Object{
		"zone": m.Zone, "status": cmp.Or(m.State, "ready"), "tags": m.tags(), "created_at": a.now(),
		"project_id": cmp.Or(m.Project, Project), "organization_id": Organization,
	})
	maps.Copy(server, m.With)
	return a.Add(kind, Location{Place: m.Zone}, server)
}

func (a *Account) addAttachments(kind Kind, resourceType, serverID string, m Machine) {
	project := cmp.Or(m.Project, Project)
	for _, nic := range m.NICs {
		attachment, _ := a.attach(nic, resourceType, serverID, project)
		maps.Copy(attachment, Object{"project_id": project, "status": "attached", "created_at": a.now()})
		a.Add(kind, Location{Place: m.Zone}, attachment)
	}
}
