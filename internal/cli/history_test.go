package cli

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
)

// record adds an event of some minutes ago. It is about an Instance in the default project, unless edit says.
func (w *world) record(minutes int, method, id, name string, edit ...func(*fakescw.Event)) {
	event := fakescw.Event{
		At: time.Now().Add(-time.Duration(minutes) * time.Minute), Project: fakescw.Project, Method: method,
		Resources: []fakescw.Resource{{ID: id, Name: name}},
	}
	for _, change := range edit {
		change(&event)
	}
	w.AddEvent(event)
}

// historyColumn is one column of a clean run's history, with a space between the rows.
func (w *world) historyColumn(column, config string, args ...string) string {
	w.t.Helper()
	var rows []map[string]string
	printed := w.ok(config, append(words("--history", "--format", "json"), args...)...)
	if err := json.Unmarshal([]byte(printed), &rows); err != nil {
		w.t.Fatal(err)
	}

	var cells []string
	for _, row := range rows {
		cells = append(cells, row[column])
	}
	return strings.Join(cells, " ")
}

func TestHistoryKeepsToTheConfigsMachines(t *testing.T) {
	w := newWorld(t, nil)
	web := w.AddInstance(machine{Name: "web"})
	w.record(1, "Own", web, "web")
	w.record(2, "NoProject", web, "web", func(e *fakescw.Event) { e.Project = "" })
	w.record(3, "OtherZone", "1", "a", func(e *fakescw.Event) { e.Locality = "fr-par-2" })
	w.record(4, "OtherRegion", "2", "b", func(e *fakescw.Event) { e.Locality = "nl-ams-1" })
	w.record(5, "OtherProject", "3", "c", func(e *fakescw.Event) { e.Project = w.NewID() })
	w.record(6, "Image", "4", "d", func(e *fakescw.Event) { e.Resources[0].Type = "instance_image" })
	w.record(7, "Mac", "", "", func(e *fakescw.Event) {
		e.Locality = "fr-par"
		e.Resources = []fakescw.Resource{{Type: "ipam_ip", ID: "5"}, {Type: "apple_silicon_server", ID: "6"}}
	})
	w.record(25*60, "Old", web, "web")

	for _, c := range []struct{ name, config, want string }{
		{"everywhere", "", "Own NoProject OtherZone OtherRegion OtherProject Mac"},
		{"one zone", "zones: fr-par-1", "Own NoProject OtherProject Mac"},
		{"one region", "regions: fr-par", "Own NoProject OtherZone OtherProject Mac"},
		{"one project", "projects: " + fakescw.Project, "Own NoProject OtherZone OtherRegion Mac"},
		{"one product", "products: instance", "Own NoProject OtherZone OtherRegion OtherProject"},
	} {
		t.Run(c.name, func(t *testing.T) { equal(t, w.historyColumn("action", c.config), c.want) })
	}
	equal(t, w.historyColumn("action", "", "web", "--since", "2d"), "Own NoProject Old")
}

func TestHistoryShowsNothingElseOfABody(t *testing.T) {
	w := newWorld(t, nil)
	web := w.AddInstance(machine{Name: "web"})
	withBody := func(body fakescw.Object) func(*fakescw.Event) { return func(e *fakescw.Event) { e.Body = body } }
	w.record(1, "ServerAction", web, "web", withBody(fakescw.Object{"action": "reboot", "name": "hunter2"}))
	w.record(2, "SetServerUserData", web, "web", withBody(fakescw.Object{"action": "hunter2"}))
	w.record(3, "ServerAction", web, "web", withBody(fakescw.Object{"action": words("hunter2")}))

	equal(t, w.historyColumn("action", ""), "ServerAction reboot SetServerUserData ServerAction")
	neverSays(t, w.run("", "--history", "--verbose").stderr, "hunter2")
}

func TestHistoryNamesWhomItCan(t *testing.T) {
	w := newWorld(t, nil)
	web := w.AddInstance(machine{Name: "web"})
	user := w.Add(fakescw.Users, fakescw.Location{}, fakescw.Object{"username": "ops"})
	robot := w.Add(fakescw.Applications, fakescw.Location{}, fakescw.Object{"name": "bot"})
	deleted := w.NewID()
	for i, principal := range words(user, robot, deleted) {
		w.record(i, "UpdateServer", web, "web", func(e *fakescw.Event) { e.Principal = principal })
	}

	equal(t, w.historyColumn("who", ""), "ops bot "+deleted)
	w.refuse(fakescw.Users, "", fakescw.Denied())
	equal(t, w.historyColumn("who", ""), user+" bot "+deleted)
}

