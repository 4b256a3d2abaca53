package day2

import (
	"encoding/json"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

// planted is in every resource of the shop, in a field whose name says that it is a secret.
const planted = "hunter2-planted"

// newShop is an account that has what the modules' examples name. Where an example has {{ x }}, the id is "x".
func newShop(t *testing.T) *world {
	w := emptyWorld(t)
	addShopMachines(w)
	addShopBackup(w)
	addShopBalancer(w)
	addShopCluster(w)
	addShopNetworks(w)
	return w
}

type fields = fakescw.Object

func (w *world) stock(kind fakescw.Kind, place, parent string, object fields) string {
	stocked := fields{"password": planted, "status": "ready", "tags": []string{}, "organization": fakescw.Organization}
	maps.Copy(stocked, object)
	return w.Add(kind, fakescw.Location{Place: place, Parent: parent}, stocked)
}

const (
	zone   = "fr-par-1"
	region = "fr-par"
)

func addShopMachines(w *world) {
	const api = "/instance/v1/zones/" + zone
	secret := fields{"admin_password_encrypted_value": planted}
	server := w.AddInstance(fakescw.Machine{Name: "web-1", Public: []string{"192.0.2.1"}, With: secret})
	w.AddMetal(fakescw.Machine{Name: "db-1", Zone: zone, With: fields{"rescue_server": fields{"password": planted}}})
	w.AddApple(fakescw.Machine{Name: "mac-1", Public: []string{"192.0.2.2"}, With: fields{"sudo_password": planted}})

	w.stock(fakescw.PrivateNICs, zone, server, fields{"id": "nic_id"})
	w.stock(fakescw.InstanceIPs, zone, "", fields{"address": "192.0.2.10"})
	w.stock(fakescw.Images, zone, "", fields{"name": "golden", "state": "available"})
	w.stock(fakescw.Volumes, zone, "", fields{"name": "scratch", "state": "available"})
	w.stock(fakescw.Snapshots, zone, "", fields{"name": "nightly", "state": "available"})
	w.stock(fakescw.BlockVolumes, zone, "", fields{"name": "data", "status": "in_use", "size": 10_000_000_000})
	w.stock(fakescw.BlockSnapshots, zone, "", fields{"name": "data-monday", "status": "available"})
	w.stock(fakescw.RDBInstances, region, "", fields{"name": "shop"})
	w.stock(fakescw.RedisClusters, zone, "", fields{"name": "sessions"})
	w.stock(fakescw.MongoDBInstances, region, "", fields{"name": "events"})
	for _, kind := range []fakescw.Kind{fakescw.ServerTypes, fakescw.Availabilities, fakescw.VolumeTypes} {
		w.stock(kind, zone, "", fields{"id": "SOME-TYPE"})
	}

	group := w.stock(fakescw.SecurityGroups, zone, "", fields{"name": "web", "inbound_default_policy": "accept"})
	w.stock(fakescw.SecurityGroupRules, zone, group, fields{"id": "ssh_rule_id", "ip_range": "0.0.0.0/0"})
	spread := w.stock(fakescw.PlacementGroups, zone, "", fields{"name": "spread", "policy_mode": "optional"})

	w.AddDocument(api+"/placement_groups/"+spread+"/servers", `{"servers": [{"name": "web-1"}]}`)
	w.AddDocument(api+"/dashboard", `{"dashboard": {"servers_count": 1}}`)
	w.AddDocument(api+"/servers/"+server+"/compatible-types", `{"compatible_types": ["PRO2-M"]}`)
	w.AddDocument(api+"/servers/"+server+"/user_data/cloud-init", "#cloud-config")
}

func addShopBalancer(w *world) {
	lb := w.stock(fakescw.LoadBalancers, zone, "", fields{"name": "edge", "type": "lb-s"})
	owner := w.Get(fakescw.LoadBalancers, lb)
	backend := w.AddBackend(lb, fakescw.Backend{Name: "web", Pool: []string{"10.0.0.5", "10.0.0.6", "192.0.2.1"}})
	frontend := w.stock(
		fakescw.Frontends,
		zone,
		lb,
		fields{"name": "https", "lb": owner, "backend": fields{"id": backend}},
	)

	w.stock(fakescw.ACLs, zone, frontend, fields{"name": "office", "action": fields{"type": "allow"}})
	w.stock(fakescw.Routes, zone, "", fields{"id": "shop_route_id", "frontend_id": frontend, "backend_id": backend})
	w.stock(fakescw.Certificates, zone, lb, fields{"id": "certificate_id", "name": "shop-2026"})
	w.stock(fakescw.LoadBalancerIPs, zone, "", fields{"id": "edge_ip_id"})
	w.stock(fakescw.LoadBalancerLinks, zone, lb, fields{"private_network_id": "backend_network_id"})
	w.stock(fakescw.LoadBalancerTypes, zone, "", fields{"name": "lb-s"})
	w.stock(fakescw.Subscribers, zone, "", fields{"name": "on-call", "webhook_config": fields{"uri": planted}})
	w.AddDocument("/lb/v1/zones/"+zone+"/lbs/"+lb+"/stats", `{"backend_servers_stats": [{"ip": "10.0.0.5"}]}`)
}

func addShopCluster(w *world) {
	cluster := w.stock(fakescw.K8sClusters, region, "", fields{"name": "prod", "version": "1.35.0", "type": "kapsule"})
	workers := fields{"name": "workers", "cluster_id": cluster, "version": "1.35.0", "size": 2}
	pool := w.stock(fakescw.K8sPools, region, cluster, workers)
	w.stock(fakescw.K8sNodes, region, cluster, fields{"name": "worker-1", "cluster_id": cluster, "pool_id": pool})
	w.stock(fakescw.K8sACLs, region, cluster, fields{"ip": "203.0.113.0/24"})
	w.stock(fakescw.K8sVersions, region, "", fields{"id": "1.36.1", "name": "1.36.1"})
	w.stock(fakescw.K8sClusterTypes, region, "", fields{"name": "kapsule"})

	path := "/k8s/v1/regions/" + region + "/clusters/" + cluster
	w.AddDocument(path+"/available-types", `{"cluster_types": [{"name": "kapsule-dedicated-4"}]}`)
	w.AddDocument(path+"/available-versions", `{"versions": [{"name": "1.36.1"}]}`)
}

func addShopNetworks(w *world) {
	vpc := w.stock(fakescw.VPCs, region, "", fields{"name": "main", "object_storage_private_access_enabled": false})
	w.stock(fakescw.VPCs, region, "", fields{"name": "archive", "object_storage_private_access_enabled": true})
	w.stock(fakescw.Networks, region, "", fields{"id": "backend_network_id", "name": "backend", "vpc_id": vpc})
	w.stock(fakescw.Subnets, region, "", fields{"vpc_id": vpc})
	w.stock(fakescw.Leases, region, "", fields{"id": "ipam_ip_id", "address": "2001:db8::25/64"})
	w.stock(fakescw.VPCRoutes, region, "", fields{"id": "vpn_route_id", "destination": "10.9.0.0/16"})
	w.stock(fakescw.IngressRules, region, "", fields{"id": "ingress_rule_id", "vpc_id": vpc})

	connector := w.stock(fakescw.Connectors, region, "", fields{"name": "to-archive", "status": "peered"})
	w.stock(fakescw.SubnetOverlaps, region, connector, fields{"subnet": "10.0.0.0/22"})
	w.AddDocument(
		"/vpc/v2/regions/"+region+"/vpcs/"+vpc+"/acl-rules",
		`{"rules": [{"action": "drop"}], "default_policy": "accept"}`,
	)
}

var variableInExample = regexp.MustCompile(`\{\{ (\w+) \}\}`)

// exampleOptions is a module's example in the form that world.run takes.
func exampleOptions(t *testing.T, module catalog.Module) string {
	written := variableInExample.ReplaceAllString(strings.Join(module.Example, "\n"), "$1")
	options := fields{"_ansible_diff": true}
	if err := yaml.Unmarshal([]byte(written), &options); err != nil {
		t.Fatal(err)
	}

	encoded, err := json.Marshal(options)
	if err != nil {
		t.Fatal(err)
	}
	return string(encoded[1 : len(encoded)-1])
}

// The actions whose end the API does not show, and those that restart something.
var actsEachTime = []string{
	"apple_silicon_server_action", "baremetal_server_action", "instance_snapshot_action",
	"k8s_cluster_reset_admin_token_action", "k8s_node_reboot_action",
}

// Its example names a node, and the node that replaces it has another name.
const cannotRunTwice = "k8s_node_replace_action"

func forEachModule(t *testing.T, check func(w *world, module catalog.Module, options string)) {
	for _, module := range catalog.Modules() {
		t.Run(module.Name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { check(newShop(t), module, exampleOptions(t, module)) })
		})
	}
}

