package catalog

import (
	"cmp"
	"slices"
	"strings"

	"scw-inventory/internal/value"
)

// Kind is the engine that does a module's work.
type Kind int

// The kinds of module.
const (
	Info   Kind = iota // reads, and never writes
	Manage             // changes the fields that differ
	Act                // sends an action and waits for its end
	Custom             // has an engine of its own in package day2
)

// Module is one Ansible module. Its texts may hold Ansible's markup, such as C(name).
type Module struct {
	Name    string
	Kind    Kind
	Summary string
	Notes   []string
	Example []string // the options of a task, a line of YAML each. The tests run it
	Returns []Return // besides those that every module of its kind has

	// Resource is what a task names. A module that names nothing has only an API.
	Resource *Resource
	API      *API
	// OtherMachines is what else the play's host may be, for a Custom module whose Resource is a machine.
	OtherMachines []*Resource

	// Operation is a Manage module's update. An Info module that has one calls it on the resource,
	// instead of reading or listing the resource itself.
	Operation string
	Options   []Option
	Omits     []Refusal // the fields of its operations that it does not offer

	// Text is the operation that an Info module calls instead when it is given the option "key". Its
	// reply is plain text.
	Text string
	// AnyState lets a Manage module write without waiting for the resource to be at rest.
	AnyState bool
	// Actions is what an Act module can do. With several, the option "action" picks one.
	Actions []Action
	// Uses is the operations that a module's own engine calls, and AlsoNeeds its permission sets on other APIs.
	Uses      map[*API][]string
	AlsoNeeds []string
	// AlwaysWaits takes away the option wait, where the work is not done without it.
	AlwaysWaits bool

	// WaitSeconds is the default of wait_timeout, if not the usual one.
	WaitSeconds int
}

// Action is something to do to a resource, and how the API shows its end.
type Action struct {
	Name      string
	Operation string

	// State is the state that it ends in, and Shows is a field that changes. A resource that already
	// has both is left alone. With neither, the action is always sent and ends when the resource is at rest.
	State string
	Shows *Condition
	// OnItsWay is a transient state that can only lead to State.
	OnItsWay string

	// Restarts makes it act even in State, and wait for the resource to leave it and come back.
	Restarts bool

	// Removes says that the resource may be gone afterwards, and so is already there if it is gone before.
	Removes bool
}

// Condition is a field that equals a constant, or else the value of an option.
type Condition struct {
	Field  string // a dotted path
	Value  value.Value
	Option string
}

// Return is a key of a module's result.
type Return struct {
	Name     string
	Type     string // Ansible's name for it
	Help     string
	Returned string // when it is there; "" for always
}

// Refusal is operations or fields that are not offered.
type Refusal struct {
	Names []string
	Why   string
}

func refuse(why string, names ...string) Refusal { return Refusal{Names: names, Why: why} }

// Modules returns every module, by name. Only functions build them, so the inventory links none.
func Modules() []Module {
	all := slices.Concat(
		instanceServerModules(), instanceStorageModules(), instanceNetworkModules(),
		balancerModules(), backendModules(), frontendModules(),
		clusterModules(), poolModules(),
		vpcModules(), routingModules(), ipamModules(),
		blockModules(), metalModules(), appleModules(), databaseModules(), patchingModules(),
	)
	for i := range all {
		all[i].bind()
	}

	slices.SortFunc(all, func(a, b Module) int { return strings.Compare(a.Name, b.Name) })
	return all
}

// Writes tells whether the module may change anything.
func (m Module) Writes() bool { return m.Kind != Info }

// MainOperations returns the operations whose fields are the module's options.
func (m Module) MainOperations() []string {
	var names []string
	switch {
	case m.Kind == Act:
		for _, action := range m.Actions {
			names = append(names, action.Operation)
		}
	case m.Operation != "":
		names = append(names, m.Operation)
	case m.Kind == Info && m.Resource.ListedBy != "":
		names = append(names, m.Resource.ListedBy)
	}
	return slices.Compact(names)
}

// bind completes the module with the generated facts.
func (m *Module) bind() {
	if m.API == nil {
		m.API = m.Resource.API
	}

	var fields []Field
	for _, name := range m.MainOperations() {
		operation := m.API.Operation(name)
		fields = slices.Concat(fields, operation.Query, operation.Body)
	}

	m.Options = slices.Clone(m.Options)
	for i := range m.Options {
		option := &m.Options[i]
		if option.Operation != "" {
			option.bind(Field{Type: Object, Fields: m.API.Operation(option.Operation).Body})
			continue
		}
		field, _ := FieldAt(fields, cmp.Or(option.Write, option.Name))
		option.bind(field)
		option.ID = option.ID || strings.HasSuffix(option.Name, "_id") || strings.HasSuffix(option.Name, "_ids")
	}
}

// Permission names the IAM permission sets that the module needs on its own API.
func (m Module) Permission() string {
	switch {
	case m.Resource == nil:
		return m.API.ReadPermission()
	case m.Writes():
		return m.Resource.WritePermission()
	}
	return m.Resource.ReadPermission()
}
