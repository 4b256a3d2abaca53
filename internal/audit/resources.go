package audit

import (
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"scw-inventory/internal/facts"
	"scw-inventory/internal/models"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

type audited interface{ Identity() models.Audited }

func eachResource[T audited](j *judge, kind Kind, resources []T, decide func(T) verdict) {
	each(j, kind, resources, T.Identity, decide)
}

func unusedIP(j *judge) {
	eachResource(j, KindIP, j.Fleet.PublicIPs, func(ip models.PublicIP) verdict {
		if ip.Attached {
			return verdict{}
		}
		return verdict{
			"it is reserved for " + ip.For + ", and attached to nothing",
			"release it or attach it, since it is billed",
		}
	})
}

func unusedVolume(j *judge) {
	eachResource(j, KindVolume, j.Fleet.VolumeUses, func(volume models.VolumeUse) verdict {
		if volume.Attached || volume.LastUsed.After(j.daysFromNow(-j.Days)) {
			return verdict{}
		}

		problem := fmt.Sprintf("its %d GB are attached to nothing", volume.Size/1e9)
		if !volume.LastUsed.IsZero() {
			problem += ", since " + date(volume.LastUsed)
		}
		return verdict{problem, "delete it, since it is billed; take a snapshot first if its data may matter"}
	})
}

func unhealthyBackend(j *judge) {
	eachResource(j, KindBackend, j.Fleet.BackendHealth, func(backend models.BackendHealth) verdict {
		where := "on load balancer " + text.Quote(backend.Balancer) + ", "

		var failing []string
		for _, address := range slices.SortedFunc(slices.Values(backend.Failing), netip.Addr.Compare) {
			failing = append(failing, address.String())
		}

		switch {
		case backend.Servers == 0:
			return verdict{
				where + "it has no server",
				"restore a drained host with scw.day2.lb_drain, or add one with scw.day2.lb_backend_server",
			}
		case failing != nil:
			return verdict{
				fmt.Sprintf("%sthe check fails on %s, of %s", where, text.Some(failing), text.Count(backend.Servers, "server")),
				"mend the server, or take it out with scw.day2.lb_backend_server",
			}
		}
		return verdict{}
	})
}

func openDatabase(j *judge) {
	eachResource(j, KindDatabase, j.Fleet.DatabaseAccess, func(database models.DatabaseAccess) verdict {
		wide := slices.IndexFunc(database.Allowed, facts.IsWholeInternet)

		switch {
		case !database.Public:
		case database.Kind == models.MongoDB:
			return verdict{
				"it has a public endpoint, and MongoDB has no list of allowed addresses",
				"remove the public endpoint, and use a Private Network",
			}
		case wide >= 0:
			return verdict{
				"its public endpoint allows " + database.Allowed[wide].String(),
				"narrow its allowed IPs in the console, or remove the public endpoint",
			}
		}
		return verdict{}
	})
}

func expiresWithin(j *judge) {
	horizon := j.daysFromNow(j.Days)

	eachResource(j, KindCertificate, j.Fleet.Certificates, func(certificate models.Certificate) verdict {
		if certificate.Expires.IsZero() || certificate.Expires.After(horizon) {
			return verdict{}
		}
		return verdict{
			"on load balancer " + text.Quote(certificate.Balancer) + ", it is valid until " + date(certificate.Expires),
			"add a new certificate, and give it to the frontend with scw.day2.lb_frontend",
		}
	})

	eachResource(j, KindCluster, j.Fleet.Clusters, func(cluster models.Cluster) verdict {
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
	eachResource(j, KindCluster, j.Fleet.Clusters, func(cluster models.Cluster) verdict {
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
	eachResource(j, KindNode, j.Fleet.Nodes, func(node models.Node) verdict {
		if !slices.Contains([]string{"not_ready", "creation_error", "locked"}, node.Status) {
			return verdict{}
		}
		return verdict{
			"in cluster " + text.Quote(node.Cluster) + ", it is " + node.Status,
			"reboot it with scw.day2.k8s_node_reboot_action, or replace it with scw.day2.k8s_node_replace_action",
		}
	})
}
