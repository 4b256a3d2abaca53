package cli

import (
	"encoding/json"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/config"
	"scw-inventory/internal/fakescw"
)

func TestOneHostFromTheAPIToTheJSON(t *testing.T) {
	w := newWorld(t, nil)
	backend := w.AddNetwork(fakescw.Network{Name: "backend", VPC: "core"})
	id := w.AddInstance(machine{
		Name: "Web 1",
		Tags: words("role:front", "env=prod", "url=a:b", "twice=1", "twice:2", "pré-prod", "🔥", "AUTHORIZED_KEY=ssh"),
		Public: words(
			"2001:db8::1",
			"192.0.2.1",
		),
		NICs: nics(backend.On("fd00::5", "10.0.0.5")),
		With: fakescw.Object{"image": nil},
	})
	nic := w.Get(fakescw.Instances, id)["private_nics"].([]any)[0].(map[string]any)
	want := strings.NewReplacer("$id", id, "$network", backend.ID, "$vpc", w.IDs(fakescw.VPCs)[0], "$mac", nic["mac_address"].(string)).
		Replace(`{
  "ansible_host": "10.0.0.5",
  "scaleway_address_source": "private_ipv4",
  "scaleway_hostname": "web-1",
  "scaleway_id": "$id",
  "scaleway_instance": {"arch": "x86_64", "commercial_type": "PRO2-S", "image": null, "placement_group": null, "public_dns": "$id.pub.instances.example", "security_group": "Default security group"},
  "scaleway_labels": {"AUTHORIZED_KEY": "ssh", "env": "prod", "role": "front", "url": "a:b"},
  "scaleway_name": "Web 1",
  "scaleway_organization_id": "0a000000-0000-4000-8000-000000000001",
  "scaleway_private_ipv4": ["10.0.0.5"],
  "scaleway_private_ipv6": ["fd00::5"],
  "scaleway_private_networks": [{"id": "$network", "ipv4": ["10.0.0.5"], "ipv6": ["fd00::5"], "mac_address": "$mac", "name": "backend", "vpc_id": "$vpc", "vpc_name": "core"}],
  "scaleway_product": "instance",
  "scaleway_project_id": "0b000000-0000-4000-8000-000000000001",
  "scaleway_public_ipv4": ["192.0.2.1"],
  "scaleway_public_ipv6": ["2001:db8::1"],
  "scaleway_region": "fr-par",
  "scaleway_ssh_user": "root",
  "scaleway_state": "running",
  "scaleway_tags": ["AUTHORIZED_KEY=ssh", "env=prod", "pré-prod", "role:front", "twice:2", "twice=1", "url=a:b", "🔥"],
  "scaleway_zone": "fr-par-1"
}
`)
	if diff := cmp.Diff(want, w.ok("", "--host", "Web_1")); diff != "" {
		t.Error(diff)
	}
	inventory := w.list("")
	var alone map[string]json.RawMessage
	if err := json.Unmarshal([]byte(want), &alone); err != nil || !cmp.Equal(alone, inventory.hosts["Web_1"]) {
		t.Errorf("--list and --host differ (%v)", err)
	}
	equal(t, strings.Join(inventory.groups["all"].Children, " "), "scw_private_network_backend scw_product_instance "+
		"scw_project_0b000000_0000_4000_8000_000000000001 scw_region_fr_par scw_state_running scw_tag_env_prod scw_tag_pre_prod "+
		"scw_tag_role_front scw_tag_twice_1 scw_tag_twice_2 scw_tag_url_a_b scw_vpc_core scw_zone_fr_par_1")
	equal(t, w.list("group_by: []").members("ungrouped"), "Web_1")
	equal(
		t,
		w.run("", "--host", "Web_2"),
		outcome{0, "{}\n", "scw-inventory: warning: no host is named \"Web_2\"; did you mean \"Web_1\"?\n"},
	)
	for _, request := range w.api.Requests() {
		equal(t, request.Method, "GET")
	}
}

