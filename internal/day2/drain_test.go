package day2

import (
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

// balanced is web-1 and web-2 in three pools: two by their private addresses, and one, in another
// region, by their public ones. A fourth pool has the same private addresses in another VPC.
type balanced struct {
	*world
	server   string
	backends []string
	foreign  string
}

func withBalancers(t *testing.T, test func(b balanced)) {
	synctest.Test(t, func(t *testing.T) {
		b := balanced{world: emptyWorld(t)}
		prod := b.AddNetwork(fakescw.Network{Name: "backend", VPC: "prod"})
		staging := b.AddNetwork(fakescw.Network{Name: "backend", VPC: "staging"})

		web := func(name, public, private string) string {
			return b.AddInstance(fakescw.Machine{
				Name: name, Tags: []string{"web"}, Public: []string{public}, NICs: []fakescw.NIC{prod.On(private)},
			})
		}
		b.server = web("web-1", "192.0.2.1", "10.0.0.5")
		web("web-2", "192.0.2.2", "10.0.0.6")
		web("lone", "192.0.2.3", "10.0.0.7")

		private := []string{"10.0.0.5", "10.0.0.6"}
		edge := b.AddBalancer(fakescw.Balancer{Name: "edge", Zone: "fr-par-2", NICs: []fakescw.NIC{prod.On("10.0.0.2")}})
		far := b.AddBalancer(fakescw.Balancer{Name: "far", Zone: "nl-ams-1"})
		b.backends = []string{
			b.AddBackend(edge, fakescw.Backend{Name: "http", Pool: private}),
			b.AddBackend(edge, fakescw.Backend{Name: "tls", Pool: private}),
			b.AddBackend(far, fakescw.Backend{Name: "http", Pool: []string{"192.0.2.1", "192.0.2.2"}}),
		}

		other := b.AddBalancer(fakescw.Balancer{Name: "edge", NICs: []fakescw.NIC{staging.On("10.0.0.2")}})
		b.foreign = b.AddBackend(other, fakescw.Backend{Name: "http", Pool: private})
		test(b)
	})
}

const (
	drained  = `"server_name": "web-1", "state": "drained"`
	restored = `"server_name": "web-1", "state": "restored"`
)

// stands checks how many servers each pool has, and how many records web-1 has.
func (b balanced) stands(pools string, records int) {
	b.t.Helper()
	var sizes []int
	for _, id := range b.backends {
		sizes = append(sizes, len(b.Pool(id)))
	}

	tags := b.Get(fakescw.Instances, b.server).Texts("tags")
	if fmt.Sprint(sizes) != pools || len(tags) != 1+records || tags[0] != "web" || len(b.Pool(b.foreign)) != 2 {
		b.t.Errorf("the pools are %v and the tags %v; want %s and %d records", sizes, tags, pools, records)
	}
}

func (b balanced) tags() []string { return b.Get(fakescw.Instances, b.server).Texts("tags") }

func (b balanced) addTag(tag string) {
	b.Edit(fakescw.Instances, b.server, func(server fields) { server["tags"] = append(server.Texts("tags"), tag) })
}

func (b balanced) hasTags(want ...string) {
	b.t.Helper()
	if got := b.tags(); !slices.Equal(got, want) {
		b.t.Errorf("web-1 has the tags %v, want %v", got, want)
	}
}

// onFirst lets another writer act, just before the API answers the first call of a kind.
func (b balanced) onFirst(kind fakescw.Kind, method string, act func()) {
	var hasActed atomic.Bool
	b.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if r.Kind == kind && r.Method == method && !hasActed.Swap(true) {
			act()
		}
		return nil
	}
}

func TestDrainLeavesEveryPoolAndComesBack(t *testing.T) {
	withBalancers(t, func(b balanced) {
		checked := b.expect(true, "lb_drain", drained+`, "_ansible_check_mode": true, "_ansible_diff": true`)
		b.wrote()
		if len(listAt(checked, "diff.before.pools")) != 3 || len(listAt(checked, "diff.after.pools")) != 0 {
			t.Error(value.JSON(checked))
		}

		for _, changed := range []bool{true, false} {
			if got := listAt(b.expect(changed, "lb_drain", drained), "backends"); len(got) != 3 {
				t.Error(value.JSON(got))
			}
			b.stands("[1 1 1]", 3)
		}

		started := time.Now()
		b.expect(true, "lb_drain", restored)
		if time.Since(started) < fakescw.HealthDelay {
			t.Error("it did not wait for the health checks")
		}
		b.expect(false, "lb_drain", restored)
		b.stands("[2 2 2]", 0)
	})
}

// Each call in turn is the last that reaches the API.
func TestARolloutCutAtAnyCallIsFinishedByTheNext(t *testing.T) {
	rollout := func(b balanced) (failed bool) {
		return isTrue(b.run("instance_backup", `"server_name": "web-1", "name": "new", "keep": 1`), "failed") ||
			isTrue(b.run("lb_drain", drained), "failed") ||
			isTrue(b.run("lb_drain", restored), "failed")
	}

	for last, wasCut := 0, true; wasCut; last++ {
		withBalancers(t, func(b balanced) {
			b.expect(true, "instance_backup", `"server_name": "web-1", "name": "old"`)
			b.cutAfter(last)
			wasCut = rollout(b)

			b.cutAfter(-1)
			if rollout(b) {
				t.Fatalf("the run after a cut at call %d failed", last)
			}
			b.stands("[2 2 2]", 0)
			images, snapshots := b.IDs(fakescw.Images), b.IDs(fakescw.BlockSnapshots)
			if len(images) != 1 || len(snapshots) != 1 {
				t.Errorf("a cut at call %d left the images %v and the snapshots %v", last, images, snapshots)
			}
			if !wasCut && last < 50 {
				t.Errorf("a whole rollout took only %d calls", last)
			}
		})
	}
}

