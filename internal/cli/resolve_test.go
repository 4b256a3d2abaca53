package cli

import (
	"fmt"
	"testing"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/providers"
)

func TestResolveIsExact(t *testing.T) {
	w := newWorld(t, nil)
	for n := 100; n < 220; n++ {
		w.AddInstance(machine{Name: fmt.Sprint("server", n)})
	}
	says(t, w.fails(1, "", "--resolve", "instance", "server1"), `did you mean "server100"`)
	says(t, w.fails(1, "", "--resolve", "instance", "sevrer219"), `did you mean "server219"`)
	lab := w.AddProject("", "lab")
	far := w.AddInstance(machine{Name: "server1", Zone: "nl-ams-2", Project: lab})
	equal(t, w.ok("", "--resolve", "instance", "server1"), far+"\n")

	near := w.AddInstance(machine{Name: "server1"})
	says(t, w.fails(1, "", "--resolve", "instance", "server1"), far+"  nl-ams-2", near+"  fr-par-1")
	equal(t, w.ok("regions: fr-par", "--resolve", "instance", "server1"), near+"\n")
	equal(t, w.ok("projects: "+lab, "--resolve", "instance", "server1"), far+"\n")

	says(t, w.fails(1, "zones: [fr-par-1, nl-asm-2]", "--resolve", "instance", "server1"), "nl-asm-2")
	w.refuse(fakescw.Instances, "nl-ams-2", outage)
	says(t, w.fails(1, "allow_partial: true\nretries: 0", "--resolve", "instance", "server1"), "nl-ams-2")
}

func TestEveryKindResolves(t *testing.T) {
	w := newWorld(t, nil)
	w.env["SCW_DEFAULT_ORGANIZATION_ID"] = fakescw.Organization
	add := func(kind fakescw.Kind, place, parent string) string {
		w.Add(kind, fakescw.Location{Place: place, Parent: parent}, fakescw.Object{"name": "it-too"})
		return w.Add(kind, fakescw.Location{Place: place, Parent: parent}, fakescw.Object{"name": "it"})
	}
	const zone = "fr-par-1"
	balancer := add(fakescw.LoadBalancers, zone, "")
	ids := map[string]string{
		"instance": add(
			fakescw.Instances,
			zone,
			"",
		),
		"elastic_metal": add(fakescw.MetalServers, zone, ""),
		"apple_silicon": add(fakescw.AppleServers, zone, ""),
		"private_network": add(
			fakescw.Networks,
			"pl-waw",
			"",
		),
		"vpc":             add(fakescw.VPCs, "it-mil", ""),
		"project":         add(fakescw.Projects, "", ""),
		"security_group":  add(fakescw.SecurityGroups, zone, ""),
		"placement_group": add(fakescw.PlacementGroups, zone, ""),
		"volume": add(
			fakescw.Volumes,
			zone,
			"",
		),
		"snapshot":    add(fakescw.Snapshots, zone, ""),
		"image":       add(fakescw.Images, zone, ""),
		"lb":          balancer,
		"lb_backend":  add(fakescw.Backends, zone, balancer),
		"lb_frontend": add(fakescw.Frontends, zone, balancer),
	}
	for _, kind := range providers.Kinds() {
		equal(t, w.ok("", "--resolve", kind, "it"), ids[kind]+"\n")
		says(t, helpText, " "+kind)
	}
	twin := add(fakescw.Backends, zone, w.IDs(fakescw.LoadBalancers)[0])
	says(t, w.fails(1, "", "--resolve", "lb_backend", "it"), twin, "lb it-too")

	w.api.Requests()
	for _, kind := range words("ip", "route", "private_nic", "security_group_rule") {
		says(t, w.fails(2, "", "--resolve", kind, "x"), "has no name")
	}
	says(t, w.fails(2, "", "--resolve", "instnace", "x"), `did you mean "instance"`)
	equal(t, len(w.api.Requests()), 0)
}
