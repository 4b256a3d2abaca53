package cli

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
)

type object = fakescw.Object

func daysAhead(days int) string { return time.Now().UTC().AddDate(0, 0, days).Format(time.RFC3339) }

type auditReport struct {
	Findings []struct {
		Rule, Severity, Name, Message string
		Excepted                      bool
		ProjectID                     string `json:"project_id"`
	}
	Unchecked []struct{ Rule, Reason string }
}

func (w *world) audit(exit int, config string) (report auditReport) {
	w.t.Helper()
	got := w.run(config, "--audit", "--format", "json")
	if err := json.Unmarshal([]byte(got.stdout), &report); err != nil || got.exit != exit {
		w.t.Fatalf("%q: exit %d, want %d\n%s\n%s", config, got.exit, exit, got.stdout, got.stderr)
	}
	return report
}

func (r auditReport) names() string {
	var names []string
	for _, finding := range r.Findings {
		names = append(names, finding.Name)
	}
	return strings.Join(names, " ")
}

func (r auditReport) uncheckedRules() string {
	var rules []string
	for _, unchecked := range r.Unchecked {
		rules = append(rules, unchecked.Rule)
	}
	return strings.Join(rules, " ")
}

// newFlawedWorld has, for each rule, what it should find and the nearest thing that it should not.
func newFlawedWorld(t *testing.T) *world {
	w := newWorld(t, nil)
	w.addFlawedHosts()
	w.addFlawedStorage()
	w.addFlawedServices()
	w.addFlawedClusters()
	return w
}

func (w *world) add(kind fakescw.Kind, place, parent string, fields object) string {
	fields["project_id"] = fakescw.Project
	return w.Add(kind, fakescw.Location{Place: place, Parent: parent}, fields)
}

func (w *world) addFlawedHosts() {
	https := w.AddSecurityGroup(fakescw.SecurityGroup{Name: "https", Inbound: "drop", Rules: []firewallRule{{From: 443}}})
	planned := func(days int) []object { return []object{{"reason": "disk", "start_date": daysAhead(days)}} }
	network := w.AddNetwork(fakescw.Network{Name: "backend"})

	w.AddInstance(machine{Name: "web", Public: words("192.0.2.1"), Tags: words("env=prod"), Group: https})
	w.AddInstance(machine{Name: "open", Zone: "nl-ams-1", Public: words("192.0.2.2"), Tags: words("env")})
	w.AddInstance(machine{Name: "shell", NICs: nics(network.On("10.0.0.7")), With: object{"maintenances": planned(3)}})
	w.AddInstance(machine{
		Name: "site", NICs: nics(network.On("10.0.0.8")), Tags: words("env:dev"), With: object{"maintenances": planned(20)},
	})
	w.AddInstance(machine{
		Name: "cold", State: "stopped", Tags: words("env=dev"), With: object{"modification_date": daysAhead(-31)},
	})
	w.AddInstance(machine{
		Name: "nap", State: "stopped", Tags: words("env=dev"),
		With: object{"modification_date": daysAhead(-29), "end_of_service": true},
	})
	w.AddDefaults()

	gateway := w.AddGateway(fakescw.Gateway{Address: "192.0.2.9", Network: network})
	w.AddForward(gateway, 443, "10.0.0.7", 22)
	w.AddForward(gateway, 8443, "10.0.0.8", 443)
}

