package cli

import (
	"testing"

	"scw-inventory/internal/fakescw"
)

func TestAFlexibleIPCountsInPoolsAndNowhereElse(t *testing.T) {
	w := newWorld(t, nil)
	iron := w.AddMetal(machine{Name: "iron", Public: words("203.0.113.7")})
	w.AddInstance(machine{Name: "web", Public: words("203.0.113.8")})
	w.AddFlexibleIP("fr-par-2", iron, "203.0.113.77")
	w.AddFlexibleIP("fr-par-2", "", "203.0.113.78")
	pool := fakescw.Backend{Name: "http", Pool: words("203.0.113.77", "203.0.113.78", "203.0.113.8")}
	w.AddBackend(w.AddBalancer(fakescw.Balancer{Name: "edge"}), pool)

	const config = "group_by: [load_balancer]\n"
	host := w.list(config).hosts["iron"]
	says(t, string(host["scaleway_load_balancers"]), "203.0.113.77")
	neverSays(t, string(host["scaleway_load_balancers"]), "203.0.113.78")
	neverSays(t, w.ok("", "--list"), "203.0.113.77")

	w.refuse(fakescw.FlexibleIPs, "", fakescw.Denied())
	says(t, w.fails(1, config, "--list"), "flexible IPs", "ElasticMetalReadOnly")

	partial, _ := w.warns(config + "allow_partial: true")
	equal(t, partial.members("scw_lb_edge"), "web")
	equal(t, len(partial.hosts["iron"]["scaleway_load_balancers"]), 0)
}

func TestADrainedHostStaysInItsBalancersGroups(t *testing.T) {
	w := newWorld(t, nil)
	backend := w.AddBackend(w.AddBalancer(fakescw.Balancer{Name: "edge"}), fakescw.Backend{Name: "http"})
	record := "scw-drained=fr-par-1/203.0.113.1/" + backend
	w.AddInstance(machine{Name: "web", Public: words("203.0.113.1"), Tags: words(record, "scw-held")})

	inventory := w.list("group_by: [load_balancer, tags]\nkeyed_groups: [{key: scaleway_tags, prefix: tag}]")
	equal(t, inventory.members("scw_lb_edge"), "web")
	equal(t, inventory.members("scw_lb_edge_http"), "web")
	equal(t, inventory.each("scaleway_load_balancers"), "web=[]")

	for name := range inventory.groups {
		neverSays(t, name, "tag")
	}
}

// pools returns the Pools section of an explanation, on one line.
func (w *world) pools(config, host string) string { return w.section(config, host, "Pools", "Reach") }

// newPoolWorld has a balancer whose pool holds web-1 and web-2. web-3 was drained from that pool, and web-4 is held.
func newPoolWorld(t *testing.T) (*world, fakescw.Network) {
	w := newWorld(t, nil)
	inside := w.AddNetwork(fakescw.Network{Name: "inside"})
	edge := w.AddBalancer(fakescw.Balancer{Name: "edge", Zone: "fr-par-2", NICs: nics(inside.On("10.0.0.100"))})
	http := w.AddBackend(edge, fakescw.Backend{Name: "http", Pool: words("10.0.0.1", "10.0.0.2", "10.0.0.77")})

	record := func(address string) string { return "scw-drained=fr-par-2/" + address + "/" + http }
	w.AddInstance(machine{Name: "web-1", NICs: nics(inside.On("10.0.0.1"))})
	w.AddInstance(machine{Name: "web-2", NICs: nics(inside.On("10.0.0.2"))})
	w.AddInstance(machine{Name: "web-3", NICs: nics(inside.On("10.0.0.3")), Tags: words(record("10.0.0.3"))})
	w.AddInstance(machine{Name: "web-4", NICs: nics(inside.On("10.0.0.4")), Tags: words(record("10.0.0.4"), "scw-held")})

	// The same address as web-1, in a VPC that the balancer cannot reach.
	staging := w.AddNetwork(fakescw.Network{Name: "staging", VPC: "staging"})
	w.AddInstance(machine{Name: "twin", Public: words("203.0.113.5"), NICs: nics(staging.On("10.0.0.1"))})
	w.AddDefaults()
	return w, inside
}

const publicFirst = "address_priority: [public_ipv4, private_ipv4]\n"

func TestExplainGivesAHostsStateInEachPool(t *testing.T) {
	w, _ := newPoolWorld(t)
	w.SetSick("10.0.0.2", true)

	for host, want := range map[string]string{
		"web-1": `healthy: balancer "edge", backend "http", as 10.0.0.1`,
		"web-2": `failing: balancer "edge", backend "http", as 10.0.0.2`,
		"web-3": `drained: balancer "edge", backend "http", as 10.0.0.3`,
		"web-4": `held: balancer "edge", backend "http", as 10.0.0.4 it has the tag scw-held, so rollouts skip it`,
		"twin":  "none",
	} {
		t.Run(host, func(t *testing.T) { equal(t, w.pools(publicFirst, host), want) })
	}
}

func TestExplainNeverTakesUnreadPoolsForNone(t *testing.T) {
	w, _ := newPoolWorld(t)

	t.Run("the checks are refused", func(t *testing.T) {
		w.refuse(fakescw.BackendStats, "", fakescw.Denied())
		says(t, w.pools(publicFirst, "web-1"), `unchecked: balancer "edge"`, "LoadBalancersReadOnly")
	})
	t.Run("the balancers are refused", func(t *testing.T) {
		w.refuse(fakescw.LoadBalancers, "", fakescw.Denied())
		says(t, w.pools(publicFirst, "web-1"), "not known", "LoadBalancersReadOnly")
		says(t, w.pools(publicFirst, "web-3"), "drained: backend ")
		says(t, w.ok(publicFirst, "--explain", "web-1", "--format", "json"), `"pools": null`)
		neverSays(t, w.reach(publicFirst, "web-1"), "LoadBalancersReadOnly")
	})
	t.Run("private networks are off", func(t *testing.T) {
		w.api.Fault = nil
		says(t, w.pools("private_networks: false", "web-1"), "not known", "its private addresses")
	})
}

func TestExplainFindsAPoolInAnotherProfilesAccount(t *testing.T) {
	w, other := newWorld(t, nil), fakescw.NewAccount(2)
	w.api.Accounts["other"] = other
	w.AddInstance(machine{Name: "web", Public: words("203.0.113.1")})
	pool := fakescw.Backend{Name: "http", Pool: words("203.0.113.1")}
	other.AddBackend(other.AddBalancer(fakescw.Balancer{Name: "edge"}), pool)
	w.write(".config/scw/config.yaml", "profiles: {shop: {secret_key: "+fakescw.SecretKey+"}, net: {secret_key: other}}")

	equal(t, w.pools("profiles: [shop, net]", "web"), `healthy: balancer "edge", backend "http", as 203.0.113.1`)
}
