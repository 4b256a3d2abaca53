package audit

import (
	"slices"
	"strings"

	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

var clusterRules = []Rule{
	{
		Name: "expires_within", Finds: "A balancer's certificate, or a cluster's minor version, that ends by then",
		Parameter: days, Default: Arguments{Number: 30},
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

func expiresWithin(j *judge) {
	horizon := j.daysFromNow(j.Number)

	eachResource(j, "certificate", j.Fleet.Certificates, func(certificate models.Certificate) verdict {
		if certificate.Expires.IsZero() || certificate.Expires.After(horizon) {
			return verdict{}
		}
		return verdict{
			"on load balancer " + text.Quote(certificate.Balancer) + ", it is valid until " + date(certificate.Expires),
			"add a new certificate, and give it to the frontend with scw.day2.lb_frontend",
		}
	})

	eachResource(j, "cluster", j.Fleet.Clusters, func(cluster models.Cluster) verdict {
		const fix = "upgrade it with scw.day2.k8s_cluster_upgrade_action"
		minor := minorOf(cluster.Version)

		offered := slice.Filter(j.Fleet.KubernetesVersions, func(v models.KubernetesVersion) bool {
			return v.Region == cluster.Place
		})
		index := slices.IndexFunc(offered, func(v models.KubernetesVersion) bool { return minorOf(v.Name) == minor })

		switch {
		case len(offered) == 0: // they could not be read, which leaves the rule unchecked
		case index < 0:
			return verdict{"Kubernetes " + text.Safe(minor) + " is no longer offered", fix}
		case !offered[index].EndOfLife.IsZero() && !offered[index].EndOfLife.After(horizon):
			return verdict{"Kubernetes " + text.Safe(minor) + " is supported until " + date(offered[index].EndOfLife), fix}
		}
		return verdict{}
	})
}

// minorOf is "1.31" for "1.31.2". The API lists only the newest patch of each.
func minorOf(version string) string {
	parts := strings.Split(version, ".")
	return strings.Join(parts[:min(len(parts), 2)], ".")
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

func unhealthyNode(j *judge) {
	eachResource(j, "node", j.Fleet.Nodes, func(node models.Node) verdict {
		if !slices.Contains([]string{"not_ready", "creation_error", "locked"}, node.Status) {
			return verdict{}
		}
		return verdict{
			"in cluster " + text.Quote(node.Cluster) + ", it is " + node.Status,
			"reboot it with scw.day2.k8s_node_reboot_action, or replace it with scw.day2.k8s_node_replace_action",
		}
	})
}
