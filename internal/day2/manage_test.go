package day2

import (
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

// For each resource: how to name it, the options that change one field, and that field afterwards.
var changes = map[string]struct {
	kind               fakescw.Kind
	parent, self       string
	change, field, now string
}{
	"instance_server": {
		fakescw.Instances,
		"",
		`"server_name": "it"`,
		`"protected": "yes"`,
		"protected",
		"true",
	},
	"instance_ip": {
		fakescw.InstanceIPs,
		"",
		`"ip_id": "$instance_ips"`,
		`"reverse": ""`,
		"reverse",
		"null",
	},
	"instance_volume": {fakescw.Volumes, "", `"volume_name": "it"`, `"size": "2048"`, "size", "2048"},
	"instance_snapshot": {
		fakescw.Snapshots,
		"",
		`"snapshot_id": "$snapshots"`,
		`"name": 2024`,
		"name",
		`"2024"`,
	},
	"instance_image": {fakescw.Images, "", `"image_name": "it"`, `"public": false`, "public", "false"},
	"instance_placement_group": {
		fakescw.PlacementGroups,
		"",
		`"placement_group_name": "it"`,
		`"policy_mode": "optional"`,
		"policy_mode",
		`"optional"`,
	},
	"instance_security_group": {
		fakescw.SecurityGroups,
		"",
		`"security_group_name": "it"`,
		`"description": ""`,
		"description",
		`""`,
	},
	"instance_security_group_rule": {
		fakescw.SecurityGroupRules,
		`"security_group_name": "it"`,
		`"security_group_rule_id": "$security_group_rules"`,
		`"protocol": "udp"`,
		"protocol",
		`"UDP"`,
	},
	"instance_server_private_nic": {
		fakescw.PrivateNICs,
		`"server_name": "it"`,
		`"private_nic_id": "$private_nics"`,
		`"tags": []`,
		"tags",
		"[]",
	},
	"lb_load_balancer": {
		fakescw.LoadBalancers,
		"",
		`"lb_name": "it"`,
		`"add_tags": "c,a", "remove_tags": ["b"]`,
		"tags",
		`["a","c"]`,
	},
	"lb_backend": {
		fakescw.Backends,
		`"lb_name": "it"`,
		`"backend_name": "it"`,
		`"forward_port": "8080"`,
		"forward_port",
		"8080",
	},
	"lb_frontend": {
		fakescw.Frontends,
		`"lb_name": "it"`,
		`"frontend_name": "it"`,
		`"connection_rate_limit": 0`,
		"connection_rate_limit",
		"null",
	},
	"lb_acl": {
		fakescw.ACLs,
		`"lb_name": "it", "frontend_name": "it"`,
		`"acl_name": "it"`,
		`"match": {"invert": true}`,
		"match",
		`{"http_filter":"path_begin","http_filter_value":["a","b"],"invert":true,"ip_subnet":["192.0.2.0/24"]}`,
	},
	"lb_route": {
		fakescw.Routes,
		"",
		`"route_id": "$routes"`,
		`"match": {"sni": "", "host_header": "b.example"}`,
		"match",
		`{"host_header":"b.example","match_subdomains":true}`,
	},
	"lb_ip": {
		fakescw.LoadBalancerIPs,
		"",
		`"ip_id": "$load_balancer_ips"`,
		`"reverse": "b.example"`,
		"reverse",
		`"b.example"`,
	},
}

func joined(options ...string) string { return strings.TrimPrefix(strings.Join(options, ", "), ", ") }

func TestEachModuleChangesOneFieldAndKeepsTheOthers(t *testing.T) {
	for name, c := range changes {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			options, before := joined(c.parent, c.self, c.change), w.Get(c.kind, w.ids[c.kind])
			w.expect(true, name, options+`, "_ansible_check_mode": true`)
			w.wrote()

			w.expect(true, name, options)
			after := w.Get(c.kind, w.ids[c.kind])
			if now, err := json.Marshal(after[c.field]); err != nil || string(now) != c.now {
				t.Errorf("%s is %s, want %s", c.field, now, c.now)
			}
			after[c.field] = before[c.field]
			if diff := cmp.Diff(before, after); diff != "" {
				t.Error(diff)
			}
			w.api.Requests()
			w.expect(false, name, options)

			one, many := w.expect(false, name+"_info", joined(c.parent, c.self)), w.expect(false, name+"_info", c.parent)
			module, _ := moduleNamed(name)
			r := module.Resource
			listed := listAt(many, r.API.Operation(r.ListedBy).ListKey)
			if at(one, r.ItemKey()+".id") != value.String(w.ids[c.kind]) || len(listed) != 2 {
				t.Error(one, many)
			}
			w.wrote()
		})
	}
}

