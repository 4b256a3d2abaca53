package day2

import (
	"net/http"
	"strings"
	"testing"
	"testing/synctest"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

func TestEveryIDOfATaskMustAgree(t *testing.T) {
	w := newWorld(t)
	other := w.IDs(fakescw.LoadBalancers)[0]
	w.Edit(
		fakescw.ACLs,
		w.ids[fakescw.ACLs],
		func(acl fields) { acl["frontend"] = fields{"id": w.ids[fakescw.Frontends]} },
	)

	w.fails("lb_backend", `"backend_id": "$backends", "lb_id": "`+other+`", "forward_port": 1`, "not to "+other)
	w.fails("lb_acl", `"acl_id": "$acls", "lb_name": "it-too", "index": 5`, `is named "it", not "it-too"`)
	w.wrote()
}

func TestAVolumeOnlyGrows(t *testing.T) {
	w := newShop(t)
	w.fails("block_volume", `"volume_name": "data", "size": 1000000000`, "can only grow")
	w.fails("instance_volume", `"volume_name": "data", "tags": []`, "use block_volume")
	w.wrote()
}

func TestASecretThatTheAPIQuotesStaysOutOfTheMessage(t *testing.T) {
	w := newShop(t)
	w.onWrite(func() *fakescw.Reply {
		return fakescw.Refusal(http.StatusBadRequest, "invalid", "cannot call "+planted)
	})

	result := w.fails("lb_subscriber", `"subscriber_name": "on-call", "name": "other"`, "cannot call")
	if strings.Contains(value.JSON(result), planted) {
		t.Error(value.JSON(result))
	}
}

func TestAHealthCheckLeftOnTheOldPortIsAWarning(t *testing.T) {
	w := newWorld(t)
	warned := w.expect(true, "lb_backend", `"backend_id": "$backends", "forward_port": 81, "_ansible_check_mode": true`)
	quiet := w.expect(true, "lb_backend", `"backend_id": "$backends", "forward_port": 81, "health_check": {"port": 81}`)

	if !strings.Contains(value.JSON(at(warned, "warnings")), "health_check.port") || has(quiet, "warnings") {
		t.Error(value.JSON(warned), value.JSON(quiet))
	}
}

func TestOtherAccountsImagesAreNotOurs(t *testing.T) {
	w := newShop(t)
	w.stock(fakescw.Images, zone, "", fields{"name": "golden", "public": true, "organization": "somebody-else"})

	listed := value.JSON(listAt(w.expect(false, "instance_image_info", ""), "images"))
	if !strings.Contains(listed, "golden") || strings.Contains(listed, "somebody-else") {
		t.Error(listed)
	}
	w.expect(true, "instance_image", `"image_name": "golden", "public": true`)
}

func TestRowsThatFallShortOfTheirCountAreAFailure(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newShop(t)
		w.api.Fault = func(r fakescw.Request) *fakescw.Reply {
			switch {
			case r.Kind != fakescw.BackendStats:
				return nil
			case r.Page() == 1:
				return &fakescw.Reply{Status: http.StatusOK, Body: `{"backend_servers_stats": [{}], "total_count": 2}`}
			}
			return &fakescw.Reply{Status: http.StatusOK, Body: `{"backend_servers_stats": [], "total_count": 2}`}
		}
		w.fails("lb_backend_stat_info", `"lb_name": "edge"`, "do not add up")
	})
}
