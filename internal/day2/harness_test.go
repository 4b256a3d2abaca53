package day2

import (
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

// world is an account that modules run against.
type world struct {
	*fakescw.Account
	t   *testing.T
	api *fakescw.Server
	ids map[fakescw.Kind]string

	environment map[string]string
}

func emptyWorld(t *testing.T) *world {
	w := &world{Account: fakescw.NewAccount(1), t: t, ids: map[fakescw.Kind]string{}}
	w.api = fakescw.New(w.Account)
	w.environment = map[string]string{"SCW_API_URL": "http://fake.invalid", "SCW_SECRET_KEY": fakescw.SecretKey}
	return w
}

// newWorld is an account with one of each resource, called "it", and another whose name starts the same.
func newWorld(t *testing.T) *world {
	w := emptyWorld(t)
	add := func(kind, parent fakescw.Kind, fields fakescw.Object) {
		at := fakescw.Location{Place: "fr-par-1", Parent: w.ids[parent]}
		w.Add(kind, at, fakescw.Object{"name": "it-too"})
		w.ids[kind] = w.Add(kind, at, fields)
	}
	tags := []string{"a", "b"}
	w.AddInstance(fakescw.Machine{Name: "it-too"})
	w.ids[fakescw.Instances] = w.AddInstance(fakescw.Machine{Name: "it", Tags: tags, With: fakescw.Object{
		"admin_password_encrypted_value": "hunter2",
		"placement_group":                fakescw.Object{"id": "g"},
		"extra":                          fakescw.Object{"__ansible_type": "x"},
	}})
	add(
		fakescw.InstanceIPs,
		"",
		fakescw.Object{"tags": tags, "reverse": "a.example", "server": fakescw.Object{"id": "s"}},
	)
	add(fakescw.Volumes, "", fakescw.Object{"name": "it", "tags": tags, "size": 1024})
	add(fakescw.Snapshots, "", fakescw.Object{"name": "it", "tags": tags})
	add(fakescw.Images, "", fakescw.Object{"name": "it", "tags": tags, "arch": "arm64", "public": true})
	add(
		fakescw.PlacementGroups,
		"",
		fakescw.Object{"name": "it", "tags": tags, "policy_mode": "enforced", "policy_type": "low_latency"},
	)
	add(
		fakescw.SecurityGroups,
		"",
		fakescw.Object{"name": "it", "tags": tags, "description": "d", "inbound_default_policy": "drop", "stateful": true},
	)
	add(fakescw.SecurityGroupRules, fakescw.SecurityGroups, fakescw.Object{
		"action":         "drop",
		"direction":      "inbound",
		"protocol":       "TCP",
		"ip_range":       "192.0.2.1/32",
		"dest_port_from": 22,
		"dest_port_to":   nil,
		"position":       2,
	})
	add(fakescw.PrivateNICs, fakescw.Instances, fakescw.Object{"tags": tags})
	add(
		fakescw.LoadBalancers,
		"",
		fakescw.Object{
			"name":                    "it",
			"tags":                    tags,
			"description":             "d",
			"ssl_compatibility_level": "ssl_compatibility_level_modern",
		},
	)
	owner := fakescw.Object{"id": w.ids[fakescw.LoadBalancers]}
	add(fakescw.Backends, fakescw.LoadBalancers, fakescw.Object{
		"name":                        "it",
		"lb":                          owner,
		"pool":                        []string{"10.0.0.1", "fd00::2"},
		"health_check":                fakescw.Object{"port": 80},
		"forward_protocol":            "http",
		"forward_port":                80,
		"forward_port_algorithm":      "leastconn",
		"sticky_sessions":             "cookie",
		"sticky_sessions_cookie_name": "c",
		"timeout_server":              30000,
		"timeout_queue":               "4.000000000s",
		"proxy_protocol":              "proxy_protocol_v2",
		"failover_host":               "sorry.example",
		"ssl_bridging":                true,
		"max_retries":                 3,
		"host":                        "h.example",
	})
	add(fakescw.Frontends, fakescw.LoadBalancers, fakescw.Object{
		"name":                  "it",
		"lb":                    owner,
		"inbound_port":          443,
		"backend":               fakescw.Object{"id": "b"},
		"certificate_ids":       tags,
		"enable_http3":          true,
		"connection_rate_limit": 9,
	})
	add(fakescw.ACLs, fakescw.Frontends, fakescw.Object{
		"name":        "it",
		"index":       1,
		"description": "d",
		"action":      fakescw.Object{"type": "redirect", "redirect": fakescw.Object{"type": "scheme", "target": "https"}},
		"match": fakescw.Object{
			"ip_subnet":         []string{"192.0.2.0/24"},
			"http_filter":       "path_begin",
			"http_filter_value": tags,
			"invert":            false,
		},
	})
	add(
		fakescw.Routes,
		"",
		fakescw.Object{"backend_id": "b", "match": fakescw.Object{"sni": "a.example", "match_subdomains": true}},
	)
	add(fakescw.LoadBalancerIPs, "", fakescw.Object{"tags": tags, "reverse": "a.example", "lb_id": "l"})
	return w
}

// run gives a module options in JSON, less the braces and the zone. $kind stands for that resource's id.
func (w *world) run(module, options string) value.Map {
	w.t.Helper()
	for kind, id := range w.ids {
		options = strings.ReplaceAll(options, `"$`+string(kind)+`"`, `"`+id+`"`)
	}
	decoded, err := value.Decode([]byte("{" + options + "}"))
	if err != nil {
		w.t.Fatal(err, options)
	}
	arguments := value.Map{{Key: "zone", Value: value.String("fr-par-1")}}
	arguments.Overlay(decoded.(value.Map))

	getenv := func(name string) string { return w.environment[name] }
	result, _ := runTask(w.t.Context(), module, arguments, getenv, w.api)
	return result
}

func (w *world) expect(changed bool, module, options string) value.Map {
	w.t.Helper()
	result := w.run(module, options)
	if isTrue(result, "failed") || isTrue(result, "changed") != changed {
		w.t.Errorf("%s {%s}: want changed = %v, got %s", module, options, changed, value.JSON(result))
	}
	return result
}

func (w *world) fails(module, options string, phrases ...string) value.Map {
	w.t.Helper()
	result := w.run(module, options)
	for _, phrase := range phrases {
		if !isTrue(result, "failed") || !strings.Contains(result.Text("msg"), phrase) {
			w.t.Errorf("%s {%s}: want a failure with %q, got %s", module, options, phrase, value.JSON(result))
		}
	}
	return result
}

// writes returns the writes since it was last asked.
func (w *world) writes() []string {
	var got []string
	for _, request := range w.api.Requests() {
		if request.Method != http.MethodGet {
			got = append(got, request.Method+" "+string(request.Body))
		}
	}
	return got
}

func (w *world) wrote(want ...string) {
	w.t.Helper()
	if diff := cmp.Diff(want, w.writes()); diff != "" {
		w.t.Error(diff)
	}
}

func (w *world) onWrite(reply func() *fakescw.Reply) {
	w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if r.Method == http.MethodGet {
			return nil
		}
		return reply()
	}
}

// cutAfter lets so many calls through, and no later one, as if the controller had died. With -1 it cuts none.
func (w *world) cutAfter(calls int) {
	var made atomic.Int64
	w.api.Fault = func(fakescw.Request) *fakescw.Reply {
		if calls >= 0 && made.Add(1) > int64(calls) {
			return &fakescw.Reply{}
		}
		return nil
	}
}