func TestAccountTextIsInert(t *testing.T) {
	w := newWorld(t, nil)
	network := w.AddNetwork(fakescw.Network{Name: "{{ n }}"})
	w.AddInstance(machine{
		Name: "-{{ x }}\x1b[2J\u202e",
		NICs: nics(network.On("10.0.0.5")),
		With: fakescw.Object{"extra": fakescw.Object{"__ansible_type": "x", "{k": 1, "v": "{"}},
		Tags: words("a={{ 1 }}", "b=#jinja2:x", "c=plain }", "{{ k }}=x", "__ansible_vault=x", "d=\u009b"),
	})
	const config = "include_raw: true\ncompose: {copy: '[scaleway_labels.a]'}"
	host := w.list(config).hosts["____x_____2J_"]
	equal(
		t,
		string(host["scaleway_labels"]),
		`{"a": {"__ansible_unsafe": "{{ 1 }}"}, "b": {"__ansible_unsafe": "#jinja2:x"}, "c": "plain }", "d": "\u009b"}`,
	)
	equal(t, string(host["copy"]), `[{"__ansible_unsafe": "{{ 1 }}"}]`)
	says(t, string(host["scaleway_private_networks"]), `"name": {"__ansible_unsafe": "{{ n }}"}`)
	says(t, string(host["scaleway_raw"]), `"extra": {"v": {"__ansible_unsafe": "{"}}`)
	for _, args := range [][]string{{"--list"}, {"--explain", "10.0.0.5"}, {"--explain", "10.0.0.5", "--format=json"}, {"--ssh-config"}, {"--doctor"}} {
		neverSays(t, w.ok(config, args...), "\x1b", "\u202e", "\u009b")
	}
	neverSays(t, w.run("tags: none", "--list", "--verbose").stderr, "\x1b", "\u202e")
}

func TestProducts(t *testing.T) {
	w := newWorld(t, nil)
	old, recent := w.AddNetwork(fakescw.Network{Name: "old"}), w.AddNetwork(fakescw.Network{Name: "recent"})
	w.AddMetal(
		machine{
			Name:   "metal",
			Public: words("2001:db8::1", "192.0.2.1"),
			NICs:   nics(old.On("fd00::1", "10.9.0.1"), recent.On("10.0.0.1")),
		},
	)
	w.AddMetal(machine{Name: "bare", Public: words("192.0.2.2"), With: fakescw.Object{
		"install":       nil,
		"user_data":     "fake-password",
		"rescue_server": fakescw.Object{"user": "rescue", "password": "fake-password"},
	}})
	w.AddApple(machine{Name: "mac1", Zone: "fr-par-1", Public: words("192.0.2.3"), NICs: nics(old.On("10.9.0.3"))})
	w.AddApple(machine{Name: "mac3", Zone: "fr-par-3", Public: words("192.0.2.4"), State: "busy"})
	w.AddDedibox(123456789012, "192.0.2.5", machine{Name: "box", Public: words("192.0.2.6"), Tags: words("legacy")})

	equal(t, w.list("").names(), "bare mac1 mac3 metal")
	all := w.list("products: all")
	equal(t, all.each("ansible_host"), "bare=192.0.2.2 box=192.0.2.6 mac1=10.9.0.3 mac3=192.0.2.4 metal=10.9.0.1")
	equal(t, all.each("scaleway_ssh_user"), "bare= box= mac1=m1 mac3=m1 metal=ubuntu")
	equal(t, all.members("scw_state_running"), "bare box mac1 metal")
	equal(
		t,
		string(all.hosts["metal"]["scaleway_elastic_metal"]),
		`{"install_status": "completed", "offer_name": "EM-B112X-SSD"}`,
	)
	equal(
		t,
		string(all.hosts["mac1"]["scaleway_apple_silicon"]),
		`{"os": "macos-tahoe", "ssh_username": "m1", "type": "M4-S"}`,
	)
	equal(t, w.list("products: dedibox\ntags: legacy").each("scaleway_public_ipv4"), `box=["192.0.2.6"]`)
	equal(t, string(all.hosts["box"]["scaleway_id"]), `"123456789012"`)
	mac := string(all.hosts["metal"]["scaleway_private_networks"])
	if mac != strings.ToLower(mac) || !strings.Contains(mac, `"02:00:00:`) {
		t.Errorf("IPAM's MAC address is missing or in capitals: %s", mac)
	}

	raw := w.ok("include_raw: true\ncache: true\ncache_dir: ~/kept", "--list")
	says(t, raw, `"rescue_server": {"user": "rescue"}`)
	neverSays(t, raw+w.read(w.cacheFiles("*.fleet")[0]), "fake-password")
	equal(
		t,
		w.list("private_networks: false").each("ansible_host"),
		"bare=192.0.2.2 mac1=192.0.2.3 mac3=192.0.2.4 metal=192.0.2.1",
	)
}

