package catalog

import (
	"cmp"
	"slices"
	"strings"

	"scw-inventory/internal/scwapi"
)

// Resource is a kind of thing that an API holds.
type Resource struct {
	API    *API
	Title  string // one of them, in a sentence: "an Instance"
	Plural string // as in "cannot list Instances"

	// OptionPrefix starts the options that name one, such as server_id.
	OptionPrefix string
	Named        bool // it has a name that it can be found by
	Parent       *Resource
	// ParentField is the dotted path at which an item gives its parent's id, when its URL does not.
	ParentField string

	// KeyField is the field that tells one from another, if that is not "id".
	KeyField string
	// IDAliases is other names for the option that gives its id.
	IDAliases []string

	// Product is the inventory's name for it, if it is a machine.
	Product string
	// PublicFilter is set when a listing also holds other accounts' items, which this filter selects.
	// OwnerFrom is then other resources whose items tell the account's organization.
	PublicFilter string
	OwnerFrom    []*Resource
	// NotFound is advice for a task that names one that is not there.
	NotFound string

	// The SDK's names for the operations that list them and read one. Either may be empty.
	ListedBy string
	ReadBy   string

	// Permissions is the starts of the IAM permission sets that it needs, if that is not its API's.
	Permissions []string

	// Transient is the states that pass by themselves: those that the SDK waits out, and any declared here.
	Transient []string
	// Failed is the states in which a change has not worked.
	Failed []string

	// StateField is the dotted path of its state. It is generated, unless the state is its parent's.
	StateField string
	// AllowedActions is the field that lists the actions that it accepts now, if it has one.
	AllowedActions string

	Envelope string // generated: the key that wraps one item in a reply, or ""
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

// Listing describes the collection in a place, under a parent if it has one. The parent's id may be
// empty unless NeedsParent.
func (r *Resource) Listing(place, parentID string) scwapi.Listing {
	listing := r.API.Listing(r.ListedBy, r.Plural, place, parentID)
	if r.Parent != nil && !r.NeedsParent() {
		return listing.With(r.Parent.IDOption(), parentID)
	}
	return listing
}

// NeedsParent tells whether it can only be listed under one parent. If not, a parent is a filter.
func (r *Resource) NeedsParent() bool { return r.API.Operation(r.ListedBy).IDs() > 0 }

// IDOption is the option that gives the id of one.
func (r *Resource) IDOption() string { return r.OptionPrefix + "_" + cmp.Or(r.KeyField, "id") }

// NameOption is the option that gives the name of one, if it is Named.
func (r *Resource) NameOption() string { return r.OptionPrefix + "_name" }

// ItemKey is the key that a module returns one under.
func (r *Resource) ItemKey() string { return cmp.Or(r.Envelope, r.OptionPrefix) }

// Get describes the read of one item. The parent's id is ignored unless the path takes one.
func (r *Resource) Get(place, parentID, id string) scwapi.Request {
	return scwapi.Request{
		Operation: "read " + r.OptionPrefix + " " + id,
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
