package day2

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync/atomic"
	"time"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

const (
	// timeAllowed bounds all that a task does besides waiting.
	timeAllowed = 2 * time.Minute
	// longestOwnWait bounds a module whose wait_timeout has no default, and which sizes its wait itself.
	longestOwnWait = 2 * time.Hour

	demoVariable = "SCW_INVENTORY_DEMO"
)

// task is one run of a module.
type task struct {
	module    catalog.Module
	given     value.Map // its options, checked, with their defaults
	checkMode bool

	resource     *catalog.Resource // the module's, or the one of its OtherMachines that the host is
	fromHost     bool              // the machine is the play's host, since the task named none
	zone, region string            // the zone may be empty in a regional module

	play        play
	environment environment
	transport   http.RoundTripper // nil for the network

	// Each key that is tried gets a copy of the task, with the fields from here on.
	key         apiKey
	client      *scwapi.Client
	failedCalls *atomic.Int64 // retried or not
	search      *search

	ctx      context.Context
	deadline time.Time // when wait_timeout ends

	changed       bool
	before, after value.Map // the diff
	returned      value.Map
	warnings      []string
	secrets       []string // texts to keep out of messages
}

// runTask turns Ansible's arguments into a module's result. A failure is a result too.
func runTask(
	ctx context.Context, name string, arguments value.Map, getenv func(string) string, transport http.RoundTripper,
) (result value.Map, failed bool) {
	t := &task{transport: transport}

	module, arguments, err := moduleFor(name, arguments)
	if err == nil {
		err = t.prepare(module, arguments, getenv)
	}
	if err != nil {
		return t.result(err), true
	}

	chosen := t.runWithRightKey(ctx)
	return chosen.result(chosen.err), chosen.err != nil
}

// moduleFor returns the module that a plugin asks for, and its arguments. A lookup is a module too.
func moduleFor(name string, arguments value.Map) (catalog.Module, value.Map, error) {
	switch name {
	case lookupName:
		return lookupModule(arguments)
	case secretLookupName:
		return secretModule(arguments)
	}

	module, err := moduleNamed(name)
	return module, arguments, err
}

// prepare checks the arguments and settles the place. It makes no call.
func (t *task) prepare(module catalog.Module, arguments value.Map, getenv func(string) string) error {
	t.module = module
	t.resource = module.Resource
	t.checkMode = isTrue(arguments, "_ansible_check_mode")
	t.play = readPlay(mapAt(arguments, hostArgument))
	t.environment = environment{getenv: getenv, replaced: mapAt(arguments, replacedArgument)}

	parser := parser{module: module}
	given, err := parser.parse(without(arguments, replacedArgument))
	if err != nil {
		return err
	}
	t.given = given
	t.secrets = parser.secrets
	t.warnings = parser.warnings

	if t.seconds("api_timeout") == 0 {
		return errors.New("api_timeout must be 1 or more")
	}
	if (t.mayWrite() || isTrue(t.given, "consume")) && isDemo(getenv) {
		return fmt.Errorf("%s is set, so this play's hosts are samples, and no module writes; unset it", demoVariable)
	}
	if err := t.takeHost(); err != nil {
		return err
	}
	return t.takePlace(parser.places)
}

func (t *task) mayWrite() bool { return t.module.Writes() && !t.checkMode }

func isDemo(getenv func(string) string) bool {
	setting := getenv(demoVariable)
	isOn, isBool := text.Bool(setting)
	return setting != "" && (isOn || !isBool)
}

func isSuccess(status int) bool {
	return status >= http.StatusOK && status < http.StatusMultipleChoices
}

// run gives an engine the task's time.
func (t *task) run(ctx context.Context, work engine) error {
	t.deadline = time.Now().Add(t.waitTimeout())
	end := t.deadline.Add(timeAllowed)
	if t.module.Writes() && !t.has("wait_timeout") {
		end = end.Add(longestOwnWait)
	}

	var cancel context.CancelFunc
	t.ctx, cancel = context.WithDeadlineCause(ctx, end, errOutOfTime)
	defer cancel()
	return work(t)
}

var errOutOfTime = errors.New("the task ran out of time")

func (t *task) has(option string) bool { return has(t.given, option) }

func (t *task) waits() bool { return (t.module.AlwaysWaits || isTrue(t.given, "wait")) && !t.checkMode }

func (t *task) waitTimeout() time.Duration {
	if t.module.Writes() && !t.has("wait_timeout") {
		return defaultWaitSeconds * time.Second
	}
	return t.seconds("wait_timeout")
}

func (t *task) number(option string) int {
	number, _ := at(t.given, option).(value.Int)
	return int(number)
}

func (t *task) seconds(option string) time.Duration {
	const aYear = 365 * 24 * 3600 // more could overflow
	return time.Duration(min(t.number(option), aYear)) * time.Second
}
