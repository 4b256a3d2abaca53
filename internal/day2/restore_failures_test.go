package day2

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

func TestRestoreCutAtAnyCallIsFinishedByTheNextRun(t *testing.T) {
	const options = restoreOptions + `, "force": true` // so that no pool is read

	var callsInAll int
	withBackup(t, func(b *backedUp) {
		b.expect(true, "instance_restore", options)
		callsInAll = len(b.api.Requests())
	})

	for calls := range callsInAll {
		t.Run(fmt.Sprint("after call ", calls), func(t *testing.T) {
			withBackup(t, func(b *backedUp) {
				b.cutAfter(calls)
				b.fails("instance_restore", options, "cannot")

				b.cutAfter(-1)
				result := b.run("instance_restore", options)
				b.looksLike(restoredOnce...)

				namesOld := !isTrue(result, "changed") || idsIn(result, "replaced") == "root data logs"
				if isTrue(result, "failed") || !namesOld {
					b.t.Error(value.JSON(result))
				}
			})
		})
	}
}

func TestRestoreWithAgainFinishesACutRunAndStartsNoOther(t *testing.T) {
	for writes := range 12 { // three volumes made, tagged and untagged; a stop, the swap and a start
		t.Run(fmt.Sprint("after write ", writes), func(t *testing.T) {
			withBackup(t, func(b *backedUp) {
				b.restore(true, `, "force": true`)
				b.cutAtWrite(writes + 1)
				b.fails("instance_restore", restoreOptions+`, "force": true, "again": true`, "cannot")

				b.api.Fault = nil
				b.restore(true, `, "force": true, "again": true`)
				b.looksLike(append(slices.Clone(restoredOnce), "root from before_snap_0 scw-replaced",
					"data from before_snap_1 scw-replaced", "logs from before_snap_2 scw-replaced")...)
			})
		})
	}
}

// cutAtWrite cuts the write of that number, counted from 1, and each later call.
func (b *backedUp) cutAtWrite(number int) {
	b.api.Fault = func(r fakescw.Request) *fakescw.Reply {
		if r.Method != http.MethodGet {
			number--
		}
		if number <= 0 {
			return &fakescw.Reply{}
		}
		return nil
	}
}

func TestRestoreTakesUpOnlyItsOwnUnusedVolume(t *testing.T) {
	tests := map[string]struct {
		field string
		to    any
	}{
		"the user's own copy":        {"tags", []string{}},
		"another machine's":          {"tags", []string{"scw-restoring=other"}},
		"attached and then detached": {"last_detached_at", "2000-01-01T00:00:00Z"},
		"attached elsewhere":         {"references", []fields{{"product_resource_id": "other"}}},
		"being deleted":              {"status", "deleting"},
	}

	for name, change := range tests {
		t.Run(name, func(t *testing.T) {
			withBackup(t, func(b *backedUp) {
				b.cutAtWrite(2)
				b.fails("instance_restore", restoreOptions, "was not touched")
				time.Sleep(time.Minute)
				left := b.IDs(fakescw.BlockVolumes)[3]
				b.setField(fakescw.BlockVolumes, left, change.field, change.to)

				b.api.Fault = nil
				b.restore(true, "")
				if b.idIn("0") == left {
					b.t.Error("the volume was taken up")
				}
			})
		})
	}
}

func TestRestorePutsTheMachineBackAsItWas(t *testing.T) {
	isTagOfLogs := func(r fakescw.Request) bool { return r.ID == "logs" && r.Method == http.MethodPatch }
	tests := []struct {
		name, state string
		refused     func(fakescw.Request) bool
		status      int
	}{
		{"the swap is refused", "running", isSwap, http.StatusBadRequest},
		{"the swap is refused on a stopped machine", "stopped", isSwap, http.StatusBadRequest},
		{"the swap fails in the API", "running", isSwap, http.StatusInternalServerError},
		{"an old volume cannot be tagged", "running", isTagOfLogs, http.StatusForbidden},
		{"the stop is refused", "running", isAction("poweroff"), http.StatusPreconditionFailed},
	}

	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			withBackup(t, func(b *backedUp) {
				b.setState(test.state)
				b.onRequest(test.refused, func() *fakescw.Reply { return fakescw.Refusal(test.status, "refused", "no") })
				b.fails("instance_restore", restoreOptions, "keeps its volumes")
				b.looksLike(test.state, "0: root", "1: data", "2: logs", "root from before_snap_0 scw-restoring",
					"data from before_snap_1 scw-restoring", "logs from before_snap_2 scw-restoring")

				b.api.Fault = nil
				b.restore(true, "")
				b.looksLike(restoredOnce...)
			})
		})
	}
}

func TestRestoreDoesNotStartAMachineWhoseSwapMayYetArrive(t *testing.T) {
	withBackup(t, func(b *backedUp) {
		b.onRequest(isSwap, func() *fakescw.Reply { return &fakescw.Reply{Status: http.StatusGatewayTimeout} })
		b.fails("instance_restore", restoreOptions, "is left stopped")
		if state := b.picture()[0]; state != "stopped" {
			t.Errorf("the machine is %s", state)
		}
	})
}

