package audit

import (
	"fmt"
	"slices"
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

var clusterRules = []Rule{
	{
		Name:      "expires_within",
		Finds:     "A certificate in error; a certificate, or a cluster's minor version, that ends within `days` days",
		Parameter: days, Default: Arguments{Number: 30},
		Sources: []models.Source{models.SourceCertificates, models.SourceKubernetesVersions}, check: expiresWithin,
	},
	{
		Name: "upgrade_available", Finds: "A Kapsule cluster that can be upgraded",
		Sources: []models.Source{models.SourceClusters}, check: upgradeAvailable,
	},
	{
		Name: "version_drift", Finds: "A cluster more than `max_minor_behind` minor versions behind its region's newest",
		Parameter: Parameter{"max_minor_behind", "A number of minor versions"}, Default: Arguments{Number: 1}, OptIn: true,
		Sources: []models.Source{models.SourceKubernetesVersions}, check: versionDrift,
	},
	{
		Name:    "unhealthy_node",
		Finds:   "A Kapsule node that is not ready, locked, under pressure or without a network, or could not be made",
		Sources: []models.Source{models.SourceNodes}, check: unhealthyNode,
	},
}

const upgradeFix = "upgrade it with scw.day2.k8s_cluster_upgrade_action"

func expiresWithin(j *judge) {
	horizon := j.daysFromNow(j.Number)

	eachResource(j, "certificate", j.Fleet.Certificates, func(certificate models.Certificate) verdict {
		const fix = "add a new certificate, and give it to the frontend with scw.day2.lb_frontend"
		where := "on load balancer " + text.Quote(certificate.Balancer) + ", "

		switch {
		case certificate.Failed:
			return verdict{where + "it is in error", fix}
		case certificate.Expires.IsZero() || certificate.Expires.After(horizon):
			return verdict{}
		}
		return verdict{where + "it is valid until " + date(certificate.Expires), fix}
	})

	eachResource(j, "cluster", j.Fleet.Clusters, func(cluster models.Cluster) verdict {
		minor := minorOf(cluster.Version)
		offered := j.versionsIn(cluster.Place)
		index := slices.IndexFunc(offered, func(v models.KubernetesVersion) bool { return minorOf(v.Name) == minor })
		version := "Kubernetes " + text.Safe(minor)

		switch {
		case len(offered) == 0: // the versions could not be read, which leaves the rule unchecked
		case index < 0:
			return verdict{version + " is no longer offered", upgradeFix}
		case !offered[index].EndOfLife.IsZero() && !offered[index].EndOfLife.After(horizon):
			return verdict{version + " is supported until " + date(offered[index].EndOfLife), upgradeFix}
		}
		return verdict{}
	})
}

func (j *judge) versionsIn(region string) []models.KubernetesVersion {
	return slice.Filter(j.Fleet.KubernetesVersions, func(v models.KubernetesVersion) bool { return v.Region == region })
}

// minorOf is "1.31" for "1.31.2". The API lists only the newest patch of each minor version.
func minorOf(version string) string {
	parts := strings.Split(version, ".")
	return strings.Join(parts[:min(len(parts), 2)], ".")
}

func versionDrift(j *judge) {
	eachResource(j, "cluster", j.Fleet.Clusters, func(cluster models.Cluster) verdict {
		behind, newest := 0, ""
		for _, offered := range j.versionsIn(cluster.Place) {
			gap, isComparable := minorsBetween(cluster.Version, offered.Name)
			if !isComparable {
				return j.skip(cluster.Name, text.Quote(cluster.Version)+" cannot be compared with "+text.Quote(offered.Name))
			}
			if gap > behind {
				behind, newest = gap, minorOf(offered.Name)
			}
		}

		if behind <= j.Number {
			return verdict{}
		}
		gap := text.Count(behind, "minor version")
		return verdict{"it runs " + text.Safe(cluster.Version) + ", " + gap + " behind " + text.Safe(newest), upgradeFix}
	})
}

// minorsBetween is 2 from "1.9.4" to "1.11.0". No such count exists between two major versions.
func minorsBetween(from, to string) (gap int, isComparable bool) {
	var fromMajor, fromMinor, toMajor, toMinor int
	_, fromErr := fmt.Sscanf(from, "%d.%d", &fromMajor, &fromMinor)
	_, toErr := fmt.Sscanf(to, "%d.%d", &toMajor, &toMinor)
	return toMinor - fromMinor, fromErr == nil && toErr == nil && fromMajor == toMajor
}

func upgradeAvailable(j *judge) {
	eachResource(j, "cluster", j.Fleet.Clusters, func(cluster models.Cluster) verdict {
		if !cluster.UpgradeAvailable {
			return verdict{}
		}
		return verdict{
			"it runs " + text.Safe(cluster.Version) + ", and can be upgraded",
			"pick a version with scw.day2.k8s_cluster_available_version_info, then use scw.day2.k8s_cluster_upgrade_action",
		}
	})
}

// badConditions is the conditions that Kubernetes sets on a node that is in trouble, though it may still be ready.
var badConditions = []string{"DiskPressure", "MemoryPressure", "PIDPressure", "NetworkUnavailable"}

func unhealthyNode(j *judge) {
	eachResource(j, "node", j.Fleet.Nodes, func(node models.Node) verdict {
		const fix = "reboot it with scw.day2.k8s_node_reboot_action, or replace it with scw.day2.k8s_node_replace_action"
		state := "in cluster " + text.Quote(node.Cluster) + ", it is " + node.Status
		troubles := slice.Filter(badConditions, func(name string) bool { return slices.Contains(node.Conditions, name) })

		switch {
		case slices.Contains([]string{"not_ready", "creation_error", "locked"}, node.Status):
			return verdict{state, fix}
		case node.Status == "ready" && len(troubles) > 0:
			return verdict{state + ", but reports " + strings.Join(troubles, ", "), fix}
		}
		return verdict{}
	})
}
