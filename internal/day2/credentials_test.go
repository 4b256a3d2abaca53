package day2

import (
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

func TestARefusalSaysWhereTheKeyCameFrom(t *testing.T) {
	for status, key := range map[string]string{"401": "expired", "403": "balancers", "404": "prod"} {
		refused := func(name, source string, c keyCase) keyCase {
			c.name, c.callers, c.fails = status+" "+name, key, []string{status, source}
			return c
		}
		checkKeyCases(t, []keyCase{
			refused("the task", "secret_key in the task", keyCase{task: tagTheHost.with(`"secret_key": "` + key + `"`)}),
			refused("the task's profile", "(the task's profile)", keyCase{task: tagTheHost.with(`"profile": "` + key + `"`)}),
			refused("the host's profile", "(the host's profile)", keyCase{task: tagTheHost, profile: key}),
			refused("a variable", "the variable SCW_SECRET_KEY", keyCase{task: tagTheHost, ambient: key}),
			refused("the play's key", "SCW_TOKEN in the play's environment", keyCase{
				task: tagTheHost, environment: map[string]string{"SCW_TOKEN": key},
			}),
			refused("the play's profile", "SCW_PROFILE in the play's environment", keyCase{
				task: tagTheHost, environment: map[string]string{"SCW_PROFILE": key},
			}),
			refused("a file", "scw/config.yaml", keyCase{task: tagTheHost, arrange: func(w *twoAccounts, _ fakescw.Object) {
				w.environment["HOME"] = homeWith(w.t, "secret_key: "+key)
			}}),
		})
	}
}

func TestA403ThatIsNoPermissionAsksForNoneAndTriesNoOtherKey(t *testing.T) {
	for name, c := range map[string]struct{ kind, message, advice string }{
		"a quota":             {"quotas_exceeded", "quota(s) exceeded", "quota is full"},
		"an Instance's quota": {"invalid_request_error", "Quota exceeded for this resource", "quota is full"},
		"a locked resource":   {"locked", "resource is locked", "why the resource is locked"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newTwoAccounts(t)
			w.environment["SCW_SECRET_KEY"] = "staging"
			w.onWrite(func() *fakescw.Reply { return fakescw.Refusal(http.StatusForbidden, c.kind, c.message) })

			options := tagByID.options + ", " + w.playOn(w.host("staging", "reader"), nil)
			result := w.fails(tagByID.module, options, c.advice, "SCW_SECRET_KEY")
			if callers, _ := w.keysUsed(); callers != "staging" || strings.Contains(result.Text("msg"), "IAM") {
				t.Errorf("[%s] called, and the message is: %s", callers, result.Text("msg"))
			}
		})
	}
}

func TestAKeyOfThePlayThatTheControllerOverrulesIsAWarning(t *testing.T) {
	const unused = " in the play's environment was not used for the key, since the controller's SCW_SECRET_KEY"
	stagingProfile := map[string]string{"SCW_PROFILE": "staging"}

	checkKeyCases(t, []keyCase{
		{
			name: "a profile", task: joinEdge, ambient: "prod", environment: stagingProfile,
			callers: "prod", writers: "prod", warns: "SCW_PROFILE" + unused,
		},
		{
			name: "a variable that comes later", task: joinEdge, ambient: "prod",
			environment: map[string]string{"SCW_TOKEN": "staging"},
			callers:     "prod", writers: "prod", warns: "SCW_TOKEN" + unused,
		},
		{
			name: "not if both are one key", task: joinEdge, ambient: "staging", environment: stagingProfile,
			callers: "staging", writers: "staging",
		},
		{
			name: "not if the play gives the key too", task: joinEdge, ambient: "prod",
			environment: map[string]string{"SCW_PROFILE": "prod", "SCW_SECRET_KEY": "staging"},
			callers:     "staging", writers: "staging",
		},
	})
}

func TestAHomeThatThePlaySetsForItsHosts(t *testing.T) {
	const elsewhere = "/nonexistent/deploy"
	checkKeyCases(t, []keyCase{
		{
			name: "HOME", task: tagTheHost, profile: "staging", environment: map[string]string{"HOME": elsewhere},
			callers: "staging", writers: "staging",
		},
		{
			name: "XDG_CONFIG_HOME", task: tagTheHost, profile: "staging",
			environment: map[string]string{"XDG_CONFIG_HOME": elsewhere}, callers: "staging", writers: "staging",
		},
		{
			name: "a config_file under ~", task: tagTheHost.with(`"config_file": "~/.config/scw/config.yaml"`),
			profile: "staging", environment: map[string]string{"HOME": elsewhere}, callers: "staging", writers: "staging",
		},
		{
			name: "a home that has the file", task: tagTheHost, profile: "prod",
			environment: map[string]string{"HOME": homeWith(t, "profiles: {prod: {secret_key: staging}}")},
			callers:     "staging", writers: "staging",
		},
	})
}

