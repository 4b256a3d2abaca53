package fakescw

// Demo is the sample account. Every address, private ones too, is in a range kept for
// documentation, so a playbook run on it by mistake reaches nothing.
func Demo() *Account {
	a := NewAccount(2026)
	a.AddProject(Project, "demo-shop")
	lab := a.AddProject("", "demo-lab")
	backend := a.AddNetwork(Network{Name: "backend", VPC: "shop"})
	admin := a.AddNetwork(Network{Name: "admin", VPC: "shop"})
	sandbox := a.AddNetwork(Network{Name: "sandbox", VPC: "lab", Region: "nl-ams", Project: lab})
	a.AddGateway(Gateway{Name: "demo-gateway", Address: "203.0.113.1", Network: backend})
	a.AddGateway(Gateway{Name: "demo-lab-gateway", Address: "203.0.113.2", Zone: "nl-ams-1", Network: sandbox, BastionOff: true})

	a.AddInstance(Machine{
		Name: "demo-web-1", Tags: []string{"env=prod", "web"}, Public: []string{"203.0.113.11"},
		NICs: []NIC{backend.On("2001:db8:b::11", "192.0.2.11"), admin.On("198.51.100.11")},
	})
	a.AddInstance(Machine{
		Name: "demo-web-2", Zone: "fr-par-2", Tags: []string{"env=prod", "web"}, Public: []string{"203.0.113.12"},
		NICs: []NIC{backend.On("2001:db8:b::12", "192.0.2.12")},
	})
	a.AddInstance(Machine{
		Name: "demo-db", Tags: []string{"env=prod", "db"}, NICs: []NIC{backend.On("192.0.2.21"), admin.On("198.51.100.21")},
	})
	a.AddInstance(Machine{Name: "demo-ipv6", Zone: "pl-waw-1", Tags: []string{"env=prod"}, Public: []string{"2001:db8:6::1"}})
	a.AddInstance(Machine{
		Name: "demo-lab", Zone: "nl-ams-1", Project: lab, Tags: []string{"env=dev"}, NICs: []NIC{sandbox.On("192.0.2.131")},
	})
	a.AddInstance(Machine{
		Name: "demo-stopped", Zone: "nl-ams-1", Project: lab, State: "stopped", Tags: []string{"env=dev"}, Public: []string{"203.0.113.41"},
	})
	a.AddInstance(Machine{Name: "demo-no-address", Project: lab, Tags: []string{"env=dev"}})
	a.AddInstance(Machine{
		Name: "demo-k8s-node", NICs: []NIC{backend.On("192.0.2.51")},
		Tags: []string{"kapsule=" + a.NewID(), "pool=" + a.NewID(), "pool-name=workers", "node=" + a.NewID()},
	})
	a.AddMetal(Machine{
		Name: "demo-metal", Tags: []string{"env=prod", "db"}, Public: []string{"2001:db8:e::1", "203.0.113.61"}, NICs: []NIC{backend.On("192.0.2.61")},
	})
	a.AddApple(Machine{Name: "demo-mac", Project: lab, Tags: []string{"ci"}, Public: []string{"203.0.113.71"}})
	a.AddDedibox(4242, "203.0.113.80", Machine{Name: "demo-dedibox", Tags: []string{"legacy"}, Public: []string{"203.0.113.81"}})

	paris := Location{Place: "fr-par-1"}
	owned := func(name string) Object {
		return Object{"name": name, "project_id": Project, "organization_id": Organization}
	}
	balancer := a.Add(LoadBalancers, paris, owned("demo-edge"))
	a.Add(Backends, Location{paris.Place, balancer}, Object{"name": "web"})
	a.Add(Frontends, Location{paris.Place, balancer}, Object{"name": "https"})
	for _, zone := range []string{"fr-par-1", "fr-par-2"} {
		a.Add(SecurityGroups, Location{Place: zone}, Object{"name": "web", "project": Project, "organization": Organization})
	}
	return a
}
