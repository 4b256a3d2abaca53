package catalog

var rdbAPI = declareAPI(API{
	Name:       "rdb",
	Package:    "rdb/v1",
	Client:     "API",
	Permission: "RelationalDatabases",
})

var redisAPI = declareAPI(API{
	Name:       "redis",
	Package:    "redis/v1",
	Client:     "API",
	Permission: "Redis",
})

var mongodbAPI = declareAPI(API{
	Name:       "mongodb",
	Package:    "mongodb/v1",
	Client:     "API",
	Permission: "MongoDB",
})

// RDBInstance is a PostgreSQL or MySQL Database Instance.
var RDBInstance = declare(Resource{
	API:          rdbAPI,
	Title:        "a PostgreSQL or MySQL Database Instance",
	Plural:       "Database Instances",
	OptionPrefix: "instance",
	Named:        true,
	ListedBy:     "ListInstances",
	ReadBy:       "GetInstance",
})

// RDBACL is a range of addresses that may reach a Database Instance.
var RDBACL = declare(Resource{
	API:          rdbAPI,
	Title:        "a range of addresses that may reach a Database Instance",
	Plural:       "database ACL rules",
	OptionPrefix: "rule",
	Parent:       RDBInstance,
	ListedBy:     "ListInstanceACLRules",
})

// RedisCluster is a Redis cluster.
var RedisCluster = declare(Resource{
	API:          redisAPI,
	Title:        "a Redis cluster",
	Plural:       "Redis clusters",
	OptionPrefix: "cluster",
	Named:        true,
	ListedBy:     "ListClusters",
	ReadBy:       "GetCluster",
})

// MongoDBInstance is a MongoDB instance.
var MongoDBInstance = declare(Resource{
	API:          mongodbAPI,
	Title:        "a MongoDB instance",
	Plural:       "MongoDB instances",
	OptionPrefix: "instance",
	Named:        true,
	ListedBy:     "ListInstances",
	ReadBy:       "GetInstance",
})

func databaseModules() []Module {
	return []Module{
		{
			Name:     "rdb_instance_info",
			Summary:  "Read a PostgreSQL or MySQL Database Instance, or list them",
			Resource: RDBInstance,
			Example:  []string{"instance_name: shop"},
			Options: []Option{
				nameFilter(),
				tagsFilter(),
				{Name: "has_maintenances", Help: "Only those that have, or lack, a planned maintenance."},
				orderBy(),
			},
		},
		{
			Name:     "redis_cluster_info",
			Summary:  "Read a Redis cluster, or list them",
			Resource: RedisCluster,
			Example:  []string{"cluster_name: sessions"},
			Options: []Option{
				nameFilter(),
				tagsFilter(),
				{Name: "version", Help: "Only those that run this version."},
				orderBy(),
			},
		},
		{
			Name:     "mongodb_instance_info",
			Summary:  "Read a MongoDB instance, or list them",
			Resource: MongoDBInstance,
			Example:  []string{"instance_name: events"},
			Options: []Option{
				nameFilter(),
				tagsFilter(),
				{Name: "has_maintenance", Help: "Only those that have, or lack, a planned maintenance."},
				orderBy(),
			},
		},
	}
}
