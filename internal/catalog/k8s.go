package catalog

var k8sAPI = declareAPI(API{
	Name:       "k8s",
	Package:    "k8s/v1",
	Client:     "API",
	Permission: "Kubernetes",
	NotSecret:  []string{"kubelet_args", "available_kubelet_args", "labels"},
})

// K8sCluster is a Kubernetes cluster.
var K8sCluster = declare(Resource{
	API:          k8sAPI,
	Title:        "a Kubernetes cluster",
	Plural:       "Kubernetes clusters",
	OptionPrefix: "cluster",
	Named:        true,
	ListedBy:     "ListClusters",
	ReadBy:       "GetCluster",
	Failed:       []string{"locked", "deleted"},
})

// K8sPool is a Kubernetes pool.
var K8sPool = declare(Resource{
	API:          k8sAPI,
	Title:        "a Kubernetes pool",
	Plural:       "Kubernetes pools",
	OptionPrefix: "pool",
	Named:        true,
	Parent:       K8sCluster,
	ParentField:  "cluster_id",
	ListedBy:     "ListPools",
	ReadBy:       "GetPool",
	Failed:       []string{"warning", "locked", "deleted"},
})

// K8sNode is a Kubernetes node.
var K8sNode = declare(Resource{
	API:          k8sAPI,
	Title:        "a Kubernetes node",
	Plural:       "Kubernetes nodes",
	OptionPrefix: "node",
	Named:        true,
	Parent:       K8sCluster,
	ParentField:  "cluster_id",
	ListedBy:     "ListNodes",
	ReadBy:       "GetNode",
	Failed:       []string{"creation_error", "locked"},
})

// K8sVersion is a version of Kubernetes.
var K8sVersion = declare(Resource{
	API:          k8sAPI,
	Title:        "a version of Kubernetes",
	Plural:       "Kubernetes versions",
	OptionPrefix: "version",
	ListedBy:     "ListVersions",
	ReadBy:       "GetVersion",
	KeyField:     "name",
})