func TestHistoryIsEveryPageOrAFailure(t *testing.T) {
	w := newWorld(t, nil)
	web := w.AddInstance(machine{Name: "web"})
	for range 5 {
		w.record(1, "UpdateServer", web, "web")
	}
	w.api.PageCap = 2
	equal(t, w.historyColumn("machine", ""), "web web web web web")

	ok := func(body string) *fakescw.Reply { return &fakescw.Reply{Status: http.StatusOK, Body: body} }
	for _, c := range []struct {
		name  string
		reply *fakescw.Reply
		want  string
	}{
		{"a denial", fakescw.Denied(), "AuditTrailReadOnly"},
		{"a service that vanishes", &fakescw.Reply{Status: http.StatusNotImplemented, Body: "{}"}, "501"},
		{"a reply with no list", ok(`{}`), "no list of events"},
		{"a token that leads back", ok(`{"events": [], "next_page_token": "2"}`), "leads back"},
	} {
		t.Run("the second page is "+c.name, func(t *testing.T) {
			w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
				if r.Query.Has("page_token") {
					return c.reply
				}
				return nil
			}
			says(t, w.fails(1, "retries: 0", "--history"), c.want)
		})
	}

	t.Run("a region with no machine is denied", func(t *testing.T) {
		w.refuse(fakescw.Events, "pl-waw", fakescw.Denied())
		says(t, w.fails(1, "", "--history"), "pl-waw", "AuditTrailReadOnly")
	})
}

func TestHistoryWhereAuditTrailIsNotOffered(t *testing.T) {
	w := newWorld(t, nil)
	w.AddInstance(machine{Name: "web"})
	w.refuse(fakescw.Events, "pl-waw", fakescw.Refusal(http.StatusNotFound, "not_found", "no such region"))
	equal(t, w.ok("", "--history"), "")

	w.AddInstance(machine{Name: "far", Zone: "pl-waw-1"})
	says(t, w.run("", "--history").stderr, "warning: Audit Trail is not offered in pl-waw", "far")
	says(t, w.fails(1, "", "--history", "far"), "not offered in pl-waw")
	equal(t, w.ok("", "--history", "web"), "")
}

func TestHistoryFindsTheOrganization(t *testing.T) {
	t.Run("with no machine, the settings must name it", func(t *testing.T) {
		w := newWorld(t, nil)
		w.record(1, "DeleteServer", "1", "gone")

		says(t, w.fails(2, "", "--history"), "organization_id")
		equal(t, w.historyColumn("machine", "organization_id: "+fakescw.Organization), "gone")
	})

	t.Run("two profiles that see the same machines", func(t *testing.T) {
		w := newWorld(t, nil)
		w.record(1, "UpdateServer", w.AddInstance(machine{Name: "web"}), "web")
		key := "{secret_key: " + fakescw.SecretKey + ", api_url: '" + w.server.URL + "'}"
		w.write(".config/scw/config.yaml", "profiles: {a: "+key+", b: "+key+"}")
		w.env = map[string]string{"HOME": w.home}

		equal(t, w.historyColumn("machine", "profiles: [a, b]"), "web")
	})

	t.Run("each profile asks only for its own", func(t *testing.T) {
		w := newWorld(t, nil)
		w.AddInstance(machine{Name: "web"})
		other := fakescw.NewAccount(2)
		key, organization := other.NewID(), other.NewID()
		db := other.AddInstance(machine{Name: "db"})
		other.Edit(fakescw.Instances, db, func(server fakescw.Object) { server["organization"] = organization })
		w.api.Accounts[key] = other

		profile := func(key string) string { return "{secret_key: " + key + ", api_url: '" + w.server.URL + "'}" }
		w.write(".config/scw/config.yaml", "profiles: {a: "+profile(fakescw.SecretKey)+", b: "+profile(key)+"}")
		w.env = map[string]string{"HOME": w.home}
		w.ok("profiles: [a, b]\nregions: fr-par", "--history")

		var asked []string
		for _, request := range w.api.Requests() {
			if request.Kind == fakescw.Events {
				asked = append(asked, request.Header.Get("X-Auth-Token"), request.Query.Get("organization_id"))
			}
		}
		want := words(fakescw.SecretKey, fakescw.Organization, key, organization)
		equal(t, strings.Join(asked, " "), strings.Join(want, " "))
	})
}

func TestHistoryAnswersWhenTheInventoryIsRefused(t *testing.T) {
	w := newWorld(t, nil)
	w.AddProject(fakescw.Project, "prod")
	staging := w.AddInstance(machine{Name: "web", Project: w.AddProject("", "staging")})
	w.AddInstance(machine{Name: "web"})
	w.record(1, "UpdateServer", staging, "web")

	got := w.run("min_hosts: 3", "--history", "web")
	equal(t, got.exit, 0)
	says(t, got.stderr, `2 machines are named "web"`, "min_hosts")
	says(t, got.stdout, "  web  UpdateServer  ok\n", `    project "staging", id `+staging+"\n")
}
