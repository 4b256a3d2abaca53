package day2

import (
	"slices"
	"strings"

	"scw-inventory/internal/place"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/value"
)

// hostArgument is where a plugin describes inventory_hostname, and how the task runs on that host.
const hostArgument = "_scw_host"

// play is what Ansible knows of the hosts that a task runs for.
type play struct {
	host        playHost // inventory_hostname
	runOnce     bool
	isDelegated bool // to a host other than the controller

	// machines is the hosts whose account the task must keep to: the host or, under run_once, its whole batch.
	machines []playHost
}

// playHost holds a host's name and its scaleway_ variables.
type playHost struct {
	name, id, zone, product, projectID, profile string

	nodeID string // if the host is a Kapsule node
}

func readPlay(described value.Map) play {
	p := play{host: readHost(described), runOnce: isTrue(described, "run_once")}

	notOtherHosts := []string{"", "localhost", "127.0.0.1", "::1", p.host.name}
	for _, delegate := range itemsOf(at(described, "delegate_to")) {
		name, _ := delegate.(value.String)
		p.isDelegated = p.isDelegated || !slices.Contains(notOtherHosts, string(name))
	}

	hosts := []playHost{p.host}
	for _, other := range listAt(described, "batch") {
		variables, _ := other.(value.Map)
		hosts = append(hosts, readHost(variables))
	}
	p.machines = slice.Filter(hosts, playHost.isMachine)
	return p
}

func readHost(variables value.Map) playHost {
	return playHost{
		name:      variables.Text("name"),
		id:        variables.Text("id"),
		zone:      variables.Text("zone"),
		product:   variables.Text("product"),
		projectID: strings.ToLower(variables.Text("project_id")),
		profile:   variables.Text("profile"),
		nodeID:    textAt(variables, "kapsule.node_id"),
	}
}

func (h playHost) isMachine() bool { return h.id != "" && h.projectID != "" }

// defaultZone returns the zone of a task that gives none, or "".
func (p play) defaultZone() string {
	zone, isZone := place.Parse(p.host.zone)
	if !isZone || !p.host.isMachine() || p.runOnce || p.isDelegated {
		return ""
	}
	return zone
}

// sharedProfile returns the profile that all the machines have, or "".
func (p play) sharedProfile() string {
	profile := p.machines[0].profile
	if slices.ContainsFunc(p.machines, func(host playHost) bool { return host.profile != profile }) {
		return ""
	}
	return profile
}

// machinePerProject returns the first machine of each project.
func (p play) machinePerProject() []playHost {
	seen := map[string]bool{}
	return slice.Filter(p.machines, func(host playHost) bool {
		isFirst := !seen[host.projectID]
		seen[host.projectID] = true
		return isFirst
	})
}
