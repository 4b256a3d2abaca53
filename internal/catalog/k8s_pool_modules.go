package catalog

func poolModules() []Module {
	const nodeSeconds = 1200
	const takesHostsNode = "Given no id and no name, it takes the node that the play's host is."

	return []Module{
		{
			Name:      "k8s_cluster_pool_info",
			Summary:   "List a cluster's pools",
			Resource:  K8sCluster,
			Operation: "ListPools",
			Example:   []string{"cluster_name: prod"},
			Options:   []Option{nameFilter(), statusFilter(), orderBy()},
		},
		{
			Name:     "k8s_pool_info",
			Summary:  "Read a Kubernetes pool, or list a cluster's",
			Resource: K8sPool,
			Example:  []string{"cluster_name: prod", "pool_name: workers"},
			Options:  []Option{nameFilter(), statusFilter(), orderBy()},
		},
		{
			Name:        "k8s_pool",
			Kind:        Manage,
			Summary:     "Change or resize a Kubernetes pool",
			Resource:    K8sPool,
			Operation:   "UpdatePool",
			Example:     []string{"cluster_name: prod", "pool_name: workers", "size: 5"},
			WaitSeconds: nodeSeconds,
			Options: []Option{
				{Name: "size", Help: "Its number of nodes. A smaller one deletes nodes."},
				{Name: "min_size", Help: "The fewest nodes that the autoscaler keeps."},
				{Name: "max_size", Help: "The most nodes that the autoscaler makes."},
				{Name: "autoscaling", Help: "Let the autoscaler resize it."},
				{Name: "autohealing", Help: "Reboot or replace a node that stays unready."},
				newTags(),
				{Name: "kubelet_args", Help: "Arguments of each node's kubelet."},
				{
					Name: "upgrade_policy", Help: "How an upgrade replaces its nodes.",
					Options: []Option{
						{Name: "max_unavailable", Help: "The most nodes that are down at once."},
						{Name: "max_surge", Help: "The most extra nodes that are made meanwhile."},
					},
				},
				{Name: "security_group_id", Help: "The security group of its nodes."},
				{Name: "max_termination_grace_period", Help: "How long a node has to drain before it is removed."},
			},
		},
		{
			Name:        "k8s_pool_upgrade_action",
			Kind:        Act,
			Summary:     "Upgrade a Kubernetes pool",
			Resource:    K8sPool,
			Example:     []string{"cluster_name: prod", "pool_name: workers", "version: 1.36.1"},
			Notes:       []string{"It replaces the pool's nodes."},
			WaitSeconds: upgradeSeconds,
			Options:     []Option{{Name: "version", Required: true, Help: "The version of its cluster, in full."}},
			Actions: []Action{
				{Name: "upgrade", Operation: "UpgradePool", Shows: &Condition{Field: "version", Option: "version"}},
			},
		},
		{
			Name:      "k8s_cluster_node_info",
			Summary:   "List a cluster's nodes",
			Resource:  K8sCluster,
			Operation: "ListNodes",
			Example:   []string{"cluster_name: prod", "pool_name: workers"},
			Options:   nodeFilters(),
		},
		{
			Name:     "k8s_node_info",
			Summary:  "Read a Kubernetes node, or list a cluster's",
			Resource: K8sNode,
			Example:  []string{"cluster_name: prod", "node_name: worker-1"},
			Options:  nodeFilters(),
		},
		{
			Name:        "k8s_node_reboot_action",
			Kind:        Act,
			Summary:     "Drain a Kubernetes node and reboot it",
			Resource:    K8sNode,
			Example:     []string{"cluster_name: prod", "node_name: worker-1"},
			Notes:       []string{takesHostsNode},
			WaitSeconds: nodeSeconds,
			Actions:     []Action{{Name: "reboot", Operation: "RebootNode", State: "ready", Restarts: true}},
		},
		{
			Name:        "k8s_node_replace_action",
			Kind:        Act,
			Summary:     "Drain a Kubernetes node and replace it with a new one",
			Resource:    K8sNode,
			Example:     []string{"cluster_name: prod", "node_name: worker-1"},
			Notes:       []string{"With C(wait), it ends when the pool has as many ready nodes as before.", takesHostsNode},
			WaitSeconds: nodeSeconds,
			Actions:     []Action{{Name: "replace", Operation: "ReplaceNode", Removes: true}},
		},
	}
}

func nodeFilters() []Option {
	return []Option{
		{Name: "pool_id", Refers: K8sPool, Help: "Only those of this pool."},
		nameFilter(),
		statusFilter(),
		orderBy(),
	}
}
