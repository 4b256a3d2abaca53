package catalog

var auditTrailAPI = declareAPI(API{
	Name:       "audit_trail",
	Package:    "audit_trail/v1alpha1",
	Client:     "API",
	Permission: "AuditTrail",
	Secret:     []string{"request_body"},
})

var iamAPI = declareAPI(API{
	Name:       "iam",
	Package:    "iam/v1alpha1",
	Client:     "API",
	Permission: "IAM",
})

// Event is a call that Audit Trail recorded.
var Event = declare(Resource{
	API:          auditTrailAPI,
	Title:        "an event",
	Plural:       "Audit Trail's events",
	OptionPrefix: "event",
	ListedBy:     "ListEvents",
})

// User is a person in IAM.
var User = declare(Resource{
	API:          iamAPI,
	Title:        "a user",
	Plural:       "users",
	OptionPrefix: "user",
	ListedBy:     "ListUsers",
	ReadBy:       "GetUser",
})

// Application is a program's identity in IAM.
var Application = declare(Resource{
	API:          iamAPI,
	Title:        "an application",
	Plural:       "applications",
	OptionPrefix: "application",
	ReadBy:       "GetApplication",
})
