package day2

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

const (
	firstPause = 100 * time.Millisecond
	// shortPause is the longest pause early in a wait, so that a restart cannot fit between two polls.
	shortPause = time.Second
	longPause  = 5 * time.Second
	earlyWait  = time.Minute

	// leastPatience is left for a retry or a reading back, however short wait_timeout is.
	leastPatience = 5 * time.Second
	// readBackLag is how long the API may take to show a write, while the resource is at rest.
	readBackLag = 2 * time.Second
)

// retryDeadline returns the time until which a step that starts now may be tried.
func (t *task) retryDeadline() time.Time {
	return time.Now().Add(max(time.Until(t.deadline), leastPatience))
}

// timeoutError is a wait that reached its deadline.
type timeoutError struct {
	lastFailure error // nil if the last poll was answered
}

func (e timeoutError) Error() string {
	if e.lastFailure == nil {
		return "wait_timeout has passed"
	}
	return "wait_timeout has passed, and the last poll failed: " + e.lastFailure.Error()
}

func (e timeoutError) Unwrap() error { return e.lastFailure }

// poll calls check until it is done or fails, and returns a timeoutError at the deadline. A call to the
// API that fails does not end it.
func (t *task) poll(deadline time.Time, check func() (done bool, err error)) error {
	started := time.Now()
	for pause := firstPause; ; pause = nextPause(pause, time.Since(started)) {
		done, err := check()
		_, isFailedCall := errors.AsType[*scwapi.Error](err)
		switch {
		case err == nil && done:
			return nil
		case err != nil && !isFailedCall:
			return err
		case !time.Now().Before(deadline):
			return timeoutError{lastFailure: err}
		}

		if err := scwapi.Sleep(t.ctx, min(pause, time.Until(deadline))); err != nil {
			return err
		}
	}
}

func nextPause(pause, waited time.Duration) time.Duration {
	if waited < earlyWait {
		return min(pause*5/4, shortPause)
	}
	return min(pause*5/4, longPause)
}

// await reads the resource until it has reached a goal, such as "running".
func (g *target) await(deadline time.Time, goal string, reached func() (bool, error)) error {
	err := g.task.poll(deadline, func() (bool, error) {
		if err := g.read(); err != nil {
			return false, err
		}
		return reached()
	})
	return g.describeTimeout(goal, err)
}

func (g *target) describeTimeout(goal string, err error) error {
	timeout, timedOut := errors.AsType[timeoutError](err)
	if !timedOut {
		return err
	}

	message := fmt.Sprintf("%s was not seen %s within wait_timeout (%s)", g, goal, g.task.waitTimeout())
	if timeout.lastFailure != nil {
		return fmt.Errorf("%s: %w", message, timeout.lastFailure)
	}
	if g.state() != "" {
		message += "; it is " + text.Safe(g.state())
	}
	return errors.New(message)
}

// awaitStable waits out a transient state, if the task waits.
func (g *target) awaitStable() error {
	if !g.isTransient() || !g.task.waits() {
		return nil
	}
	return g.await(g.task.deadline, "at rest", func() (bool, error) { return !g.isTransient(), nil })
}

// whileBusy runs attempt, which decides from g.item and then writes. When the API answers that someone
// else is changing the resource, it reads the resource again and runs attempt again.
func (g *target) whileBusy(attempt func() error) error {
	const longest = 4 * time.Second
	deadline := g.task.retryDeadline()

	for pause := 2 * firstPause; ; pause = min(pause*2, longest) {
		err := attempt()
		if !scwapi.IsBusy(err) {
			return err
		}
		if time.Until(deadline) < pause {
			return fmt.Errorf("%w; it stayed busy for all of wait_timeout", err)
		}

		// Hosts that were refused together must not come back together.
		if err := scwapi.Sleep(g.task.ctx, pause/2+rand.N(pause/2)); err != nil {
			return err
		}

		// A resource that was busy being deleted will not be seen again.
		err = g.read()
		if err != nil && !isGone(err) {
			err = g.await(deadline, "again", func() (bool, error) { return true, nil })
		}
		if err != nil {
			return err
		}
	}
}

// errNotShown is a write that the API accepted, and that the resource does not show.
var errNotShown = errors.New("the write is not shown")

// awaitWrite reads the resource back until it shows a write. With untilRest, it also waits out the
// transient state that the write caused, and fails on a failed state.
func (g *target) awaitWrite(untilRest bool, shows func() bool) error {
	// Where there is no state to wait out, a read that keeps failing need not use up wait_timeout.
	const longestReadBack = 30 * time.Second
	deadline := g.task.retryDeadline()
	if (!untilRest || len(g.resource.Transient) == 0) && time.Until(deadline) > longestReadBack {
		deadline = time.Now().Add(longestReadBack)
	}

	began := g.state()
	var restingSince time.Time
	return g.await(deadline, "with the change", func() (bool, error) {
		switch {
		case untilRest && g.isTransient():
			began = ""
			restingSince = time.Time{}
			return !g.task.waits(), nil
		case untilRest && g.hasFailed() && g.state() != began:
			return false, fmt.Errorf("%s is %s after the change", g, text.Safe(g.state()))
		case shows():
			return true, nil
		case restingSince.IsZero():
			restingSince = time.Now()
		case time.Since(restingSince) > readBackLag:
			return false, errNotShown
		}
		return false, nil
	})
}
