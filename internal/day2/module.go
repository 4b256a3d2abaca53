// Package day2 is the Ansible modules of the collection scw.day2. A module is a declaration and holds
// no logic: a few small engines do the work. They use the API's own JSON, because the SDK's request
// types send a default enum for each field left unset.
package day2

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/value"
)

// A resource is a collection of the API, with what can be asked and written of it.
type resource struct {
	module string // the name of its MANAGE module
	title  string // in a sentence: "an Instance"
	stem   string // of the options that name one: server_id, server_name
	named  bool

	list      string // a path, in which {zone} and {parent} are filled in
	item      string // the path that an id is added to, when it is not list
	one, many string // the keys of the results, which are the API's own
	ordered   bool   // its listing takes an order
	owned     bool   // its listing takes a project and an organization
	filters   []option

	parent      *resource
	parentField string // where an item says whose it is, when its path does not

	method string // of an update
	fields []option
	notes  []string
}

func (r *resource) inInstanceAPI() bool { return strings.HasPrefix(r.list, instanceAPI) }

// An engine does the work of every module of one kind.
type engine func(*task) error

type module struct {
	name     string
	summary  string
	notes    []string
	resource *resource
	engine   engine
	method   string // "" when it only reads
	subpath  string // what follows the item's path
	options  []option
}

func modules() []module {
	var all []module
	for _, r := range slices.Concat(instanceResources, balancerResources) {
		all = append(all, infoModule(r), manageModule(r))
	}
	all = append(all, serverAction, backendServer)
	slices.SortFunc(all, func(a, b module) int { return strings.Compare(a.name, b.name) })
	return all
}

func infoModule(r *resource) module {
	return module{
		name: r.module + "_info", summary: "Read " + r.title + ", or list them", resource: r, engine: info, options: r.filters,
		notes: []string{"Given one resource, it returns C(" + r.one + "). Otherwise it returns C(" + r.many + "), from every page. Secret fields are left out."},
	}
}

func manageModule(r *resource) module {
	m := module{
		name: r.module, summary: "Change " + r.title, resource: r, engine: manage, method: r.method, options: r.fields,
		notes: append([]string{
			"It changes the fields that it is given, keeps the others, and writes only when one differs. It neither creates nor deletes.",
			"When several hosts share the resource, use C(run_once), or one host's write may undo another's.",
		}, r.notes...),
	}
	if slices.ContainsFunc(r.fields, func(o option) bool { return o.name == "tags" }) {
		m.options = slices.Concat(m.options, []option{
			{name: "add_tags", kind: list, doc: "Tags to add to those that it has."},
			{name: "remove_tags", kind: list, doc: "Tags to remove from those that it has."},
		})
	}
	return m
}

var serverAction = module{
	name: "instance_server_action", summary: "Start, stop or reboot an Instance", resource: &server,
	engine: act, method: http.MethodPost, subpath: "/action",
	notes: []string{"An Instance that is already in the target state is left alone, but C(reboot) always acts. An action is never sent twice."},
	options: []option{
		{name: "action", kind: word, required: true, choices: []string{"poweron", "poweroff", "stop_in_place", "reboot"},
			doc: "What to do. C(stop_in_place) keeps the Instance on its hypervisor."},
		{name: "wait", kind: boolean, preset: value.Bool(true), doc: "Wait for the target state. After C(reboot), wait for the restart."},
		{name: "wait_timeout", kind: integer, preset: value.Int(600), doc: "The seconds to wait before failing."},
	},
}

var backendServer = module{
	name: "lb_backend_server", summary: "Add one address to a load balancer's backend, or remove it", resource: &backend,
	engine: managePool, method: http.MethodPost, subpath: "/servers",
	notes: []string{"It sends only its own address, so hosts can run it side by side."},
	options: []option{
		{name: "address", kind: address, required: true, doc: "The server's IP address."},
		{name: "state", kind: word, choices: []string{"present", "absent"}, preset: value.String("present"), doc: "Whether the address is in the pool."},
		{name: "force", kind: boolean, preset: value.Bool(false), doc: "Allow the last address to be removed, which leaves the backend with no server."},
	},
}

// Every module takes these, so that module_defaults can set them for the whole group.
var commonOptions = []option{
	{name: "zone", kind: word, required: true, doc: "The resource's zone, such as C(fr-par-1). A host's is in C(scaleway_zone)."},
	{name: "project_id", kind: word, doc: "Look up names, and list, in this project only. Routes cannot be narrowed."},
	{name: "organization_id", kind: word, doc: "Look up names, and list, in this organization only. Routes cannot be narrowed."},
	{name: "access_key", kind: words, doc: "The access key. Else C(SCW_ACCESS_KEY), else Scaleway's config file."},
	{name: "secret_key", kind: words, doc: "The secret key. Else C(SCW_SECRET_KEY), else Scaleway's config file."},
	{name: "profile", kind: words, doc: "A profile of Scaleway's config file. Its keys come before the environment's."},
	{name: "config_file", kind: words, doc: "Where Scaleway's config file is on the controller."},
	{name: "api_url", kind: words, doc: "The API's URL. Else C(SCW_API_URL), else Scaleway's config file."},
	{name: "api_allow_insecure", kind: boolean, doc: "Do not verify the API's certificate."},
	{name: "user_agent", kind: words, doc: "Added to the User-Agent header."},
	{name: "api_timeout", kind: integer, preset: value.Int(scwapi.DefaultCallTimeout / time.Second), doc: "The seconds allowed for one call."},
	{name: "retries", kind: integer, preset: value.Int(scwapi.DefaultRetries), doc: "How often a read is tried again. A write is repeated only after a 429."},
}

// allOptions is the module's own, those that name its resource, and the common ones.
func (m module) allOptions() []option {
	var naming []option
	for r := m.resource; r != nil; r = r.parent {
		naming = append(naming, option{name: r.stem + "_id", kind: word, doc: "The id of " + r.title + "."})
		if r.named {
			naming = append(naming, option{name: r.stem + "_name", kind: word, doc: "The exact name of " + r.title + ". It fails unless just one has it."})
		}
	}
	return slices.Concat(naming, m.options, commonOptions)
}
