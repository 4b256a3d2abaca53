package cli

import "scw-inventory/internal/config"

func (r *run) migrate() error {
	translated, cfg, err := config.Migrate(r.operands[0], r.Getenv)
	if err != nil {
		return err
	}

	r.warn(cfg.Warnings...)
	r.warn(cfg.AccountWarnings(r.Getenv)...)
	return r.print(string(translated))
}
