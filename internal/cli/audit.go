package cli

import (
	"fmt"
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

	scope := cfg.ScopeForAudit()
	cfg = scope.Config
	fetched, _, err := r.fetch(cfg, false)
	if err != nil {
		return err
	}

	input := audit.Input{Fleet: fetched.Fleet, Now: time.Now()}
	var refusals []string
	if len(cfg.Scope.Products) > 0 {
		result := inventory.Build(fetched.Fleet, &cfg.Rules)
		input.Decisions = slice.Filter(result.Decisions, func(d *inventory.Decision) bool { return d.Kept() })
		input.Inventory = result.Inventory
		refusals = result.Messages(inventory.Fatal)
	}

	input.Unread = func(check audit.Check) []string {
		reasons := unreadFor(scope.Needs[check.Name], fetched)
		if check.Hosts && len(reasons) == 0 && len(refusals) > 0 {
			return []string{"the inventory cannot be trusted: " + refusals[0]}
		}
		return reasons
	}
	return r.printAudit(audit.Run(cfg.Audit, input))
}

// unreadFor says which of the things that a check needs could not be read, and what to grant.
func unreadFor(needs config.AuditNeeds, fetched providers.Result) []string {
	if needs.RuledOut != nil {
		return []string{needs.RuledOut.Error()}
	}

	part := fetched.Of(needs.Sources)
	return slices.Concat(providers.FailedError{Failures: part.Failures}.Messages(), part.Gaps)
}

func (r *run) printAudit(report audit.Report) error {
	var written string
	switch r.format {
	case "json":
		written = report.JSON()
	case "markdown":
		written = report.Markdown()
	default:
		written = report.Text(r.style())
	}

	switch err := r.print(written); {
	case err != nil:
		return err
	case len(report.Unchecked) > 0:
		return fmt.Errorf(
			"the audit is incomplete: %s could not be checked; the report says why",
			text.Count(len(report.Unchecked), "rule"),
		)
	case report.Fails():
		return exitStatus(exitDifferent)
	}
	return nil
}
