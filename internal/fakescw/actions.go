package fakescw

import (
	"maps"
	"net/http"
	"slices"
	"time"
)

// ActionStep is how long a resource stays in each state of an action.
const ActionStep = 400 * time.Millisecond

// action is a POST on one resource, outside an Instance's power.
type action struct {
	kind Kind
	path string // under the resource, or the whole path

	during, after string // its status for one step, and from then on; "" if it does not change
	copies        string // a field of the request that the resource shows at the end
	sets          Object // fields that it shows at the end
	deletes       bool
	replaces      bool // a ready copy, with another id and name, takes its place
}

const objectStorage = vpcAPI + "/object-storage-private-access/{id}"

var actions = []action{
	{kind: InstanceIPs, path: "release-to-ipam", deletes: true},
	{kind: Snapshots, path: "export"},
	{kind: MetalServers, path: "start", during: "starting", after: "ready"},
	{kind: MetalServers, path: "stop", during: "stopping", after: "stopped"},
	{kind: MetalServers, path: "reboot", during: "stopping", after: "ready"},
	{kind: AppleServers, path: "reboot", during: "rebooting", after: "ready"},
	{kind: LoadBalancers, path: "migrate", during: "migrating", after: "ready", copies: "type"},
	{kind: K8sClusters, path: "reset-admin-token"},
	{kind: K8sClusters, path: "set-type", during: "updating", after: "ready", copies: "type"},
	{kind: K8sClusters, path: "upgrade", during: "updating", after: "ready", copies: "version"},
	{kind: K8sPools, path: "upgrade", during: "upgrading", after: "ready", copies: "version"},
	{kind: K8sNodes, path: "reboot", during: "rebooting", after: "ready"},
	{kind: K8sNodes, path: "replace", during: "deleting", deletes: true, replaces: true},
	{kind: VPCs, path: "enable-routing", sets: Object{"routing_enabled": true}},
	{kind: VPCs, path: objectStorage + "/enable", sets: Object{"object_storage_private_access_enabled": true}},
	{kind: VPCs, path: objectStorage + "/disable", sets: Object{"object_storage_private_access_enabled": false}},
	{kind: Networks, path: "enable-dhcp", sets: Object{"dhcp_enabled": true}},
}

// serve answers with the old values, as the API does, and shows the new ones once the work is done.
func (a action) serve(account *Account, route route, request Request) *Reply {
	var body Object
	if refusal := readWrite(account, route, request, &body); refusal != nil {
		return refusal
	}

	if a.during == "" {
		reply := get(account, route, request)
		a.finish(account, request.ID, body)
		return reply
	}

	account.Edit(a.kind, request.ID, func(object Object) { object["status"] = a.during })
	time.AfterFunc(ActionStep, func() { a.finish(account, request.ID, body) })
	return get(account, route, request)
}

func (a action) finish(account *Account, id string, body Object) {
	if old := account.find(a.kind, id); a.replaces && old != nil {
		successor := old.decode()
		maps.Copy(successor, Object{"id": nil, "name": "successor", "status": "ready"})
		account.Add(a.kind, old.Location, successor)
	}
	if a.deletes {
		account.Delete(a.kind, id)
		return
	}

	account.Edit(a.kind, id, func(object Object) {
		maps.Copy(object, a.sets)
		if a.after != "" {
			object["status"] = a.after
		}
		if a.copies != "" {
			object[a.copies] = body[a.copies]
		}
	})
}

var powerStates = map[string][]string{
	"poweron":       {"starting", "running"},
	"poweroff":      {"stopping", "stopped"},
	"stop_in_place": {"stopping", "stopped in place"},
	"reboot":        {"stopping", "starting", "running"},
}

// actOnInstance leaves the Instance in the state that it began in for one step, as the API may.
func actOnInstance(account *Account, route route, request Request) *Reply {
	var body Object
	if refusal := readWrite(account, route, request, &body); refusal != nil {
		return refusal
	}

	server := account.Get(Instances, request.ID)
	name := body.Text("action")
	switch {
	case !slices.Contains(allowedActions(server.Text("state")), name):
		return Refusal(http.StatusBadRequest, "precondition_failed", "the action is not allowed in this state")
	case name == "poweron" && len(server.Texts("allowed_actions")) == 0:
		return Refusal(http.StatusPreconditionFailed, "precondition_failed", "a volume is being attached")
	case name == "backup":
		return account.backUp(server, body.Text("name"))
	}

	for i, state := range powerStates[name] {
		time.AfterFunc(time.Duration(i+1)*ActionStep, func() {
			account.Edit(Instances, request.ID, func(server Object) {
				server["state"] = state
				server["allowed_actions"] = allowedActions(state)
			})
		})
	}
	return &Reply{Status: http.StatusAccepted, Body: `{"task":{"status":"pending"}}`}
}

func allowedActions(state string) []string {
	byState := map[string][]string{
		"running":          {"poweroff", "reboot", "stop_in_place"},
		"stopped":          {"poweron"},
		"stopped in place": {"poweron", "poweroff", "reboot"},
	}
	return append([]string{"backup"}, byState[state]...)
}