func TestEveryExampleWorks(t *testing.T) {
	forEachModule(t, func(w *world, module catalog.Module, options string) {
		result := w.expect(module.Writes(), module.Name, options)
		if wrote := len(w.writes()) > 0; wrote != module.Writes() {
			w.t.Errorf("it wrote: %v", wrote)
		}
		if strings.Contains(value.JSON(result), planted) {
			w.t.Errorf("a secret is in %s", value.JSON(result))
		}

		for _, entry := range result {
			if written := value.JSON(entry.Value); (written == "[]" || written == "{}") && !module.Writes() {
				w.t.Errorf("%s is empty, and the account has some", entry.Key)
			}
		}
	})
}

func TestEveryModuleWritesNothingInCheckMode(t *testing.T) {
	forEachModule(t, func(w *world, module catalog.Module, options string) {
		w.expect(module.Writes(), module.Name, options+`, "_ansible_check_mode": true`)
		w.wrote()
	})
}

func TestEveryModuleChangesNothingTheSecondTime(t *testing.T) {
	forEachModule(t, func(w *world, module catalog.Module, options string) {
		w.expect(module.Writes(), module.Name, options)
		w.writes()

		switch {
		case slices.Contains(actsEachTime, module.Name):
			w.expect(true, module.Name, options)
		case module.Name == cannotRunTwice:
			w.fails(module.Name, options, "worker-1")
			w.wrote()
		default:
			w.expect(false, module.Name, options)
			w.wrote()
		}
	})
}

func TestEveryModuleNamesItsPermissionSet(t *testing.T) {
	sets := map[string]string{
		"apple": "AppleSilicon", "baremetal": "ElasticMetal", "block": "BlockStorage", "instance": "Instances",
		"ipam": "IPAM", "k8s": "Kubernetes", "lb": "LoadBalancers", "mongodb": "MongoDB",
		"rdb": "RelationalDatabases", "redis": "Redis", "vpc": "(VPC|PrivateNetworks)",
	}

	forEachModule(t, func(w *world, module catalog.Module, options string) {
		product, _, _ := strings.Cut(module.Name, "_")
		want := sets[product] + "ReadOnly"
		if module.Writes() {
			want = sets[product] + "FullAccess"
		}

		// Other products stay readable, since a task may have to look a name up in one first.
		w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
			if strings.HasPrefix(r.Path, "/"+product) && module.Writes() == (r.Method != http.MethodGet) {
				return fakescw.Denied()
			}
			return nil
		}

		result := w.fails(module.Name, options, "403")
		if !regexp.MustCompile(want).MatchString(result.Text("msg")) {
			w.t.Errorf("%s is not named in: %s", want, result.Text("msg"))
		}
	})
}