func TestDrainRefusalsWriteNothing(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.fails("lb_drain", `"server_name": "lone", "state": "drained"`, "in no load balancer's pool")
		b.fails("lb_drain", `"server_name": "lone", "state": "restored"`, "tags were then replaced")
		b.expect(false, "lb_drain", `"server_name": "lone", "state": "drained", "required": false`)

		b.SetSick("192.0.2.2", true)
		b.fails("lb_drain", drained, `"far"`, "no healthy server")
		b.SetSick("192.0.2.2", false)

		for _, kind := range []fakescw.Kind{fakescw.LoadBalancers, fakescw.Backends, fakescw.BackendStats} {
			b.api.Fault = func(r fakescw.Request) *fakescw.Reply {
				if r.Kind == kind && r.Place == "nl-ams-1" {
					return &fakescw.Reply{Status: http.StatusServiceUnavailable}
				}
				return nil
			}
			b.fails("lb_drain", drained+`, "required": false`, "nl-ams-1")
		}
		b.wrote()
	})
}

func TestForceDrainsTheLastHealthyServer(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.SetSick("10.0.0.6", true)
		b.expect(true, "lb_drain", drained+`, "force": true`)
		b.stands("[1 1 1]", 3)
	})
}

func TestHostsThatLeaveTogetherGoBack(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.api.Fault = func(r fakescw.Request) *fakescw.Reply {
			if r.Method == http.MethodDelete && r.ID == b.backends[1] {
				b.Edit(fakescw.Backends, r.ID, func(backend fields) { backend["pool"] = []string{"10.0.0.5"} })
			}
			return nil
		}

		b.fails("lb_drain", drained, `"tls"`, "gone back")
		b.stands("[2 1 2]", 0)
		if got := b.Pool(b.backends[1]); got[0] != "10.0.0.5" {
			t.Error(got)
		}
	})
}

// cutTags makes the API shorten web-1's tags, all but the tag that is spared.
func (b balanced) cutTags(spared string) {
	b.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if r.Kind == fakescw.Instances && r.Method == http.MethodGet {
			b.Edit(fakescw.Instances, b.server, func(server fields) {
				tags := server.Texts("tags")
				for i, tag := range tags {
					if tag != spared {
						tags[i] = tag[:min(len(tag), 60)]
					}
				}
				server["tags"] = tags
			})
		}
		return nil
	}
}

func TestARecordThatIsCutShortDrainsNothing(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.cutTags("")

		b.fails("lb_drain", drained, "was not drained")
		b.stands("[2 2 2]", 0)
	})
}

func TestARecordThatIsCutShortCostsNoEarlierRecord(t *testing.T) {
	withBalancers(t, func(b balanced) {
		earlier := "scw-drained=nl-ams-1/192.0.2.1/" + b.backends[2]
		b.addTag(earlier)
		b.cutTags(earlier)

		b.fails("lb_drain", drained, "was not drained")
		b.hasTags("web", earlier)
	})
}

func TestAMachinesSecondAddressIsNoHealthyPeer(t *testing.T) {
	withBalancers(t, func(b balanced) {
		ownAddresses := []string{"10.0.0.5", "192.0.2.1"}
		b.Edit(fakescw.Backends, b.backends[0], func(backend fields) { backend["pool"] = ownAddresses })

		b.fails("lb_drain", drained, `"http"`, "no healthy server")
		b.wrote()
	})
}

func TestDrainTakesAnElasticMetalServer(t *testing.T) {
	withBalancers(t, func(b balanced) {
		id := b.AddMetal(fakescw.Machine{Name: "metal", Zone: zone, Public: []string{"192.0.2.9"}})
		pool := b.backends[2]
		b.Edit(fakescw.Backends, pool, func(backend fields) { backend["pool"] = []string{"192.0.2.1", "192.0.2.9"} })

		b.expect(true, "lb_drain", `"server_name": "metal", "state": "drained"`)
		if slices.Contains(b.Pool(pool), "192.0.2.9") {
			t.Error("it is still in the pool")
		}
		b.expect(true, "lb_drain", `"server_id": "`+id+`", "state": "restored"`)
		b.stands("[2 2 2]", 0)

		twin := b.AddMetal(fakescw.Machine{Name: "web-1", Zone: zone})
		b.fails("lb_drain", drained, twin, b.server)
	})
}

func TestJoiningAPoolCanWaitForHealth(t *testing.T) {
	withBalancers(t, func(b balanced) {
		joining := `"zone": "nl-ams-1", "backend_id": "` + b.backends[2] + `", "address": "192.0.2.3", "wait_healthy": true`
		b.SetSick("192.0.2.3", true)
		b.fails("lb_backend_server", joining, "health check")

		b.SetSick("192.0.2.3", false)
		b.expect(false, "lb_backend_server", joining)
	})
}

func TestADrainLeavesAnOldRecordsAddressInItsPool(t *testing.T) {
	withBalancers(t, func(b balanced) {
		// web-1 once had the address that web-2 has now.
		b.addTag("scw-drained=nl-ams-1/192.0.2.2/" + b.backends[2])

		b.expect(true, "lb_drain", drained+`, "force": true`)
		if got := b.Pool(b.backends[2]); !slices.Equal(got, []string{"192.0.2.2"}) {
			t.Errorf("the pool is %v, want web-2 alone", got)
		}
	})
}