func (w *world) addFlawedStorage() {
	const zone = "fr-par-2"
	w.add(fakescw.InstanceIPs, zone, "", object{"address": "198.51.100.1", "state": "detached"})
	w.add(fakescw.InstanceIPs, zone, "", object{"address": "198.51.100.9", "server": object{"id": "s"}})
	w.add(fakescw.InstanceIPs, zone, "", object{"address": nil, "prefix": "2001:db8::/64"})
	w.add(fakescw.FlexibleIPs, zone, "", object{"ip_address": "198.51.100.2", "status": "ready"})
	w.add(fakescw.FlexibleIPs, zone, "", object{"ip_address": "2001:db8::/64", "status": "ready"})
	w.add(fakescw.LoadBalancerIPs, zone, "", object{"ip_address": "198.51.100.3", "lb_id": nil})
	w.add(fakescw.LoadBalancerIPs, zone, "", object{"ip_address": "198.51.100.8", "lb_id": "l"})
	w.add(fakescw.GatewayIPs, zone, "", object{"address": "198.51.100.4", "gateway_id": nil})

	add := func(kind fakescw.Kind, fields object) { w.add(kind, zone, "", fields) }
	add(fakescw.BlockVolumes, object{"name": "orphan", "created_at": daysAhead(-8)})
	add(fakescw.BlockVolumes, object{"name": "moving", "created_at": daysAhead(-80), "last_detached_at": daysAhead(-6)})
	add(fakescw.Volumes, object{"name": "local", "creation_date": daysAhead(-8), "server": nil})
	add(fakescw.Volumes, object{"name": "mounted", "creation_date": daysAhead(-8), "server": object{"id": "s"}})

	add(fakescw.BlockSnapshots, object{"name": "left", "created_at": daysAhead(-31)})
	add(fakescw.Snapshots, object{"name": "left-local", "creation_date": daysAhead(-31)})
	add(fakescw.Snapshots, object{"name": "young", "creation_date": daysAhead(-29)})
}

func (w *world) addFlawedServices() {
	lb := w.AddBalancer(fakescw.Balancer{Name: "edge"})
	w.AddBackend(lb, fakescw.Backend{Name: "good", Pool: words("192.0.2.1")})
	w.AddBackend(lb, fakescw.Backend{Name: "sick", Pool: words("192.0.2.1", "192.0.2.66")})
	w.AddBackend(lb, fakescw.Backend{Name: "empty"})
	w.SetSick("192.0.2.66", true)
	ends := map[string]string{"soon": daysAhead(29), "later": daysAhead(31), "pending": "0001-01-01T00:00:00Z"}
	for name, end := range ends {
		w.add(fakescw.Certificates, "fr-par-1", lb, object{"name": name, "not_valid_after": end})
	}

	public := []object{{"port": 1, "public_network": object{}}}
	w.AddDatabase(fakescw.Database{Name: "wide", Public: "192.0.2.50", Allowed: words("0.0.0.0/0")})
	w.AddDatabase(fakescw.Database{Name: "narrow", Public: "192.0.2.51", Allowed: words("198.51.100.0/24")})
	w.AddDatabase(fakescw.Database{Name: "inside", Allowed: words("0.0.0.0/0")})
	anyone := []object{{"ip_cidr": "0.0.0.0/0"}}
	w.add(fakescw.RedisClusters, "pl-waw-1", "", object{"name": "redis", "endpoints": public, "acl_rules": anyone})
	w.add(fakescw.MongoDBInstances, "fr-par", "", object{"name": "mongo", "endpoints": public})
}

func (w *world) addFlawedClusters() {
	const region = "nl-ams"
	w.add(fakescw.K8sVersions, region, "", object{"name": "1.35.4", "end_of_life_at": daysAhead(300)})
	w.add(fakescw.K8sVersions, region, "", object{"name": "1.3.9", "end_of_life_at": daysAhead(10)})
	w.add(fakescw.K8sClusters, region, "", object{"name": "ending", "version": "1.3.1", "upgrade_available": true})
	w.add(fakescw.K8sClusters, region, "", object{"name": "ended", "version": "1.2.0"})

	cluster := w.add(fakescw.K8sClusters, region, "", object{"name": "fresh", "version": "1.35.1"})
	for _, status := range words("ready", "creating", "upgrading", "deleting", "not_ready", "locked") {
		w.add(fakescw.K8sNodes, region, cluster, object{"name": status, "status": status})
	}
}

