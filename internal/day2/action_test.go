package day2

import (
	"testing"
	"testing/synctest"
	"time"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/value"
)

const action = "instance_server_action"

func asking(what string) string { return `"server_id": "$instances", "action": ` + what }

func TestActionsWaitForTheirState(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		w.expect(true, action, asking(`"poweroff", "_ansible_check_mode": true`))
		w.expect(false, action, asking(`"poweron"`))
		w.wrote()
		for _, step := range [][2]string{{"stop_in_place", "stopped in place"}, {"poweroff", "stopped"}, {"poweron", "running"}} {
			if got := at(w.expect(true, action, asking(`"`+step[0]+`"`)), "server.state"); got != value.String(step[1]) {
				t.Errorf("%s ended %s", step[0], got)
			}
			w.expect(false, action, asking(`"`+step[0]+`"`))
			w.wrote(`POST {"action": "` + step[0] + `"}`)
		}
	})
}

func TestRebootWaitsForTheRestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, started := newWorld(t), time.Now()
		if w.expect(true, action, asking(`"reboot"`)); time.Since(started) < 3*fakescw.ActionStep {
			t.Errorf("it returned after %s, in the state that it began in", time.Since(started))
		}
		w.onWrite(func() *fakescw.Reply { return &fakescw.Reply{Status: 202, Body: `{"task": {"status": "pending"}}`} })
		w.fails(action, asking(`"reboot", "wait_timeout": 5`), "not seen running again")
		w.onWrite(func() *fakescw.Reply { return &fakescw.Reply{Status: 202} })
		w.expect(true, action, asking(`"reboot", "wait": false`))
	})
}

func TestActionOnAServerThatIsChangingState(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		w.expect(true, action, asking(`"poweroff", "wait": false`))
		time.Sleep(fakescw.ActionStep * 3 / 2)
		w.expect(false, action, asking(`"poweroff", "wait": false`))
		w.expect(false, action, asking(`"poweroff"`))
		w.fails(action, asking(`"reboot"`), "is stopped, and the API does not allow reboot")
		w.wrote(`POST {"action": "poweroff"}`)
	})
}

func TestActionIsNeverSentTwice(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWorld(t)
		for _, reply := range []*fakescw.Reply{{Status: 503}, {}} {
			w.onWrite(func() *fakescw.Reply { return reply })
			w.fails(action, asking(`"reboot"`), "cannot send reboot to server", "it was not sent again")
			w.wrote(`POST {"action": "reboot"}`)
		}
	})
}