func TestRestoreGoesOnIfOnlyTheSwapsAnswerIsLost(t *testing.T) {
	withBackup(t, func(b *backedUp) {
		b.api.Fault = func(r fakescw.Request) *fakescw.Reply {
			if !isSwap(r) {
				return nil
			}

			b.api.Fault = nil
			swap, _ := http.NewRequest(r.Method, r.Path, strings.NewReader(string(r.Body)))
			swap.Header = r.Header
			if _, err := b.api.RoundTrip(swap); err != nil { //nolint:bodyclose // the fake's body is in memory
				t.Error(err)
			}
			return &fakescw.Reply{Status: http.StatusInternalServerError}
		}

		b.restore(true, `, "force": true`)
		b.looksLike(restoredOnce...)
	})
}

func TestRestoreSendsNoSwapIfTheMachineChangesUnderIt(t *testing.T) {
	tests := map[string]func(b *backedUp){
		"was started":  func(b *backedUp) { b.setState("running") },
		"were changed": func(b *backedUp) { b.attach("0", "another") },
	}

	for phrase, meddle := range tests {
		t.Run(phrase, func(t *testing.T) {
			withBackup(t, func(b *backedUp) {
				b.onRequest(func(r fakescw.Request) bool { return r.ID == "logs" && r.Method == http.MethodPatch },
					func() *fakescw.Reply {
						meddle(b)
						return nil
					})

				b.fails("instance_restore", restoreOptions, phrase)
				if slices.ContainsFunc(b.api.Requests(), isSwap) {
					b.t.Error("the swap was sent")
				}
			})
		})
	}
}

func TestRestoreThatWasCutAfterItsSwapIsNotRefused(t *testing.T) {
	withBackup(t, func(b *backedUp) {
		b.onRequest(isAction("poweron"), fakescw.Denied)
		b.fails("instance_restore", restoreOptions, "finishes the restore")

		b.api.Fault = nil
		b.joinPool()
		b.writes()
		b.restore(true, `, "_ansible_check_mode": true`)
		b.wrote()
		b.restore(true, "")
		b.looksLike(restoredOnce...)
	})
}

func TestTwoRestoresAtOnceAgreeOnTheirVolumes(t *testing.T) {
	withBackup(t, func(b *backedUp) {
		b.api.Latency = 10 * time.Millisecond

		var runs sync.WaitGroup
		var results [2]value.Map
		for i := range results {
			runs.Go(func() { results[i] = b.restore(true, `, "force": true`) })
			time.Sleep(time.Millisecond)
		}
		runs.Wait()

		want := b.idIn("0") + " " + b.idIn("1") + " " + b.idIn("2")
		for _, result := range results {
			if idsIn(result, "volumes") != want || !slices.Equal(b.picture()[:len(restoredOnce)], restoredOnce) {
				t.Errorf("a run said %s, and the machine is %q", value.JSON(result), b.picture())
			}
		}
	})
}

func TestRestoreFailsIfAnotherSwapFollowsItsOwn(t *testing.T) {
	withBackup(t, func(b *backedUp) {
		b.onRequest(isAction("poweron"), func() *fakescw.Reply {
			b.attach("0", "another")
			return nil
		})
		b.fails("instance_restore", restoreOptions, "were changed")
	})
}

func TestRestoreDoesNotStopAMachineThatAnotherRunHasRestored(t *testing.T) {
	withBackup(t, func(b *backedUp) {
		isCreation := func(r fakescw.Request) bool { return r.Kind == fakescw.BlockVolumes && r.Method == http.MethodPost }
		b.onRequest(isCreation, func() *fakescw.Reply {
			b.attach("0", "another")
			return nil
		})

		b.fails("instance_restore", restoreOptions, "were changed")
		if slices.ContainsFunc(b.api.Requests(), isAction("poweroff")) {
			t.Error("the machine was stopped")
		}
	})
}

func TestRestoreTellsACutRunsVolumeWhatItNowReplaces(t *testing.T) {
	withBackup(t, func(b *backedUp) {
		b.backUp(true, "db", "sibling", "")
		b.onRequest(isAction("poweroff"), fakescw.Denied)
		b.fails("instance_restore", restoreOptions, "keeps its volumes")

		b.api.Fault = nil
		b.expect(true, "instance_restore", `"server_name": "db", "backup": "sibling"`)
		b.backUp(true, "db", "later", "")
		b.restore(true, "")

		want := b.idIn("0") + " " + b.idIn("1") + " " + b.idIn("2")
		result := b.expect(true, "instance_restore", `"server_name": "db", "backup": "later"`)
		if idsIn(result, "replaced") != want {
			t.Errorf("the machine is %q", b.picture())
		}
	})
}
