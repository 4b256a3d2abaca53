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
