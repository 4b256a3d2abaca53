package day2

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

// These tests put a proxy, a slow balancer or another writer beside lb_drain.

func TestABackendIsGoneOnlyWhenNoListingHasIt(t *testing.T) {
	cases := map[string]struct {
		isLost func(r fakescw.Request, backendID string) bool
		phrase string
	}{
		"a proxy hides the backend": {
			isLost: func(r fakescw.Request, backendID string) bool { return r.ID == backendID },
			phrase: "exists",
		},
		"a proxy hides every backend of the zone": {
			isLost: func(r fakescw.Request, _ string) bool { return r.Place == "nl-ams-1" && r.Kind == fakescw.Backends },
			phrase: "cannot be told",
		},
		"a proxy hides the whole zone": {
			isLost: func(r fakescw.Request, _ string) bool { return r.Place == "nl-ams-1" },
			phrase: "cannot be told",
		},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			withBalancers(t, func(b balanced) {
				b.expect(true, "lb_drain", drained)
				b.api.Fault = func(r fakescw.Request) *fakescw.Reply {
					if c.isLost(r, b.backends[2]) {
						return &fakescw.Reply{Status: http.StatusNotFound, Body: "<html>"}
					}
					return nil
				}

				b.fails("lb_drain", restored, c.phrase, "keeps its record")
				b.stands("[2 2 1]", 3)
			})
		})
	}
}

func TestABackendIsLookedForInEveryBalancerOfItsZone(t *testing.T) {
	withBalancers(t, func(b balanced) {
		second := b.AddBalancer(fakescw.Balancer{Name: "second", Zone: "nl-ams-1"})
		hidden := b.AddBackend(second, fakescw.Backend{Name: "http", Pool: []string{"192.0.2.1", "192.0.2.2"}})
		b.expect(true, "lb_drain", drained)
		b.api.Fault = func(r fakescw.Request) *fakescw.Reply {
			if r.ID == hidden {
				return &fakescw.Reply{Status: http.StatusNotFound}
			}
			return nil
		}

		b.fails("lb_drain", restored, "exists")
		b.stands("[2 2 2]", 4)
	})
}

func TestATaskWaitsWhileTheBalancersInstancesArePending(t *testing.T) {
	const applying = 10 * time.Second
	member := `"zone": "nl-ams-1", "lb_name": "far", "backend_name": "http", "address": `

	cases := map[string]struct {
		startsDrained   bool
		module, options string
		waits           bool
	}{
		"a drain":         {false, "lb_drain", drained, true},
		"a drain's rerun": {true, "lb_drain", drained, true},
		"a restore":       {true, "lb_drain", restored + `, "wait_healthy": false`, true},
		"check mode":      {false, "lb_drain", drained + `, "_ansible_check_mode": true`, false},
		"joining":         {false, "lb_backend_server", member + `"192.0.2.3"`, true},
		"leaving":         {false, "lb_backend_server", member + `"192.0.2.1", "state": "absent"`, true},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			withBalancers(t, func(b balanced) {
				if c.startsDrained {
					b.expect(true, "lb_drain", drained)
				}
				b.SetInstanceStatus(b.backends[2], "pending")
				defer time.AfterFunc(applying, func() { b.SetInstanceStatus(b.backends[2], "ready") }).Stop()

				started := time.Now()
				result := b.run(c.module, c.options)
				if waited := time.Since(started); isTrue(result, "failed") || (waited >= applying) != c.waits {
					t.Errorf("after %s: %s", waited, value.JSON(result))
				}
			})
		})
	}
}

func TestADrainKeepsATagSetWhileItFindsThePools(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.onFirst(fakescw.BackendStats, http.MethodGet, func() { b.addTag("patched") })

		b.expect(true, "lb_drain", drained)
		if !slices.Contains(b.tags(), "patched") {
			t.Errorf("the tags are %v", b.tags())
		}
	})
}

func TestARestoreKeepsTheRecordOfAMachineDrainedDuringItsWait(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.expect(true, "lb_drain", drained)
		b.api.Fault = func(r fakescw.Request) *fakescw.Reply {
			if r.Kind == fakescw.BackendStats && r.Place == "nl-ams-1" { // the last pool that the restore waits for
				b.Edit(fakescw.Backends, b.backends[0], func(backend fields) { backend["pool"] = []string{"10.0.0.6"} })
			}
			return nil
		}

		b.fails("lb_drain", restored, "taken out again")
		b.stands("[1 2 2]", 3)
	})
}

func TestADrainWritesAgainTheRecordsThatARestoreErased(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.onFirst(fakescw.Backends, http.MethodDelete, func() {
			b.Edit(fakescw.Instances, b.server, func(server fields) { server["tags"] = []string{"web"} })
		})

		b.expect(true, "lb_drain", drained)
		b.stands("[1 1 1]", 3)
	})
}

func TestARestoreLeavesAHoldThatBeganDuringItsWait(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.expect(true, "lb_drain", drained)
		b.onFirst(fakescw.BackendStats, http.MethodGet, func() { b.addTag("scw-held") })

		b.expect(true, "lb_drain", restored)
		b.hasTags("web", "scw-held")
	})
}

func TestAFlexibleIPLeavesItsPool(t *testing.T) {
	const metal = `"server_name": "metal", "state": `
	withFlexibleIP := func(t *testing.T, test func(b balanced)) {
		withBalancers(t, func(b balanced) {
			id := b.AddMetal(fakescw.Machine{Name: "metal", Zone: zone, Public: []string{"192.0.2.9"}})
			b.AddFlexibleIP(zone, id, "192.0.2.99")
			b.Edit(fakescw.Backends, b.backends[2], func(backend fields) {
				backend["pool"] = []string{"192.0.2.1", "192.0.2.99"}
			})

			b.expect(true, "lb_drain", metal+`"drained"`)
			b.stands("[2 2 1]", 0)
			test(b)
		})
	}

	t.Run("and goes back", func(t *testing.T) {
		withFlexibleIP(t, func(b balanced) {
			b.expect(true, "lb_drain", metal+`"restored"`)
			b.stands("[2 2 2]", 0)
		})
	})

	t.Run("and stays out once it has moved to another server", func(t *testing.T) {
		withFlexibleIP(t, func(b balanced) {
			other := b.AddMetal(fakescw.Machine{Name: "other", Zone: zone})
			b.Edit(fakescw.FlexibleIPs, b.IDs(fakescw.FlexibleIPs)[0], func(ip fields) { ip["server_id"] = other })

			b.fails("lb_drain", metal+`"restored"`, "no longer has the address 192.0.2.99")
			b.stands("[2 2 1]", 0)
		})
	})
}

func TestCheckModeReportsTheMachineAndItsPoolsHealth(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.SetSick("192.0.2.2", true)
		b.addTag("kapsule=c")

		result := b.expect(true, "lb_drain", drained+`, "force": true, "_ansible_check_mode": true`)
		got := value.JSON(at(result, "machine")) + value.JSON(at(listAt(result, "backends")[2].(value.Map), "healthy"))
		want := `{"addresses": ["10.0.0.5", "192.0.2.1"], "drained": false, "held": false, "kapsule": true, ` +
			`"state": "running"}["192.0.2.1"]`
		if got != want {
			t.Errorf("got %s, want %s", got, want)
		}
		b.wrote()
	})
}
