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
	if volumes := body.Object("volumes"); route.kind == Instances && volumes != nil {
		if refusal := account.setVolumes(request.ID, volumes); refusal != nil {
			return refusal
		}
		delete(body, "volumes")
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
			case field == "auto_upgrade":
				upgrade := body.Object(field)
				object[field] = Object{"enabled": upgrade["enable"], "maintenance_window": upgrade["maintenance_window"]}
			case field == "perf_iops":
				object["specs"] = Object{field: given}
			case field == "timeout_queue":
				span, _ := time.ParseDuration(body.Text(field))
				object[field] = strconv.FormatFloat(span.Seconds(), 'f', 9, 64) + "s"
			case given != nil,
				route.isInstanceAPI() && slices.Contains([]string{"reverse", "server", "placement_group"}, field):
				object[field] = given
			}
		}
	})
	return get(account, route, request)
}

var untouchedByPut = []string{
	"id",
	"lb",
	"frontend",
	"frontend_id",
	"pool",
	"health_check",
	"status",
	"type",
	"zone",
	"project_id",
	"organization_id",
}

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

func replaceHealthCheck(account *Account, route route, request Request) *Reply {
	var body Object
	if reply := readWrite(account, route, request, &body); reply != nil {
		return reply
	}

	account.Edit(Backends, request.ID, func(backend Object) { backend["health_check"] = body })
	return &Reply{Status: http.StatusOK, Body: string(request.Body)}
}

func addClusterRules(account *Account, route route, request Request) *Reply {
	var body struct {
		Rules []Object `json:"acls"`
	}
	if reply := readWrite(account, route, request, &body); reply != nil {
		return reply
	}

	for _, rule := range body.Rules {
		account.Add(K8sACLs, Location{request.Place, request.ID}, rule)
	}
	return &Reply{Status: http.StatusOK, Body: string(mustMarshal(Object{"rules": body.Rules}))}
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
