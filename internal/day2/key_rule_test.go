package day2

import (
	"net/http"
	"testing"

	"scw-inventory/internal/fakescw"
)

func TestATaskWithItsOwnKeyOrNoMachineGoesWhereItSays(t *testing.T) {
	checkKeyCases(t, []keyCase{
		{
			name: "secret_key", task: joinEdge.with(`"secret_key": "prod"`), ambient: "staging", profile: "staging",
			callers: "prod", writers: "prod",
		},
		{
			name: "profile", task: joinEdge.with(`"profile": "prod"`), ambient: "staging", profile: "staging",
			callers: "prod", writers: "prod",
		},
		{
			name: "a key in its environment", task: joinEdge, ambient: "staging", profile: "staging",
			environment: map[string]string{"SCW_SECRET_KEY": "prod"}, callers: "prod", writers: "prod",
		},
		{
			name: "a profile in its environment", task: joinEdge, profile: "staging",
			environment: map[string]string{"SCW_PROFILE": "prod"}, callers: "prod", writers: "prod",
		},
		{
			name: "an empty option or variable is no key", task: joinEdge.with(`"profile": ""`),
			ambient: "prod", profile: "staging", environment: map[string]string{"SCW_PROFILE": "", "LANG": "C"},
			callers: "prod staging", writers: "staging",
		},
		{
			name: "a host that is no machine", task: joinEdge, ambient: "prod", profile: "staging",
			arrange: func(_ *twoAccounts, host fakescw.Object) { delete(host, "project_id") },
			callers: "prod", writers: "prod",
		},
	})
}

func TestATaskOnThePlaysHostTakesItsProfileElseTheAmbientKey(t *testing.T) {
	checkKeyCases(t, []keyCase{
		{
			name:    "the profile",
			task:    tagTheHost,
			ambient: "prod",
			profile: "staging",
			callers: "staging",
			writers: "staging",
		},
		{name: "no profile", task: tagTheHost, ambient: "staging", callers: "staging", writers: "staging"},
		{
			name: "a read-only profile", task: tagTheHost, ambient: "staging", profile: "reader",
			callers: "reader", writers: "reader", fails: []string{"403", `profile "reader"`, "(the host's profile)"},
		},
		{
			name: "an access_key of the task sets the profile aside", task: tagTheHost.with(`"access_key": "SCW1"`),
			ambient: "staging", profile: "reader", callers: "staging", writers: "staging",
		},
		{
			name: "the profile before the play's environment", task: tagTheHost, profile: "staging",
			environment: map[string]string{"SCW_SECRET_KEY": "prod"}, callers: "staging", writers: "staging",
		},
		{
			name: "the task's key before the profile", task: tagTheHost.with(`"secret_key": "staging"`), profile: "reader",
			callers: "staging", writers: "staging",
		},
	})
}

func TestATaskThatCannotStrayTakesTheAmbientKeyElseTheProfile(t *testing.T) {
	checkKeyCases(t, []keyCase{
		{
			name: "an id of another account", task: tagTheHost.with(`"server_id": "$prod-web"`),
			ambient: "prod", profile: "staging", callers: "prod", writers: "prod",
		},
		{
			name: "project_id", task: joinEdge.with(`"project_id": "` + prodProject + `"`),
			ambient: "prod", profile: "staging", callers: "prod", writers: "prod",
		},
		{
			name: "the parent's id", task: joinPool.with(`"lb_id": "$hub"`),
			ambient: "balancers", profile: "reader", callers: "balancers", writers: "balancers",
		},
		{
			name: "an id that filters a listing", task: sampleTask{"instance_server_info", `"private_network": "x"`},
			ambient: "prod", profile: "staging", callers: "prod",
		},
		{name: "no ambient key", task: tagByID, profile: "staging", callers: "staging", writers: "staging"},
		{
			name: "the ambient key is refused", task: tagByID, ambient: "expired", profile: "staging",
			callers: "expired staging", writers: "staging",
		},
		{
			name: "the ambient key may not write", task: tagByID, ambient: "reader", profile: "staging",
			callers: "reader staging", writers: "reader staging",
		},
		{
			name: "the ambient key finds no such id", task: tagByID, ambient: "prod", profile: "staging",
			callers: "prod staging", writers: "staging",
		},
		{
			name: "the ambient key lists nothing", task: listServers.with(`"project_id": "` + stagingProject + `"`),
			ambient: "prod", profile: "staging", callers: "prod staging", returns: "web-1",
		},
		{
			name: "neither key finds it", task: tagTheHost.with(`"server_id": "none"`), ambient: "prod", profile: "staging",
			callers: "prod staging", fails: []string{"SCW_SECRET_KEY", "the host's profile", "404"},
		},
		{
			name: "a write is never made with two keys", task: tagTheHost.with(`"server_id": "$prod-web"`),
			ambient: "prod", profile: "staging", arrange: denyAfterAWrite,
			callers: "prod", writers: "prod", fails: []string{"accepted", "403"},
		},
	})
}

