package day2

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

func TestRestoreRefusesBeforeAnyWrite(t *testing.T) {
	setOnServer := func(field string, to any) func(*backedUp) {
		return func(b *backedUp) { b.setField(fakescw.Instances, b.server, field, to) }
	}
	setOnImage := func(field string, to any) func(*backedUp) {
		return func(b *backedUp) { b.setField(fakescw.Images, b.IDs(fakescw.Images)[0], field, to) }
	}
	setLastSnapshot := func(status string) func(*backedUp) {
		return func(b *backedUp) {
			b.setField(fakescw.BlockSnapshots, b.IDs(fakescw.BlockSnapshots)[2], "status", status)
		}
	}
	local := fields{"id": "local", "volume_type": "l_ssd"}

	tests := []struct {
		name       string
		arrange    func(*backedUp)
		phrase     string
		isForcible bool
	}{
		{"no such backup", setOnImage("name", "befor"), `it has "befor" (2000-01-01)`, false},
		{"another machine's backup", setOnImage("from_server", "other"), "nor any other", false},
		{"two backups of the name", func(b *backedUp) {
			twin, _ := b.backupIDs("db", "twin")
			b.setField(fakescw.Images, twin, "name", "before")
		}, "several images", false},
		{"a failed snapshot", setLastSnapshot("error"), "is error", false},
		{"a snapshot that is being made", setLastSnapshot("creating"), "is creating", false},
		{"no root snapshot", setOnImage("root_volume", nil), "no snapshot", false},
		{"a local snapshot", setOnImage("extra_volumes", fields{"1": local}), "local volume", false},
		{"a local root", setOnServer("volumes", fields{"0": local}), "no Block volume as its root", false},
		{"a protected machine", setOnServer("protected", true), "is protected", false},
		{"a locked machine", setOnServer("state", "locked"), "is locked", false},
		{"a Kapsule node", setOnServer("tags", []string{"kapsule=c"}), "Kapsule node", false},
		{"a dynamic address", func(b *backedUp) {
			b.Edit(fakescw.Instances, b.server, func(server fields) {
				server["public_ips"].([]any)[0].(map[string]any)["dynamic"] = true
			})
		}, "dynamic address 192.0.2.1", true},
		{"a pool", (*backedUp).joinPool, "edge", true},
		{"pools that cannot be read", func(b *backedUp) {
			b.onRequest(func(r fakescw.Request) bool { return r.Kind == fakescw.LoadBalancers }, fakescw.Denied)
		}, "cannot be known", true},
	}

	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			withBackup(t, func(b *backedUp) {
				test.arrange(b)
				b.writes()
				b.fails("instance_restore", restoreOptions, test.phrase)
				b.wrote()

				if test.isForcible {
					b.restore(true, `, "force": true`)
					return
				}
				b.fails("instance_restore", restoreOptions+`, "force": true`, test.phrase)
				b.fails("instance_restore", restoreOptions+`, "_ansible_check_mode": true`, test.phrase)
				b.wrote()
			})
		})
	}
}

func (b *backedUp) joinPool() {
	b.AddBackend(b.AddBalancer(fakescw.Balancer{Name: "edge"}), fakescw.Backend{Name: "db", Pool: []string{"192.0.2.1"}})
}

func TestRestoreInCheckModeOnlyWarnsOfAPool(t *testing.T) {
	withBackup(t, func(b *backedUp) {
		b.joinPool()
		result := b.restore(true, `, "_ansible_check_mode": true`)
		if !strings.Contains(value.JSON(at(result, "warnings")), "edge") {
			t.Error(value.JSON(result))
		}
	})
}

func TestRestoreWithNoNewVolumeCostsNoDowntime(t *testing.T) {
	tests := map[string]func(b *backedUp, r fakescw.Request) *fakescw.Reply{
		"quota": func(b *backedUp, r fakescw.Request) *fakescw.Reply {
			if r.Method == http.MethodPost && len(b.IDs(fakescw.BlockVolumes)) == 5 {
				return fakescw.Refusal(http.StatusForbidden, "quotas_exceeded", "quota exceeded")
			}
			return nil
		},
		"is error": func(b *backedUp, r fakescw.Request) *fakescw.Reply {
			if ids := b.IDs(fakescw.BlockVolumes); len(ids) == 6 {
				b.setField(fakescw.BlockVolumes, ids[5], "status", "error")
			}
			return nil
		},
	}

	for phrase, fault := range tests {
		t.Run(phrase, func(t *testing.T) {
			withBackup(t, func(b *backedUp) {
				b.api.Fault = func(r fakescw.Request) *fakescw.Reply { return fault(b, r) }
				result := b.fails("instance_restore", restoreOptions, phrase, "was not touched")
				if slices.ContainsFunc(b.api.Requests(), isAction("poweroff")) ||
					strings.Contains(result.Text("msg"), "grant") {
					b.t.Errorf("%s, and the machine is %q", result.Text("msg"), b.picture())
				}

				b.api.Fault = nil
				b.restore(true, "")
			})
		})
	}
}
