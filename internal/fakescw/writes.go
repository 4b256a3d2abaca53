package fakescw

import (
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// update follows the API: a PATCH changes the fields that it holds, and a PUT resets those that it lacks.
func update(account *Account, route route, request Request) *Reply {
	var body Object
	if reply := readWrite(account, route, request, &body); reply != nil {
		return reply
	}
	account.Edit(route.kind, request.ID, func(object Object) {
		if request.Method == http.MethodPut {
			maps.DeleteFunc(object, func(field string, _ any) bool { return !slices.Contains(untouchedByPut, field) })
		}
		for field, given := range body {
			switch {
			case field == "backend_id" && route.kind == Frontends:
				object["backend"] = Object{"id": given}
			case (field == "placement_group" || field == "server") && given != nil:
				object[field] = Object{"id": given}
			case (field == "connection_rate_limit" || field == "dest_port_from" || field == "dest_port_to") && given == 0.0:
				object[field] = nil
			case field == "timeout_queue":
				span, _ := time.ParseDuration(body.Text(field))
				object[field] = strconv.FormatFloat(span.Seconds(), 'f', 9, 64) + "s"
			case given != nil, route.isInstanceAPI() && slices.Contains([]string{"reverse", "server", "placement_group"}, field):
				object[field] = given
			}
		}
	})
	return get(account, route, request)
}

var untouchedByPut = []string{"id", "lb", "frontend", "frontend_id", "pool", "health_check", "status", "type", "zone", "project_id", "organization_id"}

func changePool(account *Account, route route, request Request) *Reply {
	var body struct {
		Addresses []string `json:"server_ip"`
	}
	if reply := readWrite(account, route, request, &body); reply != nil {
		return reply
	}

	account.Edit(Backends, request.ID, func(backend Object) {
		pool := backend.Texts("pool")
		for _, address := range body.Addresses {
			index := slices.Index(pool, address)
			switch {
			case request.Method == http.MethodDelete && index >= 0:
				pool = slices.Delete(pool, index, index+1)
			case request.Method == http.MethodPost && index < 0:
				pool = append(pool, address)
				account.joined.Store([2]string{request.ID, address}, time.Now())
			}
		}
		backend["pool"] = pool
	})
	return get(account, route, request)
}

// ActionStep is how long an Instance stays in each state of an action, the one it began in included.
const ActionStep = 400 * time.Millisecond

func act(account *Account, route route, request Request) *Reply {
	var body struct {
		Action string `json:"action"`
	}
	if reply := readWrite(account, route, request, &body); reply != nil {
		return reply
	}
	if !slices.Contains(allowedActions(account.Get(Instances, request.ID).Text("state")), body.Action) {
		return Refusal(http.StatusBadRequest, "precondition_failed", "the action is not allowed in this state")
	}
	states := map[string][]string{
		"poweron": {"starting", "running"}, "poweroff": {"stopping", "stopped"},
		"stop_in_place": {"stopping", "stopped in place"}, "reboot": {"stopping", "starting", "running"},
	}[body.Action]
	for i, state := range states {
		time.AfterFunc(time.Duration(i+1)*ActionStep, func() {
			account.Edit(Instances, request.ID, func(server Object) { server["state"], server["allowed_actions"] = state, allowedActions(state) })
		})
	}
	return &Reply{Status: http.StatusAccepted, Body: `{"task":{"status":"pending"}}`}
}

func allowedActions(state string) []string {
	return append([]string{"backup"}, map[string][]string{
		"running": {"poweroff", "reboot", "stop_in_place"}, "stopped": {"poweron"}, "stopped in place": {"poweron", "poweroff", "reboot"},
	}[state]...)
}

// readWrite decodes a write's body, or returns the refusal.
func readWrite(account *Account, route route, request Request, body any) *Reply {
	if reply := get(account, route, request); reply.Status != http.StatusOK {
		return reply
	}
	if json.Unmarshal(request.Body, body) != nil {
		return Refusal(http.StatusBadRequest, "invalid_request_error", "the body is not JSON")
	}
	return nil
}