func TestAddressesThatAreNotOffered(t *testing.T) {
	w := newWorld(t, nil)
	w.AddDedibox(1, "", machine{Name: "box", With: fakescw.Object{"interfaces": []fakescw.Object{
		{"type": "ipmi", "ips": []fakescw.Object{{"address": "192.0.2.1", "semantic": "public"}}},
		{"type": "normal", "ips": []fakescw.Object{{"address": "192.0.2.2", "semantic": "ipmi"}}},
	}}})
	w.AddMetal(machine{Name: "leaving", NICs: nics(w.AddNetwork(fakescw.Network{Name: "n"}).On("10.0.0.1"))})
	w.Edit(
		fakescw.MetalAttachments,
		w.IDs(fakescw.MetalAttachments)[0],
		func(o fakescw.Object) { o["status"] = "detaching" },
	)
	equal(t, w.list("products: all").each("ansible_host"), "box= leaving=")
}

func TestClientsOnlyReadAndShareOneCeiling(t *testing.T) {
	w := newWorld(t, fakescw.Fleet(5, 1))
	w.write(".config/scw/config.yaml", "secret_key: "+fakescw.SecretKey+"\nprofiles: {a: {}, b: {}}")
	var inFlight, over atomic.Int64
	w.api.Fault = func(fakescw.Request) *fakescw.Reply {
		defer inFlight.Add(-1)
		if inFlight.Add(1) > 2 {
			over.Add(1)
		}
		time.Sleep(time.Millisecond)
		return nil
	}
	w.list("concurrency: 2\nprofiles: [a, b]")
	equal(t, over.Load(), 0)
	equal(t, new(run).clientOptions(config.Default(), nil).Writes, false)
}

func TestKapsuleNodes(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "node", Tags: words("kapsule=c-1", "pool=p1", "pool-name=big", "node=n1")})
	w.AddInstance(machine{Name: "other", Tags: words("node=mine")})
	inventory := w.list("group_by: [kapsule, tags]")
	equal(
		t,
		inventory.each("scaleway_kapsule"),
		`node={"cluster_id": "c-1", "node_id": "n1", "pool_id": "p1", "pool_name": "big"} other=`,
	)
	equal(t, strings.Join(inventory.groups["all"].Children, " "),
		"scw_kapsule_c_1 scw_kapsule_pool_big scw_tag_kapsule_c_1 scw_tag_node_mine scw_tag_pool_name_big scw_tag_pool_p1")
}

func TestScopeAndFilters(t *testing.T) {
	w := newWorld(t, nil)
	w.AddProject(fakescw.Project, "shop")
	lab := w.AddProject("", "shop-lab")
	w.AddInstance(machine{Name: "a", Tags: words("x", "path=a/b")})
	w.AddInstance(machine{Name: "b", Zone: "nl-ams-1", Tags: words("y", "2024"), State: "stopped in place"})
	w.AddInstance(machine{Name: "c 1", Zone: "it-mil-1", Tags: words("x", "y"), Project: lab})
	w.AddMetal(machine{Name: "d"})
	w.env["SCW_DEFAULT_PROJECT_ID"], w.env["SCW_DEFAULT_ORGANIZATION_ID"], w.env["SCW_DEFAULT_ZONE"] = lab, fakescw.Organization, "fr-par-1"
	for config, want := range map[string]string{
		"":                                       "a b c_1 d",
		"tags: [x, y]":                           "a b c_1",
		"tags: [x, y]\ntags_match: ALL":          "c_1",
		"tags: 2024":                             "b",
		"states: Running":                        "a c_1 d",
		"states: ready":                          "d",
		"states: stopped_in_place":               "b",
		"exclude: {states: running}":             "b",
		"tags: x\nexclude: {tags: path=*}":       "c_1",
		"exclude: {names: ['[!c]*']}":            "c_1",
		"exclude: {names: [c_1, 'a']}":           "b d",
		"zones: par1\nregions: NL-AMS":           "a b",
		"products: elastic_metal":                "d",
		"projects: " + strings.ToUpper(lab):      "c_1",
		"projects: shop":                         "a b d",
		"default_project_only: yes":              "c_1",
		"organizations: " + fakescw.Organization: "a b c_1 d",
		"filters: scaleway_labels.path != 'z'":   "a",
	} {
		if got := w.list(config).names(); got != want {
			t.Errorf("%q: got %q, want %q", config, got, want)
		}
	}
	equal(t, w.list("group_by: project_name").members("scw_project_name_shop_lab"), "c_1")
	equal(t, w.list("tags: y\ncompose: {p: scaleway_project_name}").each("p"), "b=shop c_1=shop-lab")
	says(t, w.fails(1, "projects: shp", "--list"), `did you mean "shop"`)
	twin := w.AddProject("", "shop-lab")
	says(t, w.fails(1, "projects: shop-lab", "--list"), lab, twin)
	says(t, w.fails(1, "zones: [fr-par-1, fr-par-9]", "--list"), "fr-par-9")

	empty, warning := w.warns("zones: fr-par-1\ntags: nothing")
	equal(t, empty.names(), "")
	says(t, warning, "found 1 machine", "config.yml:2) left out 1", "instance in fr-par-1")
	_, warning = w.warns("organizations: " + lab)
	says(t, warning, "found 0 machines", lab)

	delete(w.env, "SCW_DEFAULT_ORGANIZATION_ID")
	w.api.Requests()
	says(t, w.fails(2, "projects: shop", "--list"), "organization_id")
	equal(t, len(w.api.Requests()), 0)
}

