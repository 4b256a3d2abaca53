package fakescw

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"
	"time"
)

// The collections of Audit Trail and IAM.
const (
	Events       Kind = "events"
	Users        Kind = "users"
	Applications Kind = "applications"
)

// Event is a call that Audit Trail recorded. What is left empty is null, or has a default.
type Event struct {
	At        time.Time
	Locality  string // a zone or a region
	Project   string
	Principal string
	From      string
	Method    string
	Body      Object
	Status    int
	Resources []Resource
}

// Resource is what an event is about.
type Resource struct{ Type, ID, Name string }

// AddEvent records an event in its region.
func (a *Account) AddEvent(e Event) string {
	orNull := func(text string) any {
		if text == "" {
			return nil
		}
		return text
	}

	resources := []Object{}
	for _, resource := range e.Resources {
		kind := cmp.Or(resource.Type, "instance_server")
		resources = append(resources, Object{"id": resource.ID, "type": kind, "name": orNull(resource.Name)})
	}

	locality := cmp.Or(e.Locality, "fr-par-1")
	event := Object{
		"recorded_at": e.At.Format(time.RFC3339Nano), "locality": locality, "principal": nil,
		"organization_id": Organization, "project_id": orNull(e.Project), "source_ip": cmp.Or(e.From, "198.51.100.7"),
		"method_name": e.Method, "request_body": e.Body, "status_code": cmp.Or(e.Status, http.StatusOK),
		"resources": resources,
	}
	if e.Principal != "" {
		event["principal"] = Object{"id": e.Principal}
	}
	return a.Add(Events, Location{Place: locality[:len("fr-par")]}, event)
}

func (s *Server) handleAuditTrail() {
	s.handle("GET /audit-trail/v1alpha1/regions/{place}/events", route{kind: Events, places: regions}, s.listEvents)
	s.handle("GET /iam/v1alpha1/users/{id}", route{kind: Users}, get)
	s.handle("GET /iam/v1alpha1/applications/{id}", route{kind: Applications}, get)
}

// listEvents is paged by a token, has no total, and by default gives only the last hour.
func (s *Server) listEvents(account *Account, _ route, request Request) *Reply {
	organization := request.Query.Get("organization_id")
	if organization == "" {
		return Refusal(http.StatusBadRequest, "invalid_arguments", "invalid argument(s)")
	}
	after, err := time.Parse(time.RFC3339, request.Query.Get("recorded_after"))
	if err != nil {
		after = request.At.Add(-time.Hour)
	}

	events := []json.RawMessage{}
	for _, event := range slices.Backward(account.all(Events)) {
		at, _ := time.Parse(time.RFC3339, event.decode().Text("recorded_at"))
		if event.Place == request.Place && event.organization == organization && !at.Before(after) {
			events = append(events, event.json)
		}
	}

	start := min(request.number("page_token", 0), len(events))
	end := min(start+min(request.number("page_size", 50), s.PageCap), len(events))
	page := Object{"events": events[start:end]}
	if end < len(events) {
		page["next_page_token"] = strconv.Itoa(end)
	}
	return &Reply{Status: http.StatusOK, Body: string(mustMarshal(page))}
}

// DemoTime is the moment at which the sample account is seen.
func DemoTime() time.Time { return time.Date(2026, 1, 8, 3, 0, 0, 0, time.UTC) }

// addDemoEvents gives --history a night's changes, and an older one for --since.
func addDemoEvents(a *Account) {
	maria := a.Add(Users, Location{}, Object{"username": "maria.lopez@example.com"})
	sam := a.Add(Users, Location{}, Object{"username": "sam.okafor@example.com"})
	terraform := a.Add(Applications, Location{}, Object{"name": "terraform"})
	addresses := map[string]string{maria: "198.51.100.7", sam: "198.51.100.8", terraform: "203.0.113.200"}

	servers := map[string]Object{
		"demo-worker": {"id": a.NewID(), "zone": "fr-par-1", "project": Project}, // deleted
	}
	for _, server := range a.all(Instances) {
		servers[server.name] = server.decode()
	}

	for _, change := range []struct {
		ago, machine, principal, method, action string
		status                                  int
	}{
		{"75h20m", "demo-web-1", terraform, "UpdateServer", "", http.StatusOK},
		{"11h42m10s", "demo-stopped", sam, "ServerAction", "poweroff", http.StatusAccepted},
		{"9h15m33s", "demo-worker", terraform, "DeleteServer", "", http.StatusNoContent},
		{"2h31m48s", "demo-db", sam, "ServerAction", "reboot", http.StatusForbidden},
		{"12m20s", "demo-web-1", maria, "SetServerUserData", "", http.StatusNoContent},
		{"8m59s", "demo-web-1", maria, "ServerAction", "reboot", http.StatusAccepted},
	} {
		server := servers[change.machine]
		ago, _ := time.ParseDuration(change.ago)
		a.AddEvent(Event{
			At: DemoTime().Add(-ago), Locality: server.Text("zone"), Project: server.Text("project"),
			Principal: change.principal, From: addresses[change.principal],
			Method: change.method, Body: Object{"action": change.action}, Status: change.status,
			Resources: []Resource{{ID: server.Text("id"), Name: change.machine}},
		})
	}
}
