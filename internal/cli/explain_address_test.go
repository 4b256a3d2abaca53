package cli

import (
	"testing"

	"scw-inventory/internal/fakescw"
)

func TestExplainSaysWhatHasAnAddress(t *testing.T) {
	w, inside := newPoolWorld(t)
	reserve := func(kind fakescw.Kind, place string, fields fakescw.Object) string {
		return w.Add(kind, fakescw.Location{Place: place}, fields)
	}

	edge := w.IDs(fakescw.LoadBalancers)[0]
	reserve(fakescw.LoadBalancerIPs, "fr-par-2", fakescw.Object{"ip_address": "203.0.113.10", "lb_id": edge})

	gateway := w.AddGateway(fakescw.Gateway{Name: "gw", Address: "203.0.113.20", Network: inside})
	w.Edit(fakescw.Gateways, gateway, func(g fakescw.Object) {
		g["gateway_networks"] = []fakescw.Object{{"id": "link", "private_network_id": inside.ID}}
	})
	link := fakescw.Object{"id": "link", "type": "vpc_gateway_network"}
	reserve(fakescw.Leases, "fr-par", fakescw.Object{"address": "10.0.0.200/22", "resource": link})

	shop := w.AddDatabase(fakescw.Database{Name: "shop", NICs: nics(inside.On("10.0.0.50")), Public: "203.0.113.30"})
	flexible := w.AddFlexibleIP("fr-par-2", w.AddMetal(machine{Name: "iron"}), "2001:db8:1::/64")
	spare := reserve(fakescw.InstanceIPs, "nl-ams-1", fakescw.Object{"address": "203.0.113.40", "server": nil})
	booked := reserve(fakescw.Leases, "fr-par", fakescw.Object{"address": "10.0.0.60/22", "resource": nil})

	mongo := reserve(fakescw.MongoDBInstances, "fr-par", fakescw.Object{"name": "events"})
	reserve(fakescw.Leases, "fr-par", fakescw.Object{
		"address": "10.0.0.70/22", "source": fakescw.Object{"subnet_id": inside.ID},
		"resource": fakescw.Object{"id": mongo, "name": mongo + "-0", "type": "mgdb_instance"},
	})

	const pool = `backend "http": web-3 (drained), web-4 (held), web-1, web-2, 10.0.0.77` + "\n"
	const behind = "on inside (VPC default): web-1, web-2, web-3, web-4\n"

	for name, test := range map[string]struct {
		address string
		want    []string
	}{
		"a balancer's private address":  {"10.0.0.100", words(`load balancer "edge" in fr-par-2`, edge, pool)},
		"a balancer's public address":   {"203.0.113.10", words(`load balancer "edge"`, edge, pool)},
		"a gateway's private address":   {"10.0.0.200", words(`Public Gateway "gw"`, gateway, behind)},
		"a gateway's public address":    {"203.0.113.20", words(`Public Gateway "gw"`, gateway, behind)},
		"a database that IPAM lacks":    {"10.0.0.50", words(`Managed Database "shop"`, shop)},
		"a database's public address":   {"203.0.113.30", words(`Managed Database "shop"`, shop)},
		"a MongoDB":                     {"10.0.0.70", words(`MongoDB "events"`, mongo)},
		"within a flexible IP":          {"2001:db8:1::9", words(flexible, "attached to iron")},
		"a spare IP outside the config": {"203.0.113.40", words("unattached reserved Instance IP in nl-ams-1", spare)},
		"a spare private IP":            {"10.0.0.60", words("unattached reserved private IP", booked)},
		"nothing":                       {"10.0.0.99", words("no load balancer, gateway, database or reserved IP")},
	} {
		t.Run(name, func(t *testing.T) {
			says(t, w.fails(1, publicFirst+"regions: fr-par", "--explain", test.address), test.want...)
		})
	}
}

func TestExplainNamesThePermissionThatAnAddressMayHideBehind(t *testing.T) {
	w, _ := newPoolWorld(t)

	t.Run("a refused listing", func(t *testing.T) {
		w.refuse(fakescw.LoadBalancerIPs, "", fakescw.Denied())
		said := w.fails(1, publicFirst, "--explain", "203.0.113.10")
		says(t, said, "LoadBalancersReadOnly")
		neverSays(t, said, "has it either")
	})
	t.Run("IPAM refuses only a named project", func(t *testing.T) {
		w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
			if r.Kind == fakescw.Leases && r.Query.Has("project_id") {
				return fakescw.Denied()
			}
			return nil
		}
		says(t, w.fails(1, "private_networks: false", "--explain", "10.0.0.99"), "IPAMReadOnly")
	})
}

func TestAPrivateAddressMayHaveAHolderInEachVPC(t *testing.T) {
	w, _ := newPoolWorld(t)
	lab := w.AddNetwork(fakescw.Network{Name: "lab", VPC: "lab"})
	w.AddBalancer(fakescw.Balancer{Name: "lab-edge", NICs: nics(lab.On("10.0.0.100"))})

	says(t, w.fails(1, publicFirst, "--explain", "10.0.0.100"), `balancer "edge"`, `balancer "lab-edge"`)
}
