package doctor

import (
	"fmt"

	"scw-inventory/internal/config"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/snapshot"
	"scw-inventory/internal/text"
)

// CheckSnapshot reads a snapshot that is served in place of the account. setting is what asks for that.
func (r *Report) CheckSnapshot(path, setting, configPath string) {
	recorded, err := snapshot.Load(path)
	if err != nil {
		r.Fail("snapshot", err)
		return
	}
	r.add(caution, "snapshot", fmt.Sprintf("%s is set, so --list serves the %s of %s and not the account",
		setting, text.Count(recorded.Len(), "host"), path))

	r.recorded = recorded.Inventory()
	checkGroupVars(r, configPath, r.recorded, recorded.DeclaredGroups)
}

// CheckConfig reports a config that could be read.
func (r *Report) CheckConfig(cfg *config.Config, description string) {
	r.add(good, "config", description)
	for _, warning := range cfg.Warnings {
		r.add(caution, "config", warning)
	}
	if cfg.Cache {
		r.add(unused, "cache", fmt.Sprintf("not read here; --list may be up to %s behind this report", cfg.CacheTimeout))
	}
}

// CheckCredentials says where each key came from. demoWarning is "" unless the demo hides the user's account.
func (r *Report) CheckCredentials(accounts []scwapi.Credentials, demoWarning string) {
	for _, account := range accounts {
		r.add(good, "credentials", "found a secret key from "+account.SecretSource+", for "+account.URL)
	}
	if demoWarning != "" {
		r.add(caution, "credentials", demoWarning)
	}
}
