package day2

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"

	"scw-inventory/internal/catalog"
	"scw-inventory/internal/models"
	"scw-inventory/internal/place"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/resolve"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
	"scw-inventory/internal/version"
)

// attempt is a run of a task's engine with one key.
type attempt struct {
	*task
	err     error
	outcome outcome
}

// outcome is what an attempt shows about its key.
type outcome int

const (
	settled             outcome = iota // no other key may be tried, whether the attempt worked or failed
	missed                             // the key is absent or refused, or the id or the name gives no single resource
	foundNothing                       // a listing is empty, or what an action removes is gone
	foundWithoutProject                // a listing's items have no project
	foundElsewhere                     // the resource is outside the host's project
)

// try runs the engine on a copy of the task, so that an attempt which is dropped leaves nothing behind.
func (t *task) try(ctx context.Context, key apiKey, mayAct scope) attempt {
	copied := *t
	copied.given = slices.Clone(t.given)
	copied.warnings = slices.Clone(t.warnings)
	copied.secrets = slices.Clone(t.secrets)
	copied.key = key
	copied.failedCalls = new(atomic.Int64)
	copied.search = &search{mayAct: mayAct}
	if key.err != nil {
		return attempt{task: &copied, err: key.err, outcome: missed}
	}

	err := copied.connect()
	if err == nil {
		err = copied.run(ctx, engineOf(t.module))
	}
	return attempt{task: &copied, err: err, outcome: copied.outcomeOf(err)}
}

func (t *task) connect() (err error) {
	t.client, err = scwapi.New(t.key.credentials, scwapi.Options{
		Program:     "scw-day2/" + version.String(),
		CallTimeout: t.seconds("api_timeout"),
		Retries:     t.number("retries"),
		Limiter:     scwapi.NewLimiter(scwapi.DefaultConcurrency),
		Writes:      t.mayWrite(),
		Transport:   t.transport,
		Observe:     t.observe,
	})
	return err
}

func (t *task) observe(call scwapi.Call) {
	if !isSuccess(call.Status) {
		t.failedCalls.Add(1)
	}
	if call.Method != http.MethodGet && (isSuccess(call.Status) || mayHaveBeenCarriedOut(call.Status)) {
		t.search.isCommitted.Store(true)
	}
}

func (t *task) outcomeOf(err error) outcome {
	switch {
	case t.search.isCommitted.Load():
		return settled
	case errors.Is(err, errElsewhere):
		return foundElsewhere
	case isDenied(err):
		return missed
	case t.foundInHostsProject():
		return settled
	case isNotFound(err):
		return missed
	case err != nil:
		return settled // an outage or a wrong option says nothing about the account
	case len(t.search.projects) > 0:
		return foundElsewhere
	case t.search.foundNothing:
		return foundNothing
	}
	return foundWithoutProject
}

func isDenied(err error) bool {
	if failed, isFetch := errors.AsType[providers.FailedError](err); isFetch {
		return slices.ContainsFunc(failed.Failures, providers.Failure.IsDenied)
	}
	return scwapi.StatusOf(err) == http.StatusUnauthorized || scwapi.LacksPermission(err)
}

func isNotFound(err error) bool {
	_, isAboutName := errors.AsType[*resolve.NameError](err)
	return isAboutName || scwapi.StatusOf(err) == http.StatusNotFound
}

func (a attempt) succeeded() bool { return a.err == nil }

func (a attempt) sawResource() bool { return len(a.search.projects) > 0 }

// whyNot says why the attempt's key was not taken.
func (a attempt) whyNot() error {
	source := a.key.credentials.SecretSource
	switch {
	case a.key.err != nil:
		return a.key.err
	case a.outcome == foundElsewhere:
		return fmt.Errorf("with the key from %s, %s; that key cannot read the host's machine, "+
			"so it may be another account's", source, a.whereabouts())
	}
	return fmt.Errorf("with the key from %s, %w", source, a.err)
}

// whereabouts says that what was found is outside the host's project.
func (a attempt) whereabouts() string {
	where := "has no project that the API shows"
	if project := a.search.projects[0]; project != "" {
		where = "is in project " + text.Safe(project)
	}

	host := a.play.machines[0]
	return fmt.Sprintf("%s %s, but the host %s is in project %s",
		a.search.subject, where, text.Quote(host.name), text.Safe(host.projectID))
}

var machineKinds = map[models.Product]*catalog.Resource{
	models.Instance:     catalog.InstanceServer,
	models.ElasticMetal: catalog.MetalServer,
	models.AppleSilicon: catalog.AppleServer,
	models.Dedibox:      catalog.DediboxServer,
}

// canReadHost tells whether the key belongs to the account of the host, or of any host of a batch.
func (a attempt) canReadHost(ctx context.Context) (bool, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, timeAllowed, errOutOfTime)
	defer cancel()

	for _, host := range a.play.machinePerProject() {
		zone, isZone := place.Parse(host.zone)
		if !isZone || !pathSafe.MatchString(host.id) {
			continue
		}

		kind := cmp.Or(machineKinds[models.Product(host.product)], catalog.InstanceServer)
		err := a.client.Do(ctx, kind.Get(zone, "", host.id), nil)
		if !isDenied(err) && !isNotFound(err) {
			return err == nil, err
		}
	}
	return false, nil
}