func TestEachAuditRule(t *testing.T) {
	w := newFlawedWorld(t)
	for rule, want := range map[string]string{
		"open_ports:":                            "open shell",
		"open_ports: {allow: TCP/22}":            "open site web",
		"open_ports: {allow: [tcp/1-65535]}":     "open",
		"public_ip:":                             "open web",
		"required_tags: {keys: env}":             "shell",
		"allowed_zones: {zones: par1}":           "open",
		"stopped_since:":                         "cold",
		"planned_maintenance:":                   "shell",
		"planned_maintenance: {within_days: 30}": "shell site",
		"end_of_service:":                        "nap",
		"unused_ip:":                             "198.51.100.1 198.51.100.2 198.51.100.3 198.51.100.4",
		"unused_volume:":                         "local orphan",
		"unused_snapshot:":                       "left left-local",
		"version_drift: {max_minor_behind: 32}":  "ended",
		"unhealthy_backend:":                     "empty sick",
		"open_database:":                         "mongo redis wide",
		"expires_within:":                        "soon ended ending",
		"upgrade_available:":                     "ending",
		"unhealthy_node:":                        "locked not_ready",

		`expression: {that: ["scaleway_labels.env != 'dev'", scaleway_type.cpus > 4]}`: "cold nap open shell site",
	} {
		t.Run(rule, func(t *testing.T) { equal(t, w.audit(3, "audit:\n  rules:\n    "+rule).names(), want) })
	}
}

func TestAnAuditsExpressionSeesParentGroups(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "db", Tags: words("env=prod")})
	w.AddInstance(machine{Name: "untagged"})

	const config = `keyed_groups: {key: scaleway_labels.env, prefix: env, parent_group: managed}
audit: {rules: {expression: {that: "'managed' in group_names"}}}`
	equal(t, w.audit(3, config).names(), "untagged")
}

func TestAnAuditKeepsToItsScopeAndItsOwnCalls(t *testing.T) {
	w := newFlawedWorld(t)
	equal(t, w.audit(3, "regions: pl-waw\naudit: {rules: [open_database, unhealthy_backend]}").names(), "redis")
	equal(t, w.audit(0, "projects: "+w.NewID()+"\naudit: {rules: [unused_ip, open_database]}").names(), "")

	kinds := func(config string, args ...string) string {
		w.api.Requests()
		w.run(config, args...)
		seen := map[fakescw.Kind]bool{}
		for _, request := range w.api.Requests() {
			seen[request.Kind] = true
		}
		return fmt.Sprint(seen)
	}
	equal(t, kinds("facts: all\naudit: {rules: upgrade_available}", "--audit"), "map[k8s_clusters:true]")
	equal(t, kinds("facts: all\naudit: {rules: public_ip}", "--audit"), kinds("", "--list"))

	const policy = "audit: {rules: {open_ports: null, expression: {that: [scaleway_type, scaleway_project_name]}}}"
	equal(t, w.ok(policy, "--list"), w.ok("", "--list"))
}

func TestAnAuditNeverPassesWhatItCouldNotRead(t *testing.T) {
	w := newFlawedWorld(t)
	const hostRules = "open_ports stopped_since planned_maintenance end_of_service drained_host"

	for kind, want := range map[fakescw.Kind][2]string{
		fakescw.Instances:          {hostRules, "InstancesReadOnly"},
		fakescw.SecurityGroupRules: {"open_ports", "InstancesReadOnly"},
		fakescw.Gateways:           {"open_ports", "VPCGatewayReadOnly"},
		fakescw.FlexibleIPs:        {"unused_ip", "ElasticMetalReadOnly"},
		fakescw.BlockVolumes:       {"unused_volume", "BlockStorageReadOnly"},
		fakescw.BlockSnapshots:     {"unused_snapshot", "BlockStorageReadOnly"},
		fakescw.LoadBalancers:      {"unhealthy_backend expires_within", "LoadBalancersReadOnly"},
		fakescw.BackendStats:       {"unhealthy_backend", "LoadBalancersReadOnly"},
		fakescw.RDBACLs:            {"open_database", "RelationalDatabasesReadOnly"},
		fakescw.K8sVersions:        {"expires_within", "KubernetesReadOnly"},
		fakescw.K8sClusters:        {"expires_within upgrade_available unhealthy_node", "KubernetesReadOnly"},
	} {
		t.Run(string(kind), func(t *testing.T) {
			w.refuse(kind, "", fakescw.Denied())
			report := w.audit(1, "allow_partial: true")
			equal(t, report.uncheckedRules(), want[0])
			says(t, report.Unchecked[0].Reason, want[1])
			neverSays(t, report.names(), "fresh")
		})
	}

	w.api.Fault = nil
	equal(t, w.audit(1, "private_networks: false").uncheckedRules(), "open_ports")
	equal(t, w.audit(1, "min_hosts: 99").uncheckedRules(), hostRules)
	says(t, w.audit(1, "audit: {rules: {expression: {that: scaleway_name + 1}}}").Unchecked[0].Reason, "failed")
}

