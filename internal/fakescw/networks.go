package fakescw

import (
	"cmp"
	"fmt"
	"strings"
)

// Network is a Private Network. Empty fields get a default.
type Network struct {
	ID, Name, Region, VPC, Project string
}

// NIC attaches a machine to a network.
type NIC struct {
	Network   Network
	Addresses []string
	Group     SecurityGroup // of an Instance's interface; most have none
}

// On is an attachment to the network with these addresses.
func (n Network) On(addresses ...string) NIC { return NIC{Network: n, Addresses: addresses} }

// In is the attachment with a security group.
func (n NIC) In(group SecurityGroup) NIC {
	n.Group = group
	return n
}

// Gateway is a Public Gateway. Empty fields get a default.
type Gateway struct {
	Name, Zone, Status, Address string
	Port                        int
	BastionOff                  bool
	Network                     Network
}

// AddProject adds a project and returns its id, which is a new one if id is empty.
func (a *Account) AddProject(id, name string) string {
	return a.Add(Projects, Location{}, Object{"id": cmp.Or(id, a.NewID()), "name": name, "organization_id": Organization})
}

// AddNetwork adds a network, and its VPC if that is new. It returns the network filled in.
func (a *Account) AddNetwork(n Network) Network {
	n.Region = cmp.Or(n.Region, "fr-par")
	n.VPC = cmp.Or(n.VPC, "default")
	n.Project = cmp.Or(n.Project, Project)

	named := func(name string) Object {
		return Object{
			"name":            name,
			"region":          n.Region,
			"project_id":      n.Project,
			"organization_id": Organization,
			"tags":            []string{},
			"created_at":      a.now(),
		}
	}
	vpc := [3]string{n.Region, n.Project, n.VPC}
	if a.vpcs[vpc] == "" {
		a.vpcs[vpc] = a.Add(VPCs, Location{Place: n.Region}, named(n.VPC))
	}
	network := named(n.Name)
	network["vpc_id"] = a.vpcs[vpc]
	n.ID = a.Add(Networks, Location{Place: n.Region}, network)
	return n
}

// AddGateway adds a gateway and returns its id.
func (a *Account) AddGateway(g Gateway) string {
	zone := cmp.Or(g.Zone, "fr-par-2")
	return a.Add(Gateways, Location{Place: zone}, Object{
		"name": cmp.Or(g.Name, "gateway"), "zone": zone, "status": cmp.Or(g.Status, "running"), "created_at": a.now(),
		"project_id": g.Network.Project, "organization_id": Organization, "ipv4": Object{"address": g.Address},
		"bastion_enabled": !g.BastionOff, "bastion_port": cmp.Or(g.Port, 61000),
		"bastion_allowed_ips": []string{"0.0.0.0/0"},
		"gateway_networks":    []Object{{"id": a.NewID(), "private_network_id": g.Network.ID, "status": "ready"}},
	})
}

// attach books a NIC's addresses in IPAM and returns the fields that all attachments share, and its MAC address.
func (a *Account) attach(nic NIC, resourceType, serverID, project string) (attachment Object, mac string) {
	id := a.NewID()
	mac = fmt.Sprintf("02:00:00:%s:%s:%s", id[0:2], id[2:4], id[4:6])

	// IPAM knows a machine by its attachment, and a service by the service's own id.
	resource := Object{"id": id, "type": resourceType, "mac_address": strings.ToUpper(mac), "name": "machine"}
	if !strings.HasSuffix(resourceType, "_nic") {
		resource["id"] = serverID
		resource["name"] = nil
	}

	leases := []string{}
	for _, address := range nic.Addresses {
		leases = append(leases, a.Add(Leases, Location{Place: nic.Network.Region}, Object{
			"address": address + byFamily(address, "/22", "/64"), "is_ipv6": byFamily(address, false, true),
			"region": nic.Network.Region, "zone": nil, "project_id": project, "tags": []string{}, "reverses": []string{},
			"source": Object{"subnet_id": nic.Network.ID}, "created_at": a.now(), "resource": resource,
		}))
	}
	return Object{"id": id, "server_id": serverID, "private_network_id": nic.Network.ID, "ipam_ip_ids": leases}, mac
}

func byFamily[T any](address string, v4, v6 T) T {
	if strings.Contains(address, ":") {
		return v6
	}
	return v4
}

// AddFlexibleIP adds a flexible IP, bare for IPv4 and a /64 for IPv6. With no serverID it is attached to nothing.
func (a *Account) AddFlexibleIP(zone, serverID, address string) string {
	ip := Object{
		"ip_address": address, "zone": zone, "server_id": nil, "status": "ready", "tags": []string{},
		"project_id": Project, "organization_id": Organization,
	}
	if serverID != "" {
		ip["server_id"] = serverID
		ip["status"] = "attached"
	}
	return a.Add(FlexibleIPs, Location{Place: zone}, ip)
}
