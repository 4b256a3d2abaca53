package day2

import (
	"fmt"
	"slices"
	"time"

	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

var targetStates = map[string]string{"poweron": "running", "reboot": "running", "poweroff": "stopped", "stop_in_place": "stopped in place"}

const (
	firstPoll   = 100 * time.Millisecond
	longestPoll = time.Second // a restart must not fit between two polls
)

// act sends one action, once, and waits for its end.
func act(t *task) error {
	found, state, err := t.current()
	if err != nil {
		return err
	}
	action, wait, deadline := t.given.Text("action"), isTrue(t.given, "wait"), time.Now().Add(t.seconds("wait_timeout"))
	goal, restarts := targetStates[action], action == "reboot"
	inTransit := func(now string) bool { return now == "starting" || now == "stopping" }
	if wait && !t.checkMode && inTransit(state.Text("state")) {
		if state, err = found.await(deadline, "at rest", func(now string) bool { return !inTransit(now) }); err != nil {
			return err
		}
	}
	began := state.Text("state")
	onItsWay := inTransit(began) && (began == "starting") == (goal == "running")
	if !restarts && (began == goal || onItsWay) {
		return nil
	}
	if allowed := listAt(state, "allowed_actions"); len(allowed) > 0 && !inTransit(began) && !slices.Contains(allowed, value.Value(value.String(action))) {
		return fmt.Errorf("server %s is %s, and the API does not allow %s now", found.id, text.Safe(began), action)
	}
	t.before, t.after = value.Map{{Key: "state", Value: value.String(began)}}, value.Map{{Key: "state", Value: value.String(goal)}}
	if t.checkMode {
		t.changed = true
		return nil
	}
	var reply value.Map
	if err := found.write(scwapi.Request{Operation: action, Method: t.method}, value.Map{{Key: "action", Value: value.String(action)}}, &reply); err != nil || !wait {
		return err
	}
	// A server still shows the state it began in for a moment, so that one only counts once it has been left.
	left := restarts && at(reply, "task.status") == value.String("success")
	if restarts {
		goal = "running again"
	}
	state, err = found.await(deadline, goal, func(now string) bool {
		left = left || now != began
		arrived, fellBack := now == targetStates[action], now == began
		return left && (arrived || fellBack || now == "locked")
	})
	if ended := state.Text("state"); err == nil && ended != targetStates[action] {
		return fmt.Errorf("server %s is %s after %s, not %s", found.id, text.Safe(ended), action, goal)
	}
	return err
}

func (t target) await(deadline time.Time, goal string, reached func(state string) bool) (value.Map, error) {
	for pause := firstPoll; ; pause = min(pause*5/4, longestPoll) {
		state, err := t.read()
		if err != nil || reached(state.Text("state")) {
			return state, err
		}
		if !time.Now().Before(deadline) {
			return nil, fmt.Errorf("server %s was not seen %s within wait_timeout (%s); it is %s",
				t.id, goal, t.seconds("wait_timeout"), text.Safe(state.Text("state")))
		}
		if err := scwapi.Sleep(t.ctx, min(pause, time.Until(deadline))); err != nil {
			return nil, err
		}
	}
}
