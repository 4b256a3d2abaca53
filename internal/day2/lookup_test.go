package day2

import (
	"testing"

	"scw-inventory/internal/fakescw"
)

func TestLookupGivesTheOneExactMatch(t *testing.T) {
	w := newShop(t)
	w.AddInstance(fakescw.Machine{Name: "web-10"})

	for options, kind := range map[string]fakescw.Kind{
		`"term": "server_id", "name": "web-1"`:                                     fakescw.Instances,
		`"term": "server_id", "name": "db-1", "module": "baremetal_server"`:        fakescw.MetalServers,
		`"term": "backend_id", "name": "web", "lb_name": "edge"`:                   fakescw.Backends,
		`"term": "volume_id", "name": "scratch"`:                                   fakescw.Volumes,
		`"term": "volume_id", "name": "data", "module": "scw.day2.block_volume"`:   fakescw.BlockVolumes,
		`"term": "cluster_id", "name": "prod"`:                                     fakescw.K8sClusters,
		`"term": "pool_id", "name": "workers", "cluster_name": "prod"`:             fakescw.K8sPools,
		`"term": "instance_id", "name": "shop", "module": "rdb_instance_info"`:     fakescw.RDBInstances,
		`"term": "private_network_id", "name": "backend", "region": "fr-par"`:      fakescw.Networks,
		`"term": "lb_id", "name": "edge", "module": "lb_backend", "retries": "0" `: fakescw.LoadBalancers,
	} {
		if got := w.expect(false, lookupName, options).Text("id"); got != w.IDs(kind)[0] {
			t.Errorf("{%s} gave %q, want %s", options, got, w.IDs(kind)[0])
		}
	}
	w.wrote()
}

func TestLookupRefusals(t *testing.T) {
	w := newShop(t)
	twin := w.AddInstance(fakescw.Machine{Name: "web-1"})

	for options, phrase := range map[string]string{
		`"term": "server_id", "name": "web-1"`:                       twin,
		`"term": "server_id", "name": "web"`:                         `"web-1"`,
		`"term": "server_id", "name": ""`:                            "not empty",
		`"term": "server_id", "name": null`:                          "give the name",
		`"term": "server_id", "name": "x", "server_id": "y"`:         "no keyword",
		`"term": "sever_id", "name": "x"`:                            `did you mean "server_id"`,
		`"term": "route_id", "name": "x"`:                            "no name",
		`"term": "instance_id", "name": "shop"`:                      "module='rdb_instance_info'",
		`"term": "backend_id", "name": "web"`:                        "lb_id or lb_name is required",
		`"term": "backend_id", "name": "web", "lb_nam": "edge"`:      `did you mean "lb_name"`,
		`"term": "server_id", "name": "x", "module": "block_volume"`: "not the id option of block_volume",
	} {
		w.fails(lookupName, options, phrase)
	}
}
