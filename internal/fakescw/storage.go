package fakescw

import "cmp"

// Database is a PostgreSQL Database Instance.
type Database struct {
	Name    string
	Region  string // fr-par unless it says
	NICs    []NIC  // its private endpoints
	Public  string // the address of its public endpoint, if it has one
	Allowed []string
}

// AddDatabase adds a database, and returns its id.
func (a *Account) AddDatabase(d Database) string {
	const port = 5432
	endpoints := []Object{}
	if d.Public != "" {
		endpoints = append(endpoints, Object{"ip": d.Public, "port": port, "load_balancer": Object{}})
	}
	for _, nic := range d.NICs {
		endpoints = append(endpoints, Object{
			"ip": nic.Addresses[0], "port": port,
			"private_network": Object{"private_network_id": nic.Network.ID, "service_ip": nic.Addresses[0] + "/22"},
		})
	}

	region := cmp.Or(d.Region, "fr-par")
	id := a.Add(RDBInstances, Location{Place: region}, Object{
		"name": d.Name, "region": region, "status": "ready", "engine": "PostgreSQL-17", "endpoints": endpoints,
		"project_id": Project, "organization_id": Organization,
	})
	for _, allowed := range d.Allowed {
		a.Add(RDBACLs, Location{region, id}, Object{"ip": allowed, "action": "allow", "direction": "inbound"})
	}
	return id
}

// Volume is a Block Storage volume. Empty fields get a default.
type Volume struct {
	ID, Name, Zone, Project string
	Server                  string // the id of the Instance that it is attached to, if any
}

// AddVolume adds a volume of 10 GB, and returns its id.
func (a *Account) AddVolume(v Volume) string {
	zone := cmp.Or(v.Zone, "fr-par-1")
	volume := Object{
		"id": cmp.Or(v.ID, a.NewID()), "name": v.Name, "zone": zone, "type": "sbs_5k", "size": 10_000_000_000,
		"status": "available", "references": []Object{}, "specs": Object{"perf_iops": 5000}, "tags": []string{},
		"project_id": cmp.Or(v.Project, Project), "created_at": a.now(), "last_detached_at": nil,
	}
	if v.Server != "" {
		volume["status"] = "in_use"
		volume["references"] = []Object{{"product_resource_type": "instance_server", "product_resource_id": v.Server}}
	}
	return a.Add(BlockVolumes, Location{Place: zone}, volume)
}

// AddDefaults adds what each Instance speaks of and the account lacks: its security group, its type, and
// its root volume. Call it once, after the last Instance.
func (a *Account) AddDefaults() {
	typed := map[string]bool{}
	for _, record := range a.all(Instances) {
		server, zone := record.decode(), record.Place

		group := DefaultSecurityGroup(zone, record.project)
		if server.Object("security_group").Text("id") == group.ID && a.find(SecurityGroups, group.ID) == nil {
			a.AddSecurityGroup(group)
		}

		if !typed[zone] {
			typed[zone] = true
			a.Add(ServerTypes, Location{Place: zone}, Object{
				"id": "PRO2-S", "ncpus": 8, "ram": 32 << 30, "gpu": 0, "hourly_price": 0.219, "alt_names": []string{},
			})
		}

		root := server.Object("volumes").Object("0").Text("id")
		a.AddVolume(Volume{ID: root, Name: record.name + "-root", Zone: zone, Project: record.project, Server: record.id})
	}
}
