package catalog

import "scw-inventory/internal/value"

var secretManagerAPI = declareAPI(API{
	Name:       "secret_manager",
	Package:    "secret/v1beta1",
	Client:     "API",
	Permission: "SecretManager",
})

// SecretAccessPermission is the permission set that reads a secret's value. SecretManagerReadOnly only lists.
const SecretAccessPermission = "SecretManagerSecretAccess"

// Secret is a secret of Secret Manager, without its value.
var Secret = declare(Resource{
	API:          secretManagerAPI,
	Title:        "a secret",
	Plural:       "secrets",
	OptionPrefix: "secret",
	Named:        true,
	ListedBy:     "ListSecrets",
	ReadBy:       "GetSecret",
})

// SecretVersion is one revision of a secret, without its value.
var SecretVersion = declare(Resource{
	API:          secretManagerAPI,
	Title:        "a version of a secret",
	OptionPrefix: "revision",
	Parent:       Secret,
	ReadBy:       "GetSecretVersion",
})

// SecretValue is the value of a revision, under the id of its secret. Reading a value may destroy it.
var SecretValue = declare(Resource{
	API:          secretManagerAPI,
	Title:        "the value of a secret",
	OptionPrefix: "revision",
	Parent:       Secret,
	ReadBy:       "AccessSecretVersion",
})

// SecretValueByPath is SecretValue for a key that cannot list. The query gives the project, the path and the name.
var SecretValueByPath = declare(Resource{
	API:          secretManagerAPI,
	Title:        "the value of a secret",
	OptionPrefix: "revision",
	ReadBy:       "AccessSecretVersionByPath",
})

// SecretLookup describes the keywords of the lookup scw.day2.secret. The lookup's own page has their help.
func SecretLookup() Module {
	return Module{
		Name:     "secret",
		Kind:     Info,
		Resource: Secret,
		API:      secretManagerAPI,
		Options: []Option{
			{Name: "revision"},
			{Name: "key"},
			{Name: "encoding", Choices: []string{"text", "base64"}},
			{Name: "consume", Type: Bool, Default: value.Bool(false)},
		},
	}
}