func TestPatchCarriesOnlyWhatDiffers(t *testing.T) {
	w := newWorld(t)
	w.expect(
		true,
		"instance_server",
		`"server_name": "it", "name": "it", "tags": ["b", "a"], "security_group_id": "new", "placement_group_id": ""`,
	)
	w.wrote(`PATCH {"security_group": {"id": "new"}, "placement_group": null}`)
}

func TestRuleOnOnePortIsWidenedDownwards(t *testing.T) {
	w := newWorld(t)
	w.expect(
		true,
		"instance_security_group_rule",
		`"security_group_name": "it", "security_group_rule_id": "$security_group_rules", "dest_port_from": 20, "dest_port_to": 22`,
	)
	w.wrote(`PATCH {"dest_port_from": 20, "dest_port_to": 22}`)
}

func TestPutSendsNothingThatWasNotRead(t *testing.T) {
	w := newWorld(t)
	w.expect(true, "lb_acl", `"acl_id": "$acls", "action": {"type": "deny", "redirect": {}}, "match": {}`)
	w.expect(true, "lb_frontend", `"frontend_id": "$frontends", "certificate_ids": []`)
	w.wrote(
		`PUT {"name": "it", "description": "d", "index": 1, "action": {"type": "deny"}, "match": {}}`,
		`PUT {"name": "it", "inbound_port": 443, "backend_id": "b", "certificate_ids": [], "enable_http3": true, "connection_rate_limit": 9}`,
	)
}

func TestTwoSpellingsOfOneStateAreNoDifference(t *testing.T) {
	w := newWorld(t)
	w.expect(
		false,
		"lb_backend",
		`"backend_id": "$backends", "timeout_queue": 4, "forward_port": "80", "max_connections": 0, "ssl_bridging": "true"`,
	)
	w.expect(false, "lb_backend", `"backend_id": "$backends", "timeout_queue": "4s", "timeout_server": 30000.0`)
	w.expect(
		false,
		"instance_security_group_rule",
		`"security_group_id": "$security_groups", "security_group_rule_id": "$security_group_rules", "ip_range": "192.0.2.1", "dest_port_to": 22`,
	)
	w.expect(false, "lb_route", `"route_id": "$routes", "backend_id": "B"`)
	w.expect(false, "instance_volume", `"volume_name": "it-too", "tags": []`)
	w.wrote()
}

func TestRefusalsWriteNothing(t *testing.T) {
	w := newWorld(t)
	twin := w.Add(fakescw.Volumes, fakescw.Location{Place: "fr-par-1"}, fakescw.Object{"name": "it"})
	for _, c := range [][3]string{
		{"instance_server", `"server_name": "it", "tags": null`, "write []"},
		{"instance_server", `"server_name": "it", "tags": ""`, "write []"},
		{"instance_server", `"server_name": "it", "protected": null`, "cannot be cleared"},
		{"instance_server", `"server_name": "it", "name": ""`, "not empty"},
		{"instance_server", `"server_name": "it", "tgas": []`, `did you mean "tags"`},
		{"instance_server", `"server_name": "it", "tags": [], "add_tags": ["a"]`, "cannot go with"},
		{"instance_server", `"server_name": "it", "add_tags": "a", "remove_tags": "a"`, "in both"},
		{"instance_server", `"server_name": "i", "tags": []`, `no server in fr-par-1 is named "i"`},
		{"instance_server", `"server_name": "it-too", "server_id": "$instances"`, `is named "it", not "it-too"`},
		{"instance_server", `"server_id": "../volumes/x"`, "not an id"},
		{"instance_server", `"tags": []`, "server_id or server_name is required"},
		{"instance_server_info", `"server_id": ""`, "not empty"},
		{"instance_server_info", `"server_name": "it", "state": "running"`, "filters a list"},
		{"instance_server_info", `"tags": ["a,b"]`, "comma"},
		{"instance_volume", `"volume_name": "it", "tags": []`, twin},
		{"lb_backend", `"backend_name": "it"`, "lb_id or lb_name is required"},
		{"lb_backend", `"backend_id": "$backends", "lb_name": "it-too", "forward_port": 1`, "belongs to lb"},
		{"lb_backend", `"backend_id": "$backends", "forward_port": "http"`, "whole number"},
		{"lb_backend", `"backend_id": "$backends", "forward_protocol": "udp"`, "tcp or http"},
		{"lb_acl", `"acl_id": "$acls", "match": {"invret": true}`, `"match.invret"; did you mean "invert"`},
		{"instance_server", `"server_id": "gone", "tags": []`, "check the zone"},
		{"instance_server", `"server_name": "it", "add_tags": [1.1]`, "put quotes"},
		{"instance_server", `"server_name": "it", "tags": "['a', 'b']"`, "a list of texts"},
		{"lb_backends", ``, `did you mean "lb_backend"`},
	} {
		w.fails(c[0], c[1], c[2])
	}
	w.wrote()
}

