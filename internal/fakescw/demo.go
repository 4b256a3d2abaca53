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
	a.AddGateway(
		Gateway{Name: "demo-lab-gateway", Address: "203.0.113.2", Zone: "nl-ams-1", Network: sandbox, BastionOff: true},
	)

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
	a.AddInstance(
		Machine{Name: "demo-ipv6", Zone: "pl-waw-1", Tags: []string{"env=prod"}, Public: []string{"2001:db8:6::1"}},
	)
	a.AddInstance(Machine{
		Name: "demo-lab", Zone: "nl-ams-1", Project: lab, Tags: []string{"env=dev"}, NICs: []NIC{sandbox.On("192.0.2.131")},
	})
	a.AddInstance(Machine{
		Name:    "demo-stopped",
		Zone:    "nl-ams-1",
		Project: lab,
		State:   "stopped",
		Tags:    []string{"env=dev"},
		Public:  []string{"203.0.113.41"},
	})
	a.AddInstance(Machine{Name: "demo-no-address", Project: lab, Tags: []string{"env=dev"}})
	a.AddInstance(Machine{
		Name: "demo-k8s-node", NICs: []NIC{backend.On("192.0.2.51")},
		Tags: []string{"kapsule=" + a.NewID(), "pool=" + a.NewID(), "pool-name=workers", "node=" + a.NewID()},
	})
	a.AddMetal(Machine{
		Name:   "demo-metal",
		Tags:   []string{"env=prod", "db"},
		Public: []string{"2001:db8:e::1", "203.0.113.61"},
		NICs:   []NIC{backend.On("192.0.2.61")},
	})
	a.AddApple(Machine{Name: "demo-mac", Project: lab, Tags: []string{"ci"}, Public: []string{"203.0.113.71"}})
	a.AddDedibox(
		4242,
		"203.0.113.80",
		Machine{Name: "demo-dedibox", Tags: []string{"legacy"}, Public: []string{"203.0.113.81"}},
	)

	paris := Location{Place: "fr-par-1"}
	owned := func(name string) Object {
		return Object{"name": name, "project_id": Project, "organization_id": Organization}
	}
	balancer := a.Add(LoadBalancers, paris, owned("demo-edge"))
	a.AddBackend(balancer, Backend{Name: "web", Pool: []string{"192.0.2.11", "192.0.2.12"}})
	a.Add(Frontends, Location{paris.Place, balancer}, Object{"name": "https"})
	for _, zone := range []string{"fr-par-1", "fr-par-2"} {
		a.Add(
			SecurityGroups,
			Location{Place: zone},
			Object{"name": "web", "project": Project, "organization": Organization},
		)
	}

	a.AddBalancerLink(balancer, backend.On("192.0.2.2"))
	addDemoSurroundings(a, backend, lab)
	publishDemoHostKeys(a)
	addDemoEvents(a)
	return a
}

// addDemoSurroundings gives the facts something to show, and the audit a few things to find.
func addDemoSurroundings(a *Account, backend Network, lab string) {
	https := []Rule{{From: 443}, {From: 443, Range: "::/0"}}
	ssh := Rule{From: 22, Range: "198.51.100.0/24"}

	// demo-ipv6 is in the last of these, which lets no SSH in.
	for _, group := range []struct {
		zone  string
		rules []Rule
	}{
		{"fr-par-1", append([]Rule{ssh}, https...)},
		{"fr-par-2", append([]Rule{ssh}, https...)},
		{"pl-waw-1", https},
	} {
		strict := DefaultSecurityGroup(group.zone, Project)
		strict.Inbound = "drop"
		strict.Rules = group.rules
		a.AddSecurityGroup(strict)
	}

	a.AddDatabase(Database{
		Name: "shop", NICs: []NIC{backend.On("192.0.2.30")}, Public: "203.0.113.30", Allowed: []string{"0.0.0.0/0"},
	})
	a.AddVolume(Volume{Name: "demo-old-data", Zone: "nl-ams-1", Project: lab})
	a.Add(InstanceIPs, Location{Place: "fr-par-1"}, Object{
		"address": "203.0.113.99", "server": nil, "state": "detached", "project": Project, "organization": Organization,
	})
	a.AddDefaults()
}
