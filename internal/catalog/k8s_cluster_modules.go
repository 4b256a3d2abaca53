package catalog

// An upgrade replaces machines one after another.
const upgradeSeconds = 3600

func clusterModules() []Module {
	return []Module{
		{
			Name:     "k8s_cluster_info",
			Summary:  "Read a Kubernetes cluster, or list them",
			Resource: K8sCluster,
			Example:  []string{"status: ready"},
			Options: []Option{
				nameFilter(),
				statusFilter(),
				{Name: "type", Help: "Only those of this type, such as C(kapsule)."},
				{Name: "version", Help: "Only those that run this version."},
				{Name: "private_network_id", Refers: PrivateNetwork, Help: "Only those on this Private Network."},
				orderBy(),
			},
		},
		{
			Name:      "k8s_cluster",
			Kind:      Manage,
			Summary:   "Change a Kubernetes cluster",
			Resource:  K8sCluster,
			Operation: "UpdateCluster",
			Example:   []string{"cluster_name: prod", "auto_upgrade: {enable: true, maintenance_window: {day: sunday}}"},
			Notes:     []string{"A new name may redeploy the control plane."},
			Options: []Option{
				newName(),
				newDescription(),
				newTags(),
				autoscalerConfig(),
				autoUpgrade(),
				{Name: "feature_gates", Help: "All the feature gates that are on."},
				{Name: "admission_plugins", Help: "All the admission plugins that are on."},
				openIDConnectConfig(),
				{Name: "apiserver_cert_sans", Help: "All the extra names on the API server's certificate."},
			},
		},
		{
			Name:      "k8s_cluster_acl_info",
			Summary:   "List the addresses that may reach a cluster's API server",
			Resource:  K8sCluster,
			Operation: "ListClusterACLRules",
			Example:   []string{"cluster_name: prod"},
		},
		{
			Name:     "k8s_cluster_acl_action",
			Kind:     Act,
			Summary:  "Let more addresses reach a cluster's API server",
			Resource: K8sCluster,
			Example:  []string{"cluster_name: prod", "acls: [{ip: 198.51.100.0/24, description: office}]"},
			Notes: []string{
				"It adds only the rules that the cluster lacks, whatever their descriptions, and removes none.",
			},
			Returns: []Return{{Name: "rules", Type: "list", Help: "All the cluster's rules."}},
			Actions: []Action{{Name: "acls", Operation: "AddClusterACLRules"}},
			Uses:    map[*API][]string{k8sAPI: {"ListClusterACLRules"}},
			Options: []Option{{
				Name: "acls", Required: true, ReadOnly: []string{"id", "region", "srn"}, Help: "The rules that it should have.",
				Options: []Option{
					{Name: "ip", OneOf: true, Help: "An address or a range."},
					{Name: "scaleway_ranges", OneOf: true, OmitEmpty: true, Help: "All of Scaleway's own ranges."},
					newDescription(),
				},
			}},
		},
		{
			Name:      "k8s_cluster_available_type_info",
			Summary:   "List the types that a cluster can be changed to",
			Resource:  K8sCluster,
			Operation: "ListClusterAvailableTypes",
			Example:   []string{"cluster_name: prod"},
		},
		{
			Name:      "k8s_cluster_available_version_info",
			Summary:   "List the versions that a cluster can be upgraded to",
			Resource:  K8sCluster,
			Operation: "ListClusterAvailableVersions",
			Example:   []string{"cluster_name: prod"},
		},
		{
			Name:     "k8s_cluster_reset_admin_token_action",
			Kind:     Act,
			Summary:  "Replace a cluster's admin token",
			Resource: K8sCluster,
			Example:  []string{"cluster_name: prod"},
			Notes:    []string{"Every kubeconfig that holds the old token stops working."},
			Actions:  []Action{{Name: "reset_admin_token", Operation: "ResetClusterAdminToken"}},
		},
		{
			Name:        "k8s_cluster_set_type_action",
			Kind:        Act,
			Summary:     "Change a cluster's type",
			Resource:    K8sCluster,
			Example:     []string{"cluster_name: prod", "type: kapsule-dedicated-4"},
			Notes:       []string{"It changes the bill, and a dedicated control plane comes with a commitment."},
			WaitSeconds: upgradeSeconds,
			Actions: []Action{
				{Name: "set_type", Operation: "SetClusterType", Shows: &Condition{Field: "type", Option: "type"}},
			},
			Options: []Option{{
				Name: "type", Required: true, AnyCase: true,
				Help: "One of the types that M(scw.day2.k8s_cluster_available_type_info) lists.",
			}},
		},
		{
			Name:     "k8s_cluster_upgrade_action",
			Kind:     Act,
			Summary:  "Upgrade a cluster's control plane",
			Resource: K8sCluster,
			Example:  []string{"cluster_name: prod", "version: 1.36.1"},
			Notes: []string{
				"It looks only at the control plane. To upgrade a pool that lags, or to wait for one, use " +
					"M(scw.day2.k8s_pool_upgrade_action).",
			},
			WaitSeconds: upgradeSeconds,
			Actions: []Action{
				{Name: "upgrade", Operation: "UpgradeCluster", Shows: &Condition{Field: "version", Option: "version"}},
			},
			Options: []Option{
				{Name: "version", Required: true, Help: "A full version, such as C(1.36.1)."},
				{Name: "upgrade_pools", Help: "Then upgrade every pool, which replaces its nodes."},
			},
		},
		{
			Name:      "k8s_cluster_type_info",
			Summary:   "List the types of Kubernetes cluster",
			API:       k8sAPI,
			Operation: "ListClusterTypes",
		},
		{
			Name:     "k8s_version_info",
			Summary:  "Read a version of Kubernetes, or list them",
			Resource: K8sVersion,
			Example:  []string{"version_name: 1.36.1"},
		},
	}
}