func TestUpdateThatDidNotTakeFails(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		w.onWrite(func() *fakescw.Reply { return &fakescw.Reply{Status: 200, Body: "{}"} })
		w.fails("instance_server", `"server_name": "it", "tags": []`, "back shows another tags")
		w.fails("lb_backend_server", `"backend_id": "$backends", "address": "10.0.0.9"`, "does not show it")
	})
}

func TestWriteIsRepeatedOnlyAfterARateLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		replies := []*fakescw.Reply{
			{Status: 429},
			{Status: 503, Body: `{"type": "down", "message": "later", "more": "BODY"}`},
		}
		w.onWrite(func() (reply *fakescw.Reply) {
			reply, replies = replies[0], replies[1:]
			return reply
		})
		failure := value.JSON(w.fails("instance_server", `"server_id": "$instances", "tags": []`, "503"))
		w.wrote(`PATCH {"tags": []}`, `PATCH {"tags": []}`)
		for _, want := range []string{`"api_type": "down"`, `"operation": "update server `, `"request_id": "fake-request"`, `"status_code": 503`} {
			if !strings.Contains(failure, want) || strings.Contains(failure, "BODY") {
				t.Errorf("want %s and no body in %s", want, failure)
			}
		}
	})
}

func TestResultsHoldNoSecret(t *testing.T) {
	w := newWorld(t)
	w.Edit(fakescw.Instances, w.ids[fakescw.Instances], func(o fakescw.Object) { o["tags"] = []string{"token=old"} })
	said := value.JSON(w.expect(false, "instance_server_info", ""))
	if strings.Contains(said, "hunter2") || strings.Contains(said, "__ansible") {
		t.Error(said)
	}
	result := w.expect(true, "instance_server", `"server_name": "it", "add_tags": ["token=new"], "_ansible_diff": true`)
	got := value.JSON(value.List{at(result, "diff.before.tags"), at(result, "diff.after.tags")})
	if got != `[["token=********"], ["token=********", "token=********"]]` {
		t.Error(got)
	}
}

func TestInfoPassesItsFiltersAndReadsEveryPage(t *testing.T) {
	w := newWorld(t)
	for range 103 {
		w.AddInstance(fakescw.Machine{Name: "many"})
	}
	result := w.expect(
		false,
		"instance_server_info",
		`"name": "man", "tags": ["a", "b"], "without_ip": "no", "project_id": "`+fakescw.Project+`"`,
	)
	query := w.api.Requests()[0].Query
	if len(listAt(result, "servers")) != 103 ||
		query.Get("tags")+query.Get("without_ip")+query.Get("project") != "a,bfalse"+fakescw.Project {
		t.Error(len(listAt(result, "servers")), query)
	}
}

func TestPool(t *testing.T) {
	w := newWorld(t)
	const pool, backend = "lb_backend_server", `"backend_id": "$backends", `
	w.expect(true, pool, backend+`"address": "10.0.0.1", "state": "absent", "_ansible_check_mode": true`)
	w.expect(false, pool, backend+`"address": "FD00:0::2"`)
	w.wrote()
	w.expect(true, pool, backend+`"address": "FD00:0::2", "state": "absent"`)
	w.expect(false, pool, backend+`"address": "fd00::2", "state": "absent"`)
	w.fails(pool, backend+`"address": "10.0.0.1", "state": "absent"`, "force")
	w.expect(true, pool, backend+`"address": "10.0.0.1", "state": "absent", "force": true`)
	w.expect(true, pool, backend+`"address": "10.0.0.3"`)
	w.wrote(`DELETE {"server_ip": ["fd00::2"]}`, `DELETE {"server_ip": ["10.0.0.1"]}`, `POST {"server_ip": ["10.0.0.3"]}`)
}

func TestLastTwoHostsLeavingTogetherDoNotEmptyThePool(t *testing.T) {
	w := newWorld(t)
	w.onWrite(func() *fakescw.Reply {
		w.Edit(fakescw.Backends, w.ids[fakescw.Backends], func(o fakescw.Object) { o["pool"] = []string{"10.0.0.1"} })
		return nil
	})
	w.fails("lb_backend_server", `"backend_id": "$backends", "address": "10.0.0.1", "state": "absent"`, "force")
	w.wrote(`DELETE {"server_ip": ["10.0.0.1"]}`, `POST {"server_ip": ["10.0.0.1"]}`)
}