func TestWhatOneKeyCannotSeeIsNotTakenAsRemoved(t *testing.T) {
	release := sampleTask{"instance_ip_action", `"ip_id": "$ip"`}
	addIP := func(w *twoAccounts, _ fakescw.Object) {
		w.ids["ip"] = w.staging.Add(fakescw.InstanceIPs, fakescw.Location{Place: "fr-par-1"}, fakescw.Object{})
	}

	checkKeyCases(t, []keyCase{
		{
			name: "the profile removes it", task: release, arrange: addIP,
			ambient: "prod", profile: "staging", callers: "prod staging", writers: "staging",
		},
		{
			name: "the profile may only read it", task: release, arrange: addIP,
			ambient: "prod", profile: "reader", callers: "prod reader", writers: "reader", fails: []string{"403"},
		},
		{
			name: "the ambient key may only read it", task: release, arrange: addIP,
			ambient: "reader", profile: "prod", callers: "reader prod", writers: "reader", fails: []string{"403"},
		},
		{
			name: "no key sees it", task: sampleTask{"instance_ip_action", `"ip_id": "none"`},
			ambient: "staging", profile: "reader", callers: "staging reader", warns: "done already",
		},
	})
}

func denyAfterAWrite(w *twoAccounts, _ fakescw.Object) {
	wrote := false
	w.fault = func(request fakescw.Request) *fakescw.Reply {
		if wrote {
			return fakescw.Denied()
		}
		wrote = request.Method != http.MethodGet
		return nil
	}
}

func TestASearchTakesTheFirstKeyThatFindsItInTheHostsProject(t *testing.T) {
	checkKeyCases(t, []keyCase{
		{
			name: "a write key beside a read-only profile", task: joinEdge, ambient: "staging", profile: "reader",
			callers: "staging", writers: "staging",
		},
		{
			name: "the profile, beside another account's key", task: joinEdge, ambient: "prod", profile: "staging",
			callers: "prod staging", writers: "staging",
		},
		{
			name:    "the profile, with no ambient key",
			task:    joinEdge,
			profile: "staging",
			callers: "staging",
			writers: "staging",
		},
		{
			name: "a machine of any product", task: sampleTask{"lb_drain", `"server_name": "web-1", "state": "restored"`},
			ambient: "prod", profile: "staging", callers: "prod staging", fails: []string{"no record"},
		},
		{
			name:    "a listing",
			task:    listServers,
			ambient: "prod",
			profile: "staging",
			callers: "prod staging",
			returns: stagingProject,
		},
		{
			name:    "a listing of two projects",
			task:    sampleTask{"lb_load_balancer_info", `"retries": 0`},
			ambient: "balancers",
			callers: "balancers",
		},
		{name: "a lookup", task: lookUpEdge, ambient: "prod", profile: "staging", callers: "prod staging"},
		{
			name: "an id that is only set", task: tagTheHost.with(`"server_name": "web-1", "placement_group_id": "g"`),
			ambient: "prod", callers: "prod", fails: []string{prodProject},
		},
		{
			name: "a write that is then refused", task: joinEdge, ambient: "reader", profile: "staging",
			callers: "reader", writers: "reader", fails: []string{"403", "the key came from the variable SCW_SECRET_KEY"},
		},
		{
			name: "an outage tries no other key", task: joinEdge.with(`"retries": 0`), ambient: "staging", profile: "reader",
			arrange: failWith503(fakescw.LoadBalancers), callers: "staging", fails: []string{"503"},
		},
	})
}

func failWith503(kind fakescw.Kind) func(*twoAccounts, fakescw.Object) {
	return func(w *twoAccounts, _ fakescw.Object) {
		w.fault = func(request fakescw.Request) *fakescw.Reply {
			if request.Kind != kind {
				return nil
			}
			return &fakescw.Reply{Status: http.StatusServiceUnavailable}
		}
	}
}

func TestASearchElseTakesTheFirstKeyThatCanReadTheHost(t *testing.T) {
	const warning = `lb \"hub\" is in project ` + sharedProject
	checkKeyCases(t, []keyCase{
		{name: "a write warns", task: joinHub, ambient: "staging", callers: "staging", writers: "staging", warns: warning},
		{
			name: "a lookup warns", task: sampleTask{lookupName, `"term": "lb_id", "name": "hub"`}, ambient: "staging",
			callers: "staging", warns: warning,
		},
		{
			name: "an _info does not warn", task: sampleTask{"lb_load_balancer_info", `"lb_name": "hub"`}, ambient: "staging",
			callers: "staging", returns: sharedProject,
		},
		{
			name: "the ambient key first", task: joinHub, ambient: "staging", profile: "reader",
			callers: "staging reader staging", writers: "staging", warns: warning,
		},
		{
			name: "then the profile", task: joinHub, ambient: "balancers", profile: "staging",
			callers: "balancers staging balancers staging", writers: "staging", warns: warning,
		},
		{
			name: "a host of another product", task: joinHub, ambient: "staging",
			arrange: func(w *twoAccounts, host fakescw.Object) {
				host["id"], host["product"] = w.staging.AddDedibox(7, "", fakescw.Machine{Zone: "fr-par-1"}), "dedibox"
			},
			callers: "staging", writers: "staging", warns: warning,
		},
		{
			name: "an outage is no proof", task: joinHub.with(`"retries": 0`), ambient: "staging",
			arrange: failWith503(fakescw.Instances), callers: "staging", fails: []string{"503"},
		},
	})
}