func TestAuditExceptions(t *testing.T) {
	w := newFlawedWorld(t)
	policy := func(name string, days int) string {
		const exception = "{rule: stopped_since, name: %s, reason: archive, owner: ops, expires_at: %.10s}"
		return "audit:\n  rules: [stopped_since]\n  exceptions: " + fmt.Sprintf(exception, name, daysAhead(days))
	}
	summary := func(report auditReport) string {
		var lines []string
		for _, f := range report.Findings {
			lines = append(lines, fmt.Sprint(f.Rule, " ", f.Severity, " ", f.Excepted))
		}
		return strings.Join(lines, ", ")
	}

	equal(t, summary(w.audit(0, policy("co*", 0))), "stopped_since fail true")
	equal(t, summary(w.audit(3, policy("co*", -1))), "exception fail false, stopped_since fail false")
	equal(t, summary(w.audit(3, policy("other", 9))), "stopped_since fail false, exception warn false")

	w.refuse(fakescw.Instances, "", fakescw.Denied())
	equal(t, summary(w.audit(1, policy("co*", 9))), "")
}

func TestAuditPolicyMistakes(t *testing.T) {
	w := newWorld(t, nil)
	for policy, want := range map[string]string{
		"rules: {open_port: null}":                             `did you mean "open_ports"`,
		"rules: {open_ports: {alow: tcp/22}}":                  `did you mean "allow"`,
		"rules: {open_ports: {allow: 22}}":                     "write tcp/22",
		"rules: {open_ports: {allow: tcp/9-1}}":                "not a range",
		"rules: {open_ports: {severity: error}}":               "fail or warn",
		"rules: [required_tags]":                               "needs keys",
		"rules: {expression: {that: scaleway_nme}}":            `did you mean "scaleway_name"`,
		"exceptions: [{rule: open_ports, name: x}]":            "also needs reason, owner, expires_at",
		"exceptions: [{rule: open_ports, expires_at: 1/3/27}]": "is not a date",

		"exceptions: [{rule: public_ip, project: prod, " + acceptedUntil2099 + "}]":        "also needs name, id or tags",
		"exceptions: [{rule: unused_ip, tags: vpn, " + acceptedUntil2099 + "}]":            "unused_ip judges no host",
		"exceptions: [{rule: public_ip, name: x, tags: [], " + acceptedUntil2099 + "}]":    "tags is empty",
		"exceptions: [{rule: public_ip, name: x, project: '', " + acceptedUntil2099 + "}]": "project is empty",
	} {
		t.Run(want, func(t *testing.T) { says(t, w.fails(2, "\naudit: {"+policy+"}", "--audit"), "config.yml:2", want) })
	}
	equal(t, len(w.api.Requests()), 0)
}

func TestAnAuditIsNoFlood(t *testing.T) {
	w := newWorld(t, fakescw.FurnishedFleet(300))
	w.AddVolume(fakescw.Volume{Name: "\x1b[2J`[x](y)"})

	report := w.ok("", "--audit")
	says(t, report, "WARN open_ports: 100 findings", "and 80 more", "Judged 300 hosts", `\x1b[2J`)
	equal(t, strings.Count(report, "fix: narrow"), 1)
	says(t, w.ok("", "--audit", "--format", "markdown"), "- `\\x1b[2J\\u0060[x](y)` (volume in fr-par-1)")

	empty := newWorld(t, nil).ok("audit: {rules: [public_ip, unused_ip]}", "--audit")
	equal(t, empty, "Judged 0 hosts, 0 IPs.\nNo finding.\n")
}
