package cli

import (
	"context"

	"scw-inventory/internal/config"
	"scw-inventory/internal/doctor"
	"scw-inventory/internal/providers"
)

func (r *run) doctor() error {
	report := &doctor.Report{Style: r.style()}
	cfg := r.checkSource(report)
	report.CheckAnsible(cfg, r.Getenv)

	if err := r.print(report.String()); err != nil {
		return err
	}
	if report.Broken {
		return exitStatus(max(exitCode(report.Cause), exitNoAnswer))
	}
	return nil
}

// checkSource checks what --list would read. It returns the config, or the default if there is no usable config.
func (r *run) checkSource(report *doctor.Report) *config.Config {
	if r.fromSnapshot != "" {
		report.CheckSnapshot(r.fromSnapshot, snapshotVariable, r.configPath)
		return config.Default()
	}

	cfg, err := r.findConfig()
	if err != nil {
		report.Fail("config", err)
		return config.Default()
	}

	report.CheckConfig(cfg, r.describeConfig(cfg))
	if cfg.FromSnapshot != "" {
		report.CheckSnapshot(cfg.FromSnapshot, cfg.Rules.Cite("from_snapshot"), cfg.Path)
	} else {
		r.checkAccounts(report, cfg)
	}
	return cfg
}

func (r *run) checkAccounts(report *doctor.Report, cfg *config.Config) {
	accounts, err := r.credentials(cfg)
	if err != nil {
		report.Fail("credentials", err)
		return
	}
	report.CheckCredentials(accounts, r.leftoverDemo(cfg))

	err = r.online(cfg, func(ctx context.Context, plan providers.Plan) error {
		fetched, err := providers.Fetch(ctx, plan)
		if err == nil {
			report.CheckFleet(ctx, cfg, plan, fetched)
		}
		return err
	})
	if err != nil {
		report.Fail("API", err)
	}
}
