package cli

import (
	"path/filepath"
	"testing"

	"scw-inventory/internal/fakescw"
)

// newTwinWorld has the hosts prod and staging, with one private address in two VPCs.
func newTwinWorld(t *testing.T) (w *world, prod, staging fakescw.Network) {
	w = newWorld(t, nil)
	prod = w.AddNetwork(fakescw.Network{Name: "backend", VPC: "prod"})
	staging = w.AddNetwork(fakescw.Network{Name: "backend", VPC: "staging"})

	w.AddInstance(machine{Name: "prod", Public: words("192.0.2.1"), NICs: nics(prod.On("10.0.0.5"))})
	w.AddInstance(machine{Name: "staging", Public: words("192.0.2.2"), NICs: nics(staging.On("10.0.0.5"))})
	w.AddDefaults()
	return w, prod, staging
}

const byPublicAddress = "address_priority: public_ipv4\n"

// computed is an expression's value on each host.
func (w *world) computed(config, expression string) string {
	w.t.Helper()
	return w.list(byPublicAddress + config + "\ncompose:\n  x: " + expression).each("x")
}

func TestAPrivateAddressIsOnlyInThePoolsOfItsVPC(t *testing.T) {
	w, _, _ := newTwinWorld(t)
	front := w.AddNetwork(fakescw.Network{Name: "front", VPC: "prod"})
	edge := w.AddBalancer(fakescw.Balancer{Name: "edge", Zone: "fr-par-2", NICs: nics(front.On("10.0.1.2"))})
	w.AddBackend(edge, fakescw.Backend{Name: "web", Port: 8080, Pool: words("10.0.0.5", "10.0.0.99")})
	far := w.AddBalancer(fakescw.Balancer{Name: "abroad", Zone: "nl-ams-1"})
	w.AddBackend(far, fakescw.Backend{Name: "tls", Pool: words("192.0.2.1", "10.0.0.5")})

	equal(
		t,
		w.computed("zones: par1", "scaleway_load_balancers | map(attribute='port') | list"),
		"prod=[80, 8080] staging=[]",
	)

	inventory := w.list(byPublicAddress + "group_by: load_balancer")
	equal(t, inventory.members("scw_lb_edge_web")+" "+inventory.members("scw_lb_abroad"), "prod prod")
}

func TestAHostSeesOnlyTheServicesOnItsOwnNetworks(t *testing.T) {
	w, prod, staging := newTwinWorld(t)
	w.AddDatabase(fakescw.Database{Name: "shop", NICs: nics(prod.On("10.0.0.20")), Public: "192.0.2.50"})
	w.AddDatabase(fakescw.Database{Name: "shop", NICs: nics(staging.On("10.0.0.21"))})
	w.AddBalancer(fakescw.Balancer{Name: "internal", NICs: nics(prod.On("10.0.0.2"))})

	w.add(fakescw.RedisClusters, "fr-par-2", "", object{"name": "cache", "endpoints": []object{
		{"port": 6379, "ips": words("10.0.0.32", "10.0.0.31"), "private_network": object{"id": prod.ID}},
	}})
	mongo := w.add(fakescw.MongoDBInstances, "fr-par", "", object{"name": "events", "endpoints": []object{
		{"port": 27017, "dns_record": "events.internal", "private_network": object{"private_network_id": prod.ID}},
	}})
	w.add(fakescw.Leases, "fr-par", "", object{"address": "10.0.0.40/22", "resource": object{"id": mongo}})

	for expression, want := range map[string]string{
		"scaleway_services.rdb.shop.host":            "prod=10.0.0.20 staging=10.0.0.21",
		"scaleway_services.lb.internal.host":         "prod=10.0.0.2 staging=",
		"scaleway_services.lb.internal.port":         "prod=null staging=",
		"scaleway_services.redis.cache.addresses":    `prod=["10.0.0.31", "10.0.0.32"] staging=`,
		"scaleway_services.mongodb.events.host":      "prod=events.internal staging=",
		"scaleway_services.mongodb.events.addresses": `prod=["10.0.0.40"] staging=`,
	} {
		equal(t, w.computed("", expression), want)
	}
	equal(t, w.computed("facts: services.rdb", "scaleway_services | list"), `prod=["rdb"] staging=["rdb"]`)

	w.AddDatabase(fakescw.Database{Name: "shop", NICs: nics(prod.On("10.0.0.22"))})
	w.AddDatabase(fakescw.Database{Name: "{{ x }}", NICs: nics(prod.On("10.0.0.23"))})
	inventory, warning := w.warns(byPublicAddress + "facts: services.rdb")
	equal(t, string(inventory.hosts["prod"]["scaleway_services"]), `{"rdb": {}}`)
	says(t, warning, "2 have that name", "Ansible would act")
}

func TestAForwardedPortLeadsOnlyIntoItsGatewaysNetwork(t *testing.T) {
	w, prod, _ := newTwinWorld(t)
	w.AddForward(w.AddGateway(fakescw.Gateway{Address: "192.0.2.9", Network: prod}), 2023, "10.0.0.5", 22)

	equal(t, w.computed("", "scaleway_firewall.forwarded_ports"),
		`prod=[{"address": "192.0.2.9", "port": 2023, "private_port": 22, "protocol": "tcp"}] staging=[]`)
}

func TestVolumesTypesAndLifecycle(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "a", With: object{"volumes": object{
		"0":  object{"id": "root", "volume_type": "sbs_volume"},
		"10": object{"id": "last", "name": "last", "volume_type": "l_ssd", "size": 1},
		"2":  object{"id": "second", "name": "second", "volume_type": "l_ssd", "size": 1},
	}}})
	w.AddMetal(machine{Name: "b"})
	w.AddDefaults()

	equal(t, w.computed("", "(scaleway_volumes or []) | map(attribute='name') | join(',')"), "a=a-root,second,last b=")
	equal(
		t,
		w.computed("", "scaleway_type"),
		`a={"cpus": 8, "gpus": 0, "hourly_price": 0.219, "ram": 34359738368} b=null`,
	)
	equal(t, w.computed("", "scaleway_lifecycle.maintenances"), "a=[] b=null")
}

func TestAFactThatWasNotReadIsNeverNone(t *testing.T) {
	w, _, _ := newTwinWorld(t)
	const config = byPublicAddress + "facts: [load_balancers, types]\n"
	w.refuse(fakescw.LoadBalancers, "pl-waw-2", fakescw.Denied())

	says(t, w.fails(1, config, "--list"), "LoadBalancersReadOnly", "facts")
	says(t, w.run(config, "--doctor").stdout, "FAIL load balancers")
	says(t, w.fails(2, config+"private_networks: false", "--list"), "private_networks")

	inventory, _ := w.warns(config + "allow_partial: true")
	equal(t, inventory.each("scaleway_load_balancers"), "prod= staging=")
	says(t, inventory.each("scaleway_type"), "cpus")
}

func TestFactsSurviveTheCacheAndASnapshot(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	path := filepath.Join(w.home, "fleet.json")
	live := w.ok("facts: all", "--list")

	w.ok(cached, "--list")
	for range 2 {
		equal(t, w.ok(cached+"facts: all", "--list"), live)
	}

	w.ok("facts: all", "--snapshot", path)
	equal(t, w.ok("", "--from-snapshot", path, "--list"), live)
}

func TestANullPriceStaysNull(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "web"})
	w.add(fakescw.ServerTypes, "fr-par-1", "", object{"id": "PRO2-S", "ncpus": 8, "hourly_price": nil})

	says(t, w.ok("facts: types", "--host", "web"), `"hourly_price": null`)
}
