package providers

import (
	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
)

// auditSources is what only the audit reads.
var auditSources = []source{
	{name: models.SourcePublicIPs, resource: catalog.InstanceIP, read: readPublicIPs},
	{name: models.SourceVolumeUse, resource: catalog.BlockVolume, read: readVolumeUse},
	{name: models.SourceDatabaseAccess, resource: catalog.RDBInstance, read: readDatabaseAccess},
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
