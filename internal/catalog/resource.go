package catalog

import (
	"slices"
	"strings"

	"scw-inventory/internal/scwapi"
)

// Resource is a kind of thing that an API holds.
type Resource struct {
	API    *API
	Title  string // one of them, in a sentence: "an Instance"
	Plural string // as in "cannot list Instances"

	// Word starts the options that name one, such as server_id, and is the key that a module returns it under.
	Word   string
	Named  bool // it has a name that it can be found by
	Parent *Resource
	// ParentField is the dotted path at which an item gives its parent's id, when its URL does not.
	ParentField string

	// The SDK's names for the operations that list them and read one. Either may be empty.
	ListedBy string
	ReadBy   string

	// Permissions is the starts of the IAM permission sets that it needs, if that is not its API's.
	Permissions []string

	// Transient is the states that pass by themselves: those that the SDK waits out, and any declared here.
	Transient []string
	// Failed is the states in which a change has not worked.
	Failed []string

	Envelope   string // generated: the key that wraps one item in a reply, or ""
	StateField string // generated: "state", "status" or ""
}

var resources []*Resource

// Resources returns every resource of the catalog.
func Resources() []*Resource { return resources }

// declare adds a resource to the catalog, with its generated facts.
func declare(r Resource) *Resource {
	r.Envelope = r.API.Operation(r.ReadBy).Envelope
	for _, states := range r.API.facts.States {
		if states.Resource == r.ReadBy {
			r.StateField = states.Field
			r.Transient = slices.Concat(states.Transient, r.Transient)
		}
	}

	resources = append(resources, &r)
	return &r
}

// Listing describes the collection in a place. The parent's id is ignored unless the path takes one.
func (r *Resource) Listing(place, parentID string) scwapi.Listing {
	operation := r.API.Operation(r.ListedBy)
	return scwapi.Listing{
		Operation: "list " + r.Plural,
		Place:     place,
		Path:      operation.Fill(place, parentID),
		Key:       operation.ListKey,
		Dialect:   operation.Dialect,
	}
}

// Get describes the read of one item. The parent's id is ignored unless the path takes one.
func (r *Resource) Get(place, parentID, id string) scwapi.Request {
	return scwapi.Request{
		Operation: "read " + r.Word + " " + id,
		Place:     place,
		Path:      r.Path(r.ReadBy, place, parentID, id),
	}
}

// Path returns the path of an operation on one item.
func (r *Resource) Path(operationName, place, parentID, id string) string {
	operation := r.API.Operation(operationName)
	if operation.IDs() == 2 {
		return operation.Fill(place, parentID, id)
	}
	return operation.Fill(place, id)
}

// ReadPermission names the IAM permission sets that read it.
func (r *Resource) ReadPermission() string { return r.permission("ReadOnly") }

// WritePermission names the IAM permission sets that change it.
func (r *Resource) WritePermission() string { return r.permission("FullAccess") }

func (r *Resource) permission(access string) string {
	if r.Permissions == nil {
		return r.API.Permission + access
	}
	return strings.Join(r.Permissions, access+" and ") + access
}
