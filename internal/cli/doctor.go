package cli

import (
	"fmt"

	"scw-inventory/internal/config"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/snapshot"
	"scw-inventory/internal/text"
)

func (r *run) doctor() error {
	c := &checkup{style: r.style()}

	cfg := config.Default()
	if r.fromSnapshot != "" {
		checkSnapshot(c, r.fromSnapshot)
	} else if found := r.checkConfig(c); found != nil {
		cfg = found
		r.checkAccounts(c, cfg)
	}
	checkAnsible(c, readAnsibleSettings(r.Getenv), cfg)

	if c.exit == exitDone {
		return r.print(c.String() + "\n--list works.\n")
	}
	if err := r.print(c.String() + "\n--list would fail.\n"); err != nil {
		return err
	}
	return exitStatus(c.exit)
}

func checkSnapshot(c *checkup, path string) {
	recorded, err := snapshot.Load(path)
	if err != nil {
		c.fail("snapshot", err)
		return
	}
	c.add(caution, "snapshot", fmt.Sprintf("%s is set, so --list serves the %s of %s and not the account",
		snapshotVariable, text.Count(len(recorded), "host"), path))
}

// checkConfig returns nil when there is no usable config.
func (r *run) checkConfig(c *checkup) *config.Config {
	cfg, err := r.findConfig()
	if err != nil {
		c.fail("config", err)
		return nil
	}

	c.add(good, "config", r.describeConfig(cfg))
	for _, warning := range cfg.Warnings {
		c.add(caution, "config", warning)
	}
	if cfg.Cache {
		c.add(unused, "cache", fmt.Sprintf("not read here; --list may be up to %s behind this report", cfg.CacheTimeout))
	}
	return cfg
}

// describeConfig names the config in effect. A variable that names it may be a leftover, so it is said too.
func (r *run) describeConfig(cfg *config.Config) string {
	switch cfg.Path {
	case "":
		return "no config was found, so the defaults apply; --init writes one"
	case r.Getenv(config.PathVariable):
		return cfg.Path + ", which " + config.PathVariable + " names"
	}
	return cfg.Path
}

func (r *run) checkAccounts(c *checkup, cfg *config.Config) {
	accounts, err := r.credentials(cfg)
	if err != nil {
		c.fail("credentials", err)
		return
	}
	for _, account := range accounts {
		c.add(good, "credentials", "found a secret key from "+account.SecretSource+", for "+account.URL)
	}
	if warning := r.leftoverDemo(cfg); warning != "" {
		c.add(caution, "credentials", warning)
	}

	if fleet := r.checkAPI(c, cfg); fleet != nil {
		checkHosts(c, decided{Result: inventory.Build(fleet, &cfg.Rules)})
	}
}