func TestAKeyOfTheHostsProjectCostsNoExtraCall(t *testing.T) {
	drain := sampleTask{"lb_drain", `"server_name": "web-1", "state": "restored", "required": false`}
	for name, c := range map[string]keyCase{
		"a write by name":  {task: joinEdge, ambient: "balancers"},
		"a write by id":    {task: tagByID, ambient: "staging"},
		"a drain by name":  {task: drain, ambient: "staging"},
		"a listing":        {task: listServers, ambient: "staging"},
		"one key twice":    {task: joinPool.with(`"lb_name": "none"`), ambient: "reader"},
		"a lookup by name": {task: lookUpEdge, ambient: "balancers"},
	} {
		t.Run(name, func(t *testing.T) {
			callsWith := func(describe func(*twoAccounts) fakescw.Object) (calls []string) {
				w := newTwoAccounts(t)
				w.environment["SCW_SECRET_KEY"] = c.ambient
				w.run(c.task.module, c.task.options+", "+w.playOn(describe(w), nil))
				for _, request := range w.api.Requests() {
					calls = append(calls, keyOf(request)+" "+request.Method+" "+request.Path)
				}
				return slices.Sorted(slices.Values(calls))
			}

			onLocalhost := callsWith(func(*twoAccounts) fakescw.Object { return fakescw.Object{"name": "localhost"} })
			onMachine := callsWith(func(w *twoAccounts) fakescw.Object { return w.host("staging", "reader") })
			if diff := cmp.Diff(onLocalhost, onMachine); diff != "" || len(onMachine) == 0 {
				t.Error(onMachine, diff)
			}
		})
	}
}

// A subscriber shows no project, though its listing filters on one.
func TestANameWithNoProjectIsLookedForInTheHostsProject(t *testing.T) {
	addSubscribers := func(w *twoAccounts, _ fakescw.Object) {
		const subscriber = `{"id": "s", "name": "ops"}`
		w.fault = func(request fakescw.Request) *fakescw.Reply {
			isInProject := (keyOf(request) == "prod") == (request.Query.Get("project_id") == prodProject)
			switch {
			case request.Kind != fakescw.Subscribers:
				return nil
			case request.ID != "":
				return &fakescw.Reply{Status: 200, Body: subscriber}
			case isInProject || !request.Query.Has("project_id"):
				return &fakescw.Reply{Status: 200, Body: `{"total_count": 1, "subscribers": [` + subscriber + `]}`}
			}
			return fakescw.Denied()
		}
	}

	keepName := sampleTask{"lb_subscriber", `"subscriber_name": "ops", "name": "ops"`}
	checkKeyCases(t, []keyCase{
		{name: "the host's account", task: keepName, ambient: "balancers", arrange: addSubscribers, callers: "balancers"},
		{
			name: "another account", task: keepName, ambient: "prod", arrange: addSubscribers,
			callers: "prod", fails: []string{"has no project"},
		},
	})
}

func TestATaskThatGivesNoZoneTakesTheHosts(t *testing.T) {
	const servers, networks = "instance_server_info", "vpc_private_network_info"
	for name, c := range map[string]struct {
		module, options string
		host            fakescw.Object
		want            string // the place that is called, or the failure
	}{
		"a zone":                {module: servers, want: "nl-ams-2"},
		"a region":              {module: networks, want: "nl-ams"},
		"an option comes first": {module: servers, options: `"zone": "pl-waw-1",`, want: "pl-waw-1"},
		"an id comes first":     {module: servers, options: `"private_network": "pl-waw-1/x",`, want: "pl-waw-1"},
		"the host's region":     {module: servers, options: `"region": "nl-ams",`, want: "nl-ams-2"},
		"another region":        {module: servers, options: `"region": "fr-par",`, want: "zone is required"},
		"run_once":              {module: servers, host: fakescw.Object{"run_once": true}, want: "zone is required"},
		"delegated":             {module: servers, host: fakescw.Object{"delegate_to": "db"}, want: "zone is required"},
		"an id of the host's region": {
			module: servers, options: `"private_network": "nl-ams/x",`, want: "nl-ams-2",
		},
		"an id of another region": {
			module: servers, options: `"private_network": "fr-par/x",`,
			want: "a zone is required, and the id gives only the region fr-par",
		},
		"a delegated lookup": {
			module: lookupName, options: `"term": "lb_id", "name": "edge",`,
			host: fakescw.Object{"delegate_to": []string{"db"}}, want: "zone is required",
		},
		"delegated to localhost":    {module: servers, host: fakescw.Object{"delegate_to": "localhost"}, want: "nl-ams-2"},
		"delegated to itself":       {module: servers, host: fakescw.Object{"delegate_to": "web-1"}, want: "nl-ams-2"},
		"a host that is no machine": {module: servers, host: fakescw.Object{"id": nil}, want: "zone is required"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newTwoAccounts(t)
			host := w.host("staging", "staging")
			host["zone"] = "nl-ams-2"
			maps.Copy(host, c.host)

			result := w.runWithoutZone(c.module, c.options+w.playOn(host, nil))
			got := result.Text("msg")
			if requests := w.api.Requests(); len(requests) > 0 {
				got = requests[0].Place
			}
			if got != c.want {
				t.Errorf("got %q, want %q: %s", got, c.want, value.JSON(result))
			}
		})
	}
}
