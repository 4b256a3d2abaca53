package day2

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// actor is the engine that sends an action, unless the resource is where the action leads, and waits for the end.
// Its fields are for a module whose API has a quirk, and may be nil.
type actor struct {
	// decide stands in for actionRun.decide.
	decide func(*actionRun) (given value.Map, isNeeded bool, err error)
	// takeReply stands in for putting the reply in the task's result.
	takeReply func(*actionRun)
	// awaitEnd stands in for actionRun.awaitEnd.
	awaitEnd func(*actionRun) error
	// hasRestarted tells whether a restart is over although no poll has shown it.
	hasRestarted func(*actionRun) bool
}

// actionRun is one action on one resource.
type actionRun struct {
	*target
	action catalog.Action
	quirks actor

	began       string // the state in which it was sent
	reply       value.Map
	sentAt      time.Time
	failedCalls int64 // the task's count by then
}

func (quirks actor) run(t *task) error {
	action := t.module.Actions[0]
	for _, candidate := range t.module.Actions {
		if candidate.Name == t.given.Text("action") {
			action = candidate
		}
	}
	t.returned.Set("action", value.String(action.Name))

	found, err := t.find(t.resource)
	if action.Removes && found != nil && found.gone {
		t.warn("%s is not in %s, so %s is taken as done already; the key came from %s",
			found, found.place, action.Name, t.key.credentials.SecretSource)
		return nil
	}
	if err != nil {
		return err
	}

	run := &actionRun{target: found, action: action, quirks: quirks}
	if err := found.whileBusy(run.decideAndSend); err != nil {
		return err
	}

	awaitEnd := (*actionRun).awaitEnd
	if quirks.awaitEnd != nil {
		awaitEnd = quirks.awaitEnd
	}
	if t.changed && t.waits() {
		if err := awaitEnd(run); err != nil {
			return fmt.Errorf("the API accepted %s, but %w", action.Name, err)
		}
	}

	if !found.gone {
		found.setResult("")
	}
	if field := t.resource.StateField; field != "" && !found.gone {
		t.returned.Set(field, value.String(found.state()))
	}
	return nil
}

func (a *actionRun) decideAndSend() error {
	t := a.task
	if a.isOnItsWay() && !t.waits() {
		return nil
	}
	if err := a.awaitTurn(); err != nil {
		return err
	}

	decide := (*actionRun).decide
	if a.quirks.decide != nil {
		decide = a.quirks.decide
	}

	given, isNeeded, err := decide(a)
	switch {
	case err != nil:
		return err
	case !isNeeded && a.hasFailed() && a.hasEnd():
		return fmt.Errorf("%s shows the result of %s, but it is %s", a, a.action.Name, text.Safe(a.state()))
	case !isNeeded:
		return nil
	}

	allowed, isListed := a.allowedActions()
	if isListed && len(allowed) > 0 && !a.isTransient() && !a.isAllowed() {
		return fmt.Errorf("%s is %s, and the API does not allow %s now", a, text.Safe(a.state()), a.action.Name)
	}

	a.describeChange(given)
	if t.checkMode {
		t.changed = true
		return nil
	}
	return a.send(given)
}

func (a *actionRun) send(given value.Map) error {
	t := a.task
	fields := t.module.API.Operation(a.action.Operation).Body
	options := slice.Filter(t.module.Options, func(option catalog.Option) bool {
		_, isField := catalog.FieldAt(fields, option.WritePath())
		return isField
	})

	reply, err := a.write("send "+a.action.Name+" to", a.action.Operation, toAPI(options, given))
	if err != nil {
		return err
	}
	a.began = a.state()
	a.reply = reply
	a.sentAt = time.Now()
	a.failedCalls = t.failedCalls.Load()

	if item := a.unwrap(reply); item.Text("id") == a.id {
		a.item = item
	}
	if a.quirks.takeReply != nil {
		a.quirks.takeReply(a)
	} else {
		t.giveReturns(reply)
	}
	return nil
}

// allowedActions returns what the resource says that it accepts now, if it says.
func (a *actionRun) allowedActions() (allowed value.List, isListed bool) {
	allowed, isListed = at(a.item, a.resource.AllowedActions).(value.List)
	return allowed, isListed
}

func (a *actionRun) isAllowed() bool {
	allowed, _ := a.allowedActions()
	return containsValue(allowed, value.String(a.action.Name))
}

// isOnItsWay tells whether the resource is in the middle of this very action.
func (a *actionRun) isOnItsWay() bool {
	return a.isTransient() &&
		(a.state() == a.action.OnItsWay || (a.action.Shows != nil && a.shows(a.action.Shows, a.item)))
}