func TestASearchElseFailsBeforeAnyWrite(t *testing.T) {
	refusal := []string{"the variable SCW_SECRET_KEY", "profile, secret_key or project_id"}
	checkKeyCases(t, []keyCase{
		{name: "another account's key", task: joinEdge, ambient: "prod", callers: "prod", fails: refusal},
		{name: "a listing", task: listServers, ambient: "prod", callers: "prod", fails: refusal},
		{name: "a lookup", task: lookUpEdge, ambient: "prod", callers: "prod", fails: refusal},
		{
			name:    "a profile is tested too",
			task:    joinEdge,
			ambient: "prod",
			profile: "prod",
			callers: "prod",
			fails:   refusal,
		},
		{name: "a shared project", task: joinHub, ambient: "balancers", callers: "balancers", fails: refusal},
		{
			name: "a profile that the file lacks", task: joinEdge, ambient: "prod", profile: "gone",
			callers: "prod", fails: []string{prodProject, `the host's profile "gone" cannot be used`},
		},
		{
			name: "a name that no key finds", task: joinPool.with(`"lb_name": "egde"`), ambient: "prod", profile: "staging",
			callers: "prod staging", fails: append(refusal, `did you mean "edge"`, "the host's profile"),
		},
		{
			name: "each key finds it in several projects", task: joinEdge, ambient: "staging", profile: "reader",
			arrange: func(w *twoAccounts, _ fakescw.Object) { w.addBalancer(w.staging, "edge", sharedProject) },
			callers: "staging reader", fails: []string{sharedProject, `project_id: "{{ scaleway_project_id }}"`},
		},
	})
}

func TestAListingWithNoItemsOrNoProjectIsNeverRefused(t *testing.T) {
	checkKeyCases(t, []keyCase{
		{name: "no items", task: sampleTask{"instance_server_info", `"name": "db"`}, ambient: "prod", callers: "prod"},
		{name: "no project", task: listRoutes, ambient: "prod", callers: "prod", returns: "of-prod"},
		{
			name: "no project, and a key that can read the host", task: listRoutes, ambient: "prod", profile: "staging",
			callers: "prod staging prod staging", returns: "of-staging",
		},
		{
			name: "no project, and no key that can read the host", task: listRoutes, ambient: "prod", profile: "balancers",
			callers: "prod balancers prod balancers", returns: "of-staging",
		},
		{
			name: "no items in the host's account", task: sampleTask{"instance_server_info", `"name": "db"`},
			ambient: "prod", profile: "staging", callers: "prod staging prod", returns: `"servers": []`,
			arrange: func(w *twoAccounts, _ fakescw.Object) { w.prod.AddInstance(fakescw.Machine{Name: "db"}) },
		},
	})
}

func TestRunOnceGoesByTheWholeBatch(t *testing.T) {
	batchWith := func(account, profile string) func(*twoAccounts, fakescw.Object) {
		return func(w *twoAccounts, host fakescw.Object) {
			host["run_once"], host["batch"] = true, []fakescw.Object{{"name": "static"}, w.host(account, profile)}
		}
	}
	checkKeyCases(t, []keyCase{
		{
			name: "any host's project counts", task: joinEdge, ambient: "prod", profile: "staging",
			arrange: batchWith("prod", "prod"), callers: "prod", writers: "prod",
		},
		{
			name: "a key that can read any host counts", task: joinHub, ambient: "prod",
			arrange: func(w *twoAccounts, host fakescw.Object) {
				batchWith("prod", "")(w, host)
				w.addBalancer(w.prod, "hub", "another-of-prod")
			},
			callers: "prod", writers: "prod", warns: "another-of-prod",
		},
		{
			name: "a profile that all have", task: joinEdge, ambient: "prod", profile: "staging",
			arrange: batchWith("staging", "staging"), callers: "prod staging", writers: "staging",
		},
		{
			name: "a profile that only some have", task: joinEdge, profile: "staging",
			arrange: batchWith("prod", "prod"), fails: []string{"no Scaleway secret key"},
		},
	})
}
