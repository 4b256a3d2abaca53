package day2

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

func warningsOf(result value.Map) string { return value.JSON(listAt(result, "warnings")) }

func TestADecimalNumberForATextIsAWarning(t *testing.T) {
	for typed, warns := range map[string]bool{`2027.10`: true, `"2027.10"`: false, `2027`: false} {
		t.Run(typed, func(t *testing.T) {
			result := newWorld(t).expect(true, "instance_server", `"server_id": "$instances", "name": `+typed)
			if strings.Contains(warningsOf(result), "put quotes around") != warns {
				t.Errorf("the warnings are %s", warningsOf(result))
			}
		})
	}
}

func TestReversesAreComparedAsIPAMKeepsThem(t *testing.T) {
	own := fields{"hostname": "a1.pub.instances.scw.cloud.", "address": nil}
	mail := fields{"hostname": "mail.example.org.", "address": "2001:db8::25"}
	old := fields{"hostname": "old.example.org.", "address": "2001:db8::26"}

	for name, c := range map[string]struct {
		kept    []fields
		changes bool
	}{
		"a final dot and an entry of its own": {kept: []fields{own, mail}},
		"the name is missing":                 {kept: []fields{own}, changes: true},
		"another name is left out":            {kept: []fields{own, mail, old}, changes: true},
	} {
		t.Run(name, func(t *testing.T) {
			w := emptyWorld(t)
			id := w.stock(fakescw.Leases, region, "", fields{"reverses": c.kept})
			w.onWrite(func() *fakescw.Reply {
				w.Edit(fakescw.Leases, id, func(ip fields) { ip["reverses"] = []fields{own, mail} })
				return &fakescw.Reply{Status: 200, Body: "{}"}
			})

			options := `"ip_id": "` + id + `", "reverses": [{"hostname": "Mail.example.org", "address": "2001:db8::25"}]`
			w.expect(c.changes, "ipam_ip", options)
			w.expect(false, "ipam_ip", options)
		})
	}
}

func TestShrinkingAPoolThatScalesItselfIsAWarning(t *testing.T) {
	for name, c := range map[string]struct {
		autoscaling bool
		options     string
		warns       bool
	}{
		"it shrinks":            {autoscaling: true, options: `"size": 2`, warns: true},
		"it grows":              {autoscaling: true, options: `"size": 9`},
		"it does not scale":     {options: `"size": 2`},
		"scaling is turned off": {autoscaling: true, options: `"size": 2, "autoscaling": false`},
	} {
		t.Run(name, func(t *testing.T) {
			w := emptyWorld(t)
			id := w.stock(fakescw.K8sPools, region, "", fields{"size": 5, "autoscaling": c.autoscaling})

			result := w.expect(true, "k8s_pool", `"_ansible_check_mode": true, "pool_id": "`+id+`", `+c.options)
			if strings.Contains(warningsOf(result), "autoscaling") != c.warns {
				t.Errorf("the warnings are %s", warningsOf(result))
			}
		})
	}
}

func TestAnActionWhoseEndFieldIsAbsentFailsAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, started := emptyWorld(t), time.Now()
		id := w.stock(fakescw.VPCs, region, "", fields{"name": "main"})
		w.onWrite(func() *fakescw.Reply { return &fakescw.Reply{Status: 200, Body: "{}"} })

		w.fails("vpc_object_storage_private_access_disable_action", `"vpc_id": "`+id+`"`, "accepted", "has no field")
		if waited := time.Since(started); waited > time.Second {
			t.Errorf("it waited %s", waited)
		}
	})
}
