package cli

import (
	"cmp"
	"context"
	"strings"
	"time"

	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/history"
	"scw-inventory/internal/models"
	"scw-inventory/internal/providers"
)

func (r *run) history() error {
	if r.fromSnapshot != "" {
		return usage("%s is set, but --history reads the live account; unset it", snapshotVariable)
	}
	span, err := history.ParseSince(r.since)
	if err != nil {
		return usage("--since: %v", err)
	}
	cfg, err := r.loadConfig()
	if err != nil {
		return err
	}

	d, err := r.decide(cfg, false)
	if err != nil {
		return err
	}

	// The inventory only lends its names. A fleet below min_hosts is a reason to ask who deleted machines.
	r.warnOfCollisions(d.Result)
	for _, refusal := range d.Refusals() {
		title, _, _ := strings.Cut(refusal, "\n")
		r.warn("--list would refuse: " + title)
	}

	var found history.History
	var names history.Names
	err = r.online(cfg, func(ctx context.Context, plan providers.Plan) error {
		trail, err := providers.FetchTrail(ctx, plan, d.Fleet.Machines, r.historyEnd().Add(-span))
		if err != nil {
			return err
		}
		found, err = r.historyIn(d, trail)
		if err != nil {
			return err
		}

		// A name that the key may not read is shown as its id.
		principals, projects := found.IDs()
		names.Principals, _ = providers.PrincipalNames(ctx, plan, principals)
		names.Projects, _ = providers.ProjectNames(ctx, plan, projects)
		return nil
	})
	if err != nil {
		return err
	}

	r.warn(found.Warnings...)
	if len(found.Changes) == 0 && isTerminal(r.Stderr) {
		r.say("", "no change in the last "+cmp.Or(r.since, history.DefaultSince)+"; --since looks further back")
	}
	return r.print(found.Format(r.format, names, r.style()))
}

func (r *run) historyIn(d decided, trail models.Trail) (history.History, error) {
	if len(r.operands) == 0 {
		return history.Of(d.Result, trail), nil
	}
	return history.OfHost(d.Result, trail, r.operands[0])
}

// historyEnd is now. The demo's clock stands still, so that its history is always the same.
func (r *run) historyEnd() time.Time {
	if r.demo {
		return fakescw.DemoTime()
	}
	return time.Now()
}
