package providers

import (
	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

// auditSources is what only the audit reads.
var auditSources = []source{
	{
		name: models.SourcePublicIPs, resource: catalog.InstanceIP, read: readPublicIPs,
		alsoReads: []*catalog.Resource{catalog.FlexibleIP, catalog.LBIP, catalog.GatewayIP},
	},
	{
		name: models.SourceVolumeUse, resource: catalog.BlockVolume, read: readVolumeUse,
		alsoReads: []*catalog.Resource{catalog.InstanceVolume},
	},
	{
		name: models.SourceSnapshotUse, resource: catalog.BlockSnapshot, read: readSnapshotUse,
		alsoReads: []*catalog.Resource{catalog.InstanceSnapshot, catalog.InstanceImage},
	},
	{
		name: models.SourceDatabaseAccess, resource: catalog.RDBInstance, read: readDatabaseAccess,
		alsoReads: []*catalog.Resource{catalog.RedisCluster, catalog.MongoDBInstance},
	},
	{name: models.SourceOwnBalancers, resource: catalog.LB, read: readOwnBalancers},
	{
		name: models.SourceBackendHealth, resource: catalog.LB, read: readBackendHealth,
		needs: []models.Source{models.SourceOwnBalancers},
	},
	{
		name: models.SourceCertificates, resource: catalog.LB, read: readCertificates,
		needs: []models.Source{models.SourceOwnBalancers},
	},
	{name: models.SourceClusters, resource: catalog.K8sCluster, read: readClusters},
	{
		name: models.SourceNodes, resource: catalog.K8sCluster, read: readNodes,
		needs: []models.Source{models.SourceClusters},
	},
	{
		name: models.SourceKubernetesVersions, resource: catalog.K8sCluster, read: readKubernetesVersions,
		needs: []models.Source{models.SourceClusters},
	},
}

// PermissionsOf names the IAM permission sets that read these sources, and the sources that those await.
func PermissionsOf(names []models.Source) []string {
	var permissions []string
	for _, source := range wantedSources(Scope{Sources: names}) {
		permissions = append(permissions, source.resource.ReadPermission())
		for _, resource := range source.alsoReads {
			permissions = append(permissions, resource.ReadPermission())
		}
	}

	return sortedSet(permissions)
}
