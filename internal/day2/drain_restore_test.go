package day2

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

func TestASickServerStaysInItsPoolsWithItsRecord(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.expect(true, "lb_drain", drained)
		b.SetSick("10.0.0.5", true)

		started := time.Now()
		b.fails("lb_drain", restored, "10.0.0.5", "health check")
		if waited := time.Since(started); waited < 2*time.Minute || waited > 3*time.Minute {
			t.Errorf("it waited %s for checks that run every 3 s", waited)
		}
		b.stands("[2 2 2]", 3)

		b.expect(true, "lb_drain", restored+`, "wait_healthy": false`)
		b.stands("[2 2 2]", 0)
	})
}

func TestRestoreAfterTheAccountChanged(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.expect(true, "lb_drain", drained)
		b.Edit(fakescw.Instances, b.server, func(server fields) {
			server["public_ips"] = []fields{}
			server["public_ip"] = nil
		})
		b.fails("lb_drain", restored, "no longer has the address 192.0.2.1")
		b.stands("[2 2 1]", 3)

		b.Delete(fakescw.Backends, b.backends[2])
		warnings := value.JSON(at(b.expect(true, "lb_drain", restored), "warnings"))
		if !strings.Contains(warnings, "no longer exists") {
			t.Error(warnings)
		}
		b.stands("[2 2 0]", 0)
	})
}

func TestARecordCannotLeadIntoAnotherVPC(t *testing.T) {
	withBalancers(t, func(b balanced) {
		for tag, phrase := range map[string]string{
			"scw-drained=fr-par-1/10.0.0.5/" + b.foreign: "no longer has the address",
			"scw-drained=fr-par-1/10.0.0.5/../lbs":       "not a record",
		} {
			b.Edit(fakescw.Instances, b.server, func(server fields) { server["tags"] = []string{tag} })
			b.fails("lb_drain", restored, phrase)
		}
		b.wrote()
	})
}

func TestARestoreKeepsATagSetDuringItsWait(t *testing.T) {
	withBalancers(t, func(b balanced) {
		b.expect(true, "lb_drain", drained)
		b.onFirst(fakescw.BackendStats, http.MethodGet, func() { b.addTag("patched") })

		b.expect(true, "lb_drain", restored)
		b.hasTags("web", "patched")
	})
}