func autoscalerConfig() Option {
	return Option{
		Name: "autoscaler_config",
		Help: "How the cluster autoscaler behaves.",
		Options: []Option{
			{Name: "scale_down_disabled", Help: "Never remove a node."},
			{Name: "scale_down_delay_after_add", Help: "How long after adding a node none is removed, such as C(10m)."},
			{Name: "scale_down_unneeded_time", Help: "How long a node is idle before it is removed, such as C(10m)."},
			{Name: "scale_down_utilization_threshold", Help: "The share of a node, from 0 to 1, under which it is idle."},
			{Name: "estimator", Help: "How the nodes that are needed are counted."},
			{Name: "expander", Help: "How the pool to grow is picked."},
			{Name: "ignore_daemonsets_utilization", Help: "Leave DaemonSets out of a node's use."},
			{Name: "balance_similar_node_groups", Help: "Keep similar pools the same size."},
			{Name: "expendable_pods_priority_cutoff", Signed: true, Help: "Pods under this priority cause no scaling."},
			{Name: "max_graceful_termination_sec", Help: "The seconds that pods have to leave a node."},
			{Name: "skip_nodes_with_local_storage", Help: "Never remove a node whose pods have local storage."},
			{Name: "log_level", Help: "How much the autoscaler logs."},
		},
	}
}

func autoUpgrade() Option {
	return Option{
		Name: "auto_upgrade",
		Help: "Whether Scaleway applies patch versions, and when.",
		Options: []Option{
			{Name: "enable", Aliases: []string{"enabled"}, Read: "enabled", Help: "Apply them."},
			{
				Name: "maintenance_window", Help: "When.",
				Options: []Option{
					{Name: "day", Help: "The day of the week."},
					{Name: "start_hour", Help: "The hour at which the window opens."},
				},
			},
		},
	}
}

func openIDConnectConfig() Option {
	return Option{
		Name: "open_id_connect_config",
		Help: "How users sign in with OpenID Connect.",
		Options: []Option{
			{Name: "issuer_url", Clearable: true, Help: "The provider's URL."},
			{Name: "client_id", Clearable: true, Help: "The client that tokens must be issued for."},
			{Name: "username_claim", Clearable: true, Help: "The claim that holds a user's name."},
			{Name: "username_prefix", Clearable: true, Help: "What is put before that name."},
			{Name: "groups_claim", Help: "The claims that hold a user's groups."},
			{Name: "groups_prefix", Clearable: true, Help: "What is put before each group."},
			{Name: "required_claim", Help: "The C(key=value) claims that a token must have."},
		},
	}
}
