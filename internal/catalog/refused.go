package catalog

// The reasons that several APIs share.
const (
	createsOrDeletes = "It creates or deletes a resource, which is Terraform's job"
	replacesList     = "It replaces a whole list: it would delete what a task left out, and hosts would undo each other"
	replacesResource = "It replaces every field, where the module's own call changes only those that differ"
	rewires          = "It attaches or detaches a resource, which is Terraform's job"
	givesSecret      = "It returns or sets a credential"
	changesContract  = "It changes what is ordered or committed to"
	onlyRead         = "Databases are only read"
	notBuilt         = "No module has been written for it"
)

// Refused returns the operations that no module calls, among those on the resources that have modules.
// Generation fails for one that is neither called nor named here.
func (a *API) Refused() []Refusal {
	return map[*API][]Refusal{
		instanceAPI: {
			refuse(createsOrDeletes,
				"CreateIP", "CreateImage", "CreatePlacementGroup", "CreatePrivateNIC", "CreateSecurityGroup",
				"CreateSecurityGroupRule", "CreateServer", "CreateSnapshot", "CreateVolume",
				"DeleteIP", "DeletePlacementGroup", "DeletePrivateNIC", "DeleteSecurityGroup",
				"DeleteSecurityGroupRule", "DeleteServer", "DeleteVolume"),
			refuse(rewires, "AttachServerFileSystem", "AttachServerVolume", "DetachServerFileSystem", "DetachServerVolume"),
			refuse(replacesList, "SetPlacementGroupServers", "UpdatePlacementGroupServers", "SetSecurityGroupRules"),
			refuse(replacesResource,
				"SetImage", "SetPlacementGroup", "SetSecurityGroup", "SetSecurityGroupRule", "SetServer", "SetSnapshot"),
			refuse("Another call returns the same", "ListServerActions", "ListDefaultSecurityGroupRules"),
			refuse(notBuilt, "SetServerUserData", "DeleteServerUserData"),
		},
		lbAPI: {
			refuse(createsOrDeletes,
				"CreateACL", "CreateBackend", "CreateCertificate", "CreateFrontend", "CreateIP", "CreateLB", "CreateRoute",
				"CreateSubscriber", "DeleteACL", "DeleteBackend", "DeleteCertificate", "DeleteFrontend", "DeleteLB",
				"DeleteRoute", "ReleaseIP"),
			refuse(rewires, "AttachIpamIP", "AttachPrivateNetwork", "DetachPrivateNetwork"),
			refuse(replacesList, "SetACLs", "SetBackendServers"),
			refuse(notBuilt, "TransferToIpam"),
		},
		k8sAPI: {
			refuse(createsOrDeletes, "CreateCluster", "CreatePool", "DeleteCluster", "DeleteNode", "DeletePool"),
			refuse(givesSecret, "AuthExternalNode", "GetClusterKubeConfig", "GetUserData", "ListUserData"),
			refuse(replacesList, "SetClusterACLRules", "SetPoolLabels", "SetPoolStartupTaints", "SetPoolTaints"),
		},
		vpcAPI: {
			refuse(createsOrDeletes,
				"CreateIngressRule", "CreatePrivateNetwork", "CreateRoute", "CreateVPC", "CreateVPCConnector",
				"DeleteIngressRule", "DeletePrivateNetwork", "DeleteRoute", "DeleteVPC", "DeleteVPCConnector"),
			refuse(replacesList, "SetACL", "SetPrivateNetworksObjectStoragePrivateAccess"),
			refuse(notBuilt,
				"EnableCustomRoutesPropagation", "AddPrivateNetworkObjectStoragePrivateAccess",
				"DeletePrivateNetworkObjectStoragePrivateAccess"),
		},
		ipamAPI: {
			refuse(createsOrDeletes, "BookIP", "ReleaseIP"),
			refuse(rewires, "AttachIP", "DetachIP", "MoveIP"),
		},
		blockAPI: {
			refuse(createsOrDeletes,
				"CreateSnapshot", "DeleteVolume", "ImportSnapshotFromObjectStorage"),
			refuse(notBuilt, "ExportSnapshotToObjectStorage"),
		},
		metalAPI: {
			refuse(createsOrDeletes, "CreateServer", "DeleteServer"),
			refuse("It erases the disks", "InstallServer"),
			refuse(givesSecret, "GetBMCAccess", "StartBMCAccess", "StopBMCAccess"),
			refuse(changesContract,
				"AddOptionServer", "DeleteOptionServer", "MigrateServerToMonthlyOffer", "UpdateServerCommitment",
				"UpgradeServerCommitment"),
			refuse(notBuilt, "GetServerMetrics", "ListServerEvents", "UpdateIP"),
		},
		appleAPI: {
			refuse(createsOrDeletes, "CreateServer", "DeleteServer"),
			refuse("It erases the disks", "ReinstallServer"),
			refuse(notBuilt, "UpdateServer"),
		},
		rdbAPI: {
			refuse(onlyRead,
				"AddInstanceACLRules", "AddInstanceSettings", "ApplyInstanceMaintenance", "CloneInstance", "CreateDatabase",
				"CreateEndpoint", "CreateInstance", "CreateSnapshot", "CreateUser", "DeleteDatabase", "DeleteInstance",
				"DeleteInstanceACLRules", "DeleteInstanceSettings", "DeleteUser", "PrepareInstanceLogs",
				"PurgeInstanceLogs", "RenewInstanceCertificate", "RestartInstance", "SetInstanceACLRules",
				"SetInstanceSettings", "SetPrivilege", "UpdateInstance", "UpdateUser", "UpgradeInstance"),
			refuse(notBuilt,
				"GetInstanceCertificate", "GetInstanceMetrics", "ListDatabases", "ListInstanceLogs",
				"ListInstanceLogsDetails", "ListPrivileges", "ListUsers"),
		},
		redisAPI: {
			refuse(onlyRead,
				"AddACLRules", "AddClusterSettings", "AddEndpoints", "CreateCluster", "DeleteCluster", "DeleteClusterSetting",
				"MigrateCluster", "RenewClusterCertificate", "SetACLRules", "SetClusterSettings", "SetEndpoints",
				"UpdateCluster"),
			refuse(notBuilt, "GetClusterCertificate", "GetClusterMetrics"),
		},
		mongodbAPI: {
			refuse(onlyRead,
				"CreateInstance", "CreateUser", "DeleteInstance", "DeleteUser", "SetUserRole", "UpdateInstance", "UpdateUser",
				"UpgradeInstance"),
			refuse(notBuilt, "GetInstanceCertificate", "ListDatabases", "ListUsers"),
		},
	}[a]
}
