package day2

import (
	"testing"
	"testing/synctest"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

// sampleTask is a module and its options.
type sampleTask struct{ module, options string }

func (s sampleTask) with(more string) sampleTask {
	return sampleTask{s.module, s.options + ", " + more}
}

var (
	tagTheHost  = sampleTask{"instance_server", `"add_tags": "x"`}
	tagByID     = tagTheHost.with(`"server_id": "$staging-web"`)
	joinPool    = sampleTask{"lb_backend_server", `"backend_name": "http", "address": "192.0.2.9", "state": "present"`}
	joinEdge    = joinPool.with(`"lb_name": "edge"`)
	joinHub     = joinPool.with(`"lb_name": "hub"`)
	listServers = sampleTask{"instance_server_info", `"name": "web"`}
	listRoutes  = sampleTask{"lb_route_info", `"retries": 0`}
	lookUpEdge  = sampleTask{lookupName, `"term": "lb_id", "name": "edge"`}
)

// keyCase is a task on staging's web-1.
type keyCase struct {
	name             string
	task             sampleTask
	ambient, profile string            // the keys; the profile is the host's
	environment      map[string]string // the play's
	arrange          func(w *twoAccounts, host fakescw.Object)

	callers, writers string   // the keys that call, and the key of each write
	fails            []string // phrases of the message
	warns            string
	returns          string
}

func (c keyCase) check(t *testing.T) {
	w := newTwoAccounts(t)
	w.environment["SCW_SECRET_KEY"] = c.ambient
	host := w.host("staging", c.profile)
	if c.arrange != nil {
		c.arrange(w, host)
	}

	result := w.run(c.task.module, c.task.options+", "+w.playOn(host, c.environment))

	if callers, writers := w.keysUsed(); callers != c.callers || writers != c.writers {
		t.Errorf("[%s] called and [%s] wrote, want [%s] and [%s]", callers, writers, c.callers, c.writers)
	}
	if isTrue(result, "failed") != (c.fails != nil) || has(result, "warnings") != (c.warns != "") {
		t.Errorf("the result is %s", value.JSON(result))
	}
	wantPhrases(t, result.Text("msg"), c.fails...)
	wantPhrases(t, value.JSON(at(result, "warnings")), c.warns)
	wantPhrases(t, value.JSON(result), c.returns)
}

func checkKeyCases(t *testing.T, cases []keyCase) {
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) { synctest.Test(t, c.check) })
	}
}
