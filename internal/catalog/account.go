package catalog

var accountAPI = declareAPI(API{
	Name:       "account",
	Package:    "account/v3",
	Client:     "ProjectAPI",
	Permission: "Project",
})

// Project is a project.
var Project = declare(Resource{
	API:          accountAPI,
	Title:        "a project",
	Plural:       "projects",
	OptionPrefix: "project",
	Named:        true,
	ListedBy:     "ListProjects",
	ReadBy:       "GetProject",
})
