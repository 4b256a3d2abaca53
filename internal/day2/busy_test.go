package day2

import (
	"net/http"
	"testing"
	"testing/synctest"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

func busy() *fakescw.Reply {
	return fakescw.Refusal(http.StatusConflict, "transient_state", "resource is in a transient state")
}

// refuseWrites answers the next writes with these, after letting someone else do their work.
func (w *world) refuseWrites(meanwhile func(), replies ...*fakescw.Reply) {
	w.onWrite(func() (reply *fakescw.Reply) {
		if len(replies) > 0 {
			meanwhile()
			reply, replies = replies[0], replies[1:]
		}
		return reply
	})
}

func TestAnActionThatWasNotCarriedOutIsSentAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		w.refuseWrites(func() {}, &fakescw.Reply{Status: http.StatusTooManyRequests}, busy())
		w.expect(true, action, asking(`"reboot"`))
		w.wrote(`POST {"action": "reboot"}`, `POST {"action": "reboot"}`, `POST {"action": "reboot"}`)

		w.onWrite(busy)
		w.fails(action, asking(`"reboot", "wait_timeout": 20`), "stayed busy")
	})
}

func TestAConflictIsDecidedAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		w.refuseWrites(func() {
			w.Edit(fakescw.Instances, w.ids[fakescw.Instances], func(server fields) { server["tags"] = []string{"theirs"} })
		}, busy())

		w.expect(true, "instance_server", `"server_name": "it", "add_tags": "ours"`)
		w.wrote(`PATCH {"tags": ["a", "b", "ours"]}`, `PATCH {"tags": ["theirs", "ours"]}`)
	})
}

func TestAFailedStateFailsTheTask(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newShop(t)
		w.onWrite(func() *fakescw.Reply {
			w.Edit(fakescw.MetalServers, w.IDs(fakescw.MetalServers)[0], func(server fields) { server["status"] = "error" })
			w.Edit(fakescw.BlockVolumes, w.IDs(fakescw.BlockVolumes)[0], func(volume fields) { volume["status"] = "error" })
			return &fakescw.Reply{Status: http.StatusOK, Body: "{}"}
		})

		w.fails("block_volume", `"volume_name": "data", "size": 20000000000`, "is error after the change")
		w.Edit(fakescw.MetalServers, w.IDs(fakescw.MetalServers)[0], func(server fields) { server["status"] = "ready" })
		w.fails("baremetal_server_action", `"server_name": "db-1", "action": "reboot"`, "is now error")
	})
}

func TestAWriteWaitsOutATransientState(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newShop(t)
		w.expect(
			true,
			"k8s_pool_upgrade_action",
			`"cluster_name": "prod", "pool_name": "workers", "version": "1.36.1", "wait": false`,
		)
		w.onWrite(func() *fakescw.Reply {
			if status := w.Get(fakescw.K8sPools, w.IDs(fakescw.K8sPools)[0]).Text("status"); status != "ready" {
				t.Errorf("a write was sent while the pool was %s", status)
			}
			return nil
		})
		w.expect(true, "k8s_pool", `"cluster_name": "prod", "pool_name": "workers", "size": 3`)
	})
}

func TestAPollThatFailsDoesNotEndTheWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		failuresLeft := 0
		w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
			if r.Method == http.MethodPost {
				failuresLeft = 12
			} else if failuresLeft > 0 {
				failuresLeft--
				return &fakescw.Reply{Status: http.StatusBadGateway}
			}
			return nil
		}

		if state := at(w.expect(true, action, asking(`"poweroff"`)), "state"); state != value.String("stopped") {
			t.Error(state)
		}
	})
}