// awaitTurn waits until the action can be decided on and sent. Where the resource lists what it
// accepts, that holds even if the task does not wait for the end.
func (a *actionRun) awaitTurn() error {
	if a.resource.AllowedActions == "" {
		return a.awaitStable()
	}

	isTurn := func() (bool, error) {
		if a.isTransient() {
			return a.isAllowed() && !a.isOnItsWay(), nil
		}
		allowed, isListed := a.allowedActions()
		isHeld := isListed && len(allowed) == 0 // as while a snapshot is being taken
		return !isHeld || a.hasFailed() || a.isThere(), nil
	}
	if ready, _ := isTurn(); ready || a.task.checkMode {
		return nil
	}
	return a.await(a.task.deadline, "ready for "+a.action.Name, isTurn)
}

// hasEnd tells whether the resource shows that the action has been done.
func (a *actionRun) hasEnd() bool { return a.action.State != "" || a.action.Shows != nil }

func (a *actionRun) showsEnd() bool {
	inState := a.action.State == "" || a.state() == a.action.State
	return inState && (a.action.Shows == nil || a.shows(a.action.Shows, a.item))
}

// absentEndField names the field that should show the action's end, if the resource lacks that field.
func (a *actionRun) absentEndField() string {
	switch {
	case a.action.State != "" && a.state() == "":
		return a.resource.StateField
	case a.action.Shows != nil && !has(a.item, a.action.Shows.Field):
		return a.action.Shows.Field
	}
	return ""
}

func (a *actionRun) isThere() bool { return a.hasEnd() && !a.action.Restarts && a.showsEnd() }

func (a *actionRun) shows(condition *catalog.Condition, object value.Map) bool {
	shown := at(object, condition.Field)
	if condition.Option == "" {
		return equal(shown, condition.Value)
	}
	option, _ := catalog.OptionNamed(a.task.module.Options, condition.Option)
	return same(option, shown, at(a.task.given, option.Name))
}

// decide returns the options to send, and whether anything has to be sent.
func (a *actionRun) decide() (given value.Map, isNeeded bool, err error) {
	return a.task.given, !a.isThere(), nil
}

// describeChange fills the diff.
func (a *actionRun) describeChange(given value.Map) {
	t := a.task
	t.before = value.Map{}
	t.after = value.Map{{Key: "action", Value: value.String(a.action.Name)}}

	if a.action.State != "" {
		t.before.Set(a.resource.StateField, value.String(a.state()))
		t.after.Set(a.resource.StateField, value.String(a.action.State))
	}
	if shows := a.action.Shows; shows != nil {
		t.before.Set(shows.Field, at(a.item, shows.Field))
		t.after.Set(shows.Field, shows.Value)
		if shows.Option != "" {
			t.after.Set(shows.Field, at(given, shows.Option))
		}
	}
	if has(given, a.action.Name) { // the action is named after the list that it adds to
		t.after.Set(a.action.Name, at(given, a.action.Name))
	}
}

// awaitEnd polls until the API shows the action's end. A resource may still show the state that it began
// in for a moment, so that state counts only once it has been left.
func (a *actionRun) awaitEnd() error {
	action := a.action
	goal := cmp.Or(action.State, "at the end of "+strings.ReplaceAll(action.Name, "_", " "))
	if action.Restarts {
		goal += " again"
	}

	startedByReply := a.state() != a.began
	left := false
	err := a.task.poll(a.task.deadline, func() (bool, error) {
		if err := a.read(); err != nil {
			if a.gone && action.Removes {
				return true, nil
			}
			return false, err
		}

		left = left || a.state() != a.began
		fellBack := left && !action.Restarts && (action.State == "" || a.state() == a.began)
		switch {
		case a.isTransient():
			return false, nil
		case a.hasFailed() && (left || startedByReply):
			return false, fmt.Errorf("%s is now %s", a, text.Safe(a.state()))
		case a.absentEndField() != "":
			return false, fmt.Errorf("%s has no field %s, so the end cannot be seen", a, a.absentEndField())
		case a.showsEnd():
			return !action.Restarts || left || startedByReply || a.hasRestartedUnseen(), nil
		case fellBack:
			return false, fmt.Errorf("%s is %s again, and was not seen %s", a, text.Safe(a.state()), goal)
		}
		return false, nil
	})
	return a.describeTimeout(goal, err)
}

func (a *actionRun) hasRestartedUnseen() bool {
	return a.quirks.hasRestarted != nil && a.quirks.hasRestarted(a)
}
