package cli

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"scw-inventory/internal/audit"
	"scw-inventory/internal/config"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/slice"
	"scw-inventory/internal/text"
)

func (r *run) audit() error {
	if r.fromSnapshot != "" {
		return usage("%s is set, but --audit reads the live account; unset it", snapshotVariable)
	}
	cfg, err := r.loadConfig()
	if err != nil {
		return err
	}
	baseline, err := r.loadBaseline()
	if err != nil {
		return err
	}

	input, err := r.readForAudit(cfg.ScopeForAudit())
	if err != nil {
		return err
	}
	input.Baseline = baseline
	input.NameProjects = func(ids []string) (map[string]string, error) { return r.auditedProjectNames(cfg, ids) }

	return r.printAudit(audit.Run(cfg.Audit, input))
}

// loadBaseline returns nil if the command line names none.
func (r *run) loadBaseline() (*audit.Baseline, error) {
	if r.baseline == "" {
		return nil, nil
	}

	const advice = "make one with: scw-inventory --audit --format json > FILE"
	file, err := os.Open(r.baseline)
	if err != nil {
		return nil, usage("--baseline: %v\n  %s", err, advice)
	}
	defer file.Close()

	baseline, err := audit.ReadBaseline(file)
	if err != nil {
		return nil, usage("--baseline: %s is refused\n  %v\n  %s", r.baseline, err, advice)
	}
	return baseline, nil
}

func (r *run) readForAudit(scope config.AuditScope) (audit.Input, error) {
	fetched, _, err := r.fetch(scope.Config, false)
	if err != nil {
		return audit.Input{}, err
	}

	input := audit.Input{Fleet: fetched.Fleet, Now: time.Now()}
	var refusals []string
	if len(scope.Config.Scope.Products) > 0 {
		result := inventory.Build(fetched.Fleet, &scope.Config.Rules)
		input.Decisions = slice.Filter(result.Decisions, (*inventory.Decision).Kept)
		input.Inventory = result.Inventory
		refusals = result.Refusals()

		// A finding goes by id, so a collision does not mislead the audit as it would Ansible.
		r.warnOfCollisions(result)
	}

	input.Unread = func(check audit.Check) []string {
		reasons := unreadFor(scope.Needs[check.Name], fetched)
		if check.Hosts && len(reasons) == 0 && len(refusals) > 0 {
			return []string{"the inventory cannot be trusted: " + refusals[0]}
		}
		return reasons
	}
	return input, nil
}

// unreadFor says which of the things that a check needs could not be read, and what to grant.
func unreadFor(needs config.AuditNeeds, fetched providers.Result) []string {
	if needs.RuledOut != nil {
		return []string{needs.RuledOut.Error()}
	}

	part := fetched.Of(needs.Sources)
	return slices.Concat(providers.FailedError{Failures: part.Failures}.Messages(), part.Gaps)
}

// auditedProjectNames makes no call for JSON, which gives projects by id, unless an exception needs the names.
func (r *run) auditedProjectNames(cfg *config.Config, ids []string) (names map[string]string, err error) {
	if r.format == "json" && !cfg.Audit.NamesAProject() {
		return nil, nil
	}

	err = r.online(cfg, func(ctx context.Context, plan providers.Plan) (err error) {
		names, err = providers.ProjectNames(ctx, plan, ids)
		return err
	})
	return names, err
}

func (r *run) printAudit(report audit.Report) error {
	var answer string
	switch r.format {
	case "json":
		answer = report.JSON()
	case "markdown":
		answer = report.Markdown()
	default:
		answer = report.Text(r.style())
	}

	switch err := r.print(answer); {
	case err != nil:
		return err
	case len(report.Unchecked) > 0:
		return fmt.Errorf("the audit is incomplete: %s could not be checked", text.Count(len(report.Unchecked), "rule"))
	case report.Fails():
		return exitStatus(exitDifferent)
	}
	return nil
}
