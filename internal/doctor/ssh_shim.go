package doctor

import (
	"scw-inventory/internal/address"
	"scw-inventory/internal/config"
)

func checkSSH(r *Report, settings ansibleSettings, rules address.Rules) {
	cfg := config.Default()
	cfg.Rules.Address = rules
	r.checkSSH(settings, cfg)
}