func TestProfiles(t *testing.T) {
	w := newWorld(t, nil)
	other := fakescw.NewAccount(2)
	w.api.Accounts["other"] = other
	w.AddInstance(machine{Name: "ours", NICs: nics(w.AddNetwork(fakescw.Network{Name: "n"}).On("10.0.0.1"))})
	theirs := other.AddProject("", "theirs")
	other.AddInstance(machine{Name: "theirs", Project: theirs})
	w.write(".config/scw/config.yaml", "profiles: {prod: {secret_key: "+fakescw.SecretKey+"}, lab: {secret_key: other}, "+
		"again: {secret_key: "+fakescw.SecretKey+"}, gone: {secret_key: revoked}, typo: {secret-key: other}}")

	inventory := w.list("profiles: [again, lab, prod]\ngroup_by: profile")
	equal(t, inventory.each("scaleway_profile"), "ours=again theirs=lab")
	equal(t, inventory.each("scaleway_private_ipv4"), `ours=["10.0.0.1"] theirs=[]`)
	equal(t, inventory.members("scw_profile_lab"), "theirs")
	equal(t, w.list("profile: lab").names(), "theirs")
	equal(t, w.list("profiles: [prod, lab]\nprojects: "+theirs).names(), "theirs")
	says(t, w.fails(1, "profiles: [prod, gone]\nallow_partial: true", "--list"), `profile "gone"`)
	says(t, w.fails(1, "profiles: [typo, prod]", "--list"), `"typo" has no secret_key`)
	says(t, w.fails(2, "profiles: [prdo]", "--list"), `did you mean "prod"`)
}

func TestIPAMIsReadInBulk(t *testing.T) {
	w := newWorld(t, fakescw.Fleet(1000, 1))
	equal(t, len(w.list("").hosts), 1000)
	calls := map[fakescw.Kind]int{}
	for _, request := range w.api.Requests() {
		if calls[request.Kind]++; request.Kind == fakescw.Leases {
			equal(t, request.Query.Get("project_id"), fakescw.Project)
		}
	}
	want := map[fakescw.Kind]int{
		fakescw.Instances:    28,
		fakescw.MetalServers: 6,
		fakescw.AppleServers: 2,
		fakescw.Leases:       40,
		fakescw.Networks:     3,
		fakescw.VPCs:         3,
	}
	if diff := cmp.Diff(want, calls); diff != "" {
		t.Error(diff)
	}
}

func TestVerbose(t *testing.T) {
	w := newWorld(t, fakescw.Demo())
	w.env["SCW_INVENTORY_VERBOSE"] = "1"
	got := w.run("states: running", "--list")
	says(
		t,
		got.stderr,
		"GET /instance/v1/zones/fr-par-1/servers?",
		" calls in ",
		`left out "demo-stopped"`,
		"instance: 7 hosts, of 8 found",
	)
	neverSays(t, got.stderr, fakescw.SecretKey)
}
