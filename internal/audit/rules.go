// Package audit judges an account against a policy: what is exposed, broken, expiring or billed for nothing.
// It is given what was read, and calls nothing.
package audit

import (
	"scw-inventory/internal/models"
	"scw-inventory/internal/rule"
)

// Rule is a row of the table. The config's keys, its schema and the manual's list are all made from it.
type Rule struct {
	Name  string
	Finds string // a phrase, in Markdown

	// Parameter is the one key that it takes besides severity, or "". Default is its value unless the policy says.
	Parameter Parameter
	Default   Arguments
	Required  bool // the parameter has no default
	OptIn     bool // it only runs when it is named

	// What it needs read.
	Hosts   bool
	Extras  bool
	Facts   []models.Fact
	Sources []models.Source

	check func(*judge)
}

// Parameter is a rule's key in the config.
type Parameter string

// The parameters.
const (
	Allow      Parameter = "allow"
	Keys       Parameter = "keys"
	Zones      Parameter = "zones"
	Days       Parameter = "days"
	WithinDays Parameter = "within_days"
	That       Parameter = "that"
)

// Arguments is the values of the parameters. A rule reads only its own.
type Arguments struct {
	Allow []models.PortRange
	Keys  []string
	Zones []string
	Days  int // also within_days
	That  []*rule.Rule
}

var web = []models.PortRange{{Protocol: models.TCP, First: 80, Last: 80}, {Protocol: models.TCP, First: 443, Last: 443}}

// Rules returns the table.
func Rules() []Rule {
	return []Rule{
		{
			Name: "open_ports", Finds: "A host with any other port open to the internet, or forwarded to it by a gateway",
			Parameter: Allow, Default: Arguments{Allow: web},
			Hosts: true, Facts: []models.Fact{models.FactFirewall}, check: openPorts,
		},
		{
			Name: "public_ip", Finds: "A host that has a public address", OptIn: true,
			Hosts: true, check: publicIP,
		},
		{
			Name: "required_tags", Finds: "A host that lacks one of these labels or whole tags",
			Parameter: Keys, Required: true,
			Hosts: true, check: requiredTags,
		},
		{
			Name: "allowed_zones", Finds: "A host in any other zone",
			Parameter: Zones, Required: true,
			Hosts: true, check: allowedZones,
		},
		{
			Name: "stopped_since", Finds: "A host that has been stopped and unmodified for that long",
			Parameter: Days, Default: Arguments{Days: 30},
			Hosts: true, Extras: true, check: stoppedSince,
		},
		{
			Name: "planned_maintenance", Finds: "A host on which Scaleway will work by then",
			Parameter: WithinDays, Default: Arguments{Days: 14},
			Hosts: true, Extras: true, check: plannedMaintenance,
		},
		{
			Name: "end_of_service", Finds: "An Instance of a type that Scaleway has retired",
			Hosts: true, Extras: true, check: endOfService,
		},
		{
			Name: "expression", Finds: "A host for which one of these expressions is not true",
			Parameter: That, Required: true,
			Hosts: true, check: expression,
		},
		{
			Name: "unused_ip", Finds: "A public IPv4 address that is attached to nothing",
			Sources: []models.Source{models.SourcePublicIPs}, check: unusedIP,
		},
		{
			Name:      "unused_volume",
			Finds:     "A volume that is attached to nothing, and was neither made nor detached in that time",
			Parameter: Days,
			Default:   Arguments{Days: 7},
			Sources:   []models.Source{models.SourceVolumeUse},
			check:     unusedVolume,
		},
		{
			Name: "unhealthy_backend", Finds: "A backend with no server, or with one that fails its check",
			Sources: []models.Source{models.SourceBackendHealth}, check: unhealthyBackend,
		},
		{
			Name: "open_database", Finds: "A database whose public endpoint any address may reach",
			Sources: []models.Source{models.SourceDatabaseAccess}, check: openDatabase,
		},
		{
			Name: "expires_within", Finds: "A balancer's certificate, or a cluster's minor version, that ends by then",
			Parameter: Days, Default: Arguments{Days: 30},
			Sources: []models.Source{models.SourceCertificates, models.SourceKubernetesVersions}, check: expiresWithin,
		},
		{
			Name: "upgrade_available", Finds: "A Kapsule cluster that can be upgraded",
			Sources: []models.Source{models.SourceClusters}, check: upgradeAvailable,
		},
		{
			Name: "unhealthy_node", Finds: "A Kapsule node that is not ready, locked, or could not be made",
			Sources: []models.Source{models.SourceNodes}, check: unhealthyNode,
		},
	}
}
