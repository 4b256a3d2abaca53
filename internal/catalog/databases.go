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
	API:      rdbAPI,
	Title:    "a PostgreSQL or MySQL Database Instance",
	Plural:   "Database Instances",
	Word:     "instance",
	Named:    true,
	ListedBy: "ListInstances",
	ReadBy:   "GetInstance",
})

// RDBACL is a range of addresses that may reach a Database Instance.
var RDBACL = declare(Resource{
	API:      rdbAPI,
	Title:    "a range of addresses that may reach a Database Instance",
	Plural:   "database ACL rules",
	Word:     "rule",
	Parent:   RDBInstance,
	ListedBy: "ListInstanceACLRules",
})

// RedisCluster is a Redis cluster.
var RedisCluster = declare(Resource{
	API:      redisAPI,
	Title:    "a Redis cluster",
	Plural:   "Redis clusters",
	Word:     "cluster",
	Named:    true,
	ListedBy: "ListClusters",
	ReadBy:   "GetCluster",
})

// MongoDBInstance is a MongoDB instance.
var MongoDBInstance = declare(Resource{
	API:      mongodbAPI,
	Title:    "a MongoDB instance",
	Plural:   "MongoDB instances",
	Word:     "instance",
	Named:    true,
	ListedBy: "ListInstances",
	ReadBy:   "GetInstance",
})
