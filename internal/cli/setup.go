package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"

	"scw-inventory/internal/config"
	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/providers"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/version"
)

// takeSnapshotOfConfig has the key from_snapshot do what --from-snapshot does.
func (r *run) takeSnapshotOfConfig() error {
	cfg, err := r.findConfig()
	if err != nil || cfg.FromSnapshot == "" {
		return err
	}
	if r.demo {
		return usage("the demo and %s are both asked for; keep one", cfg.Rules.Cite("from_snapshot"))
	}

	r.warn(cfg.Warnings...)
	r.fromSnapshot = cfg.FromSnapshot
	return nil
}

// loadConfig returns the config in effect, for a mode that reads the account, and says its warnings.
func (r *run) loadConfig() (*config.Config, error) {
	cfg, err := r.findConfig()
	if err != nil {
		return nil, err
	}
	if cfg.FromSnapshot != "" {
		return nil, usage("--%s reads the account, but %s serves a snapshot\n  that goes with %s; name another config",
			r.mode.name, cfg.Rules.Cite("from_snapshot"), offlineModes())
	}

	r.declaredGroups = cfg.Rules.DeclaredGroups
	r.warn(cfg.Warnings...)
	r.detail("config: %s", cmp.Or(cfg.Path, "none"))
	r.announceDemo(cfg)
	return cfg, nil
}

// findConfig returns the config in effect, without saying its warnings.
func (r *run) findConfig() (*config.Config, error) {
	if r.config != nil {
		return r.config, nil
	}

	var err error
	path := r.configPath
	if path == "" {
		path, err = config.Find(r.configDirs()...)
		if err != nil {
			return nil, err
		}
	}

	var decrypted config.Decrypted
	if r.credentialsStdin {
		decrypted, err = config.ReadDecrypted(r.Stdin)
		if err != nil {
			return nil, err
		}
	}

	cfg, err := config.Load(path, decrypted, r.Getenv)
	if err != nil {
		return nil, err
	}
	if !r.demo {
		cfg.Warnings = append(cfg.Warnings, cfg.AccountWarnings(r.Getenv)...)
	}

	r.config = cfg
	return cfg, nil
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

// configDirs is where a config that nothing names is looked for: beside the program, then here.
func (r *run) configDirs() []string {
	program, err := exec.LookPath(r.Args[0]) // a shell passes a bare name for a program on PATH
	if err != nil {
		return []string{"."}
	}
	return []string{filepath.Dir(program), "."}
}

// credentials returns those of each account. The demo never uses the user's.
func (r *run) credentials(cfg *config.Config) ([]scwapi.Credentials, error) {
	if r.demo {
		return []scwapi.Credentials{demoCredentials()}, nil
	}

	accounts, err := cfg.Accounts()
	if err != nil {
		return nil, err
	}

	var all []scwapi.Credentials
	for _, settings := range accounts {
		credentials, err := scwapi.Resolve(settings, r.Getenv)
		if errors.Is(err, scwapi.ErrNoSecret) {
			return nil, fmt.Errorf("%w\n  to look around without an account, add --demo", err)
		}
		if err != nil {
			return nil, err
		}
		all = append(all, credentials)
	}
	return all, nil
}

// plan connects the config to the API, through clients that can only read.
func (r *run) plan(cfg *config.Config, observe func(scwapi.Call)) (providers.Plan, error) {
	accounts, err := r.credentials(cfg)
	if err != nil {
		return providers.Plan{}, err
	}

	plan := providers.Plan{Scope: cfg.Scope}
	options := r.clientOptions(cfg, observe)
	for _, credentials := range accounts {
		client, err := scwapi.New(credentials, options)
		if err != nil {
			return providers.Plan{}, err
		}
		plan.Accounts = append(plan.Accounts, providers.NewAccount(credentials, client))
	}
	return plan, nil
}

func (r *run) clientOptions(cfg *config.Config, observe func(scwapi.Call)) scwapi.Options {
	options := scwapi.Options{
		Program:     "scw-inventory/" + version.String(),
		CallTimeout: cfg.CallTimeout,
		Retries:     cfg.Retries,
		Limiter:     scwapi.NewLimiter(cfg.Concurrency),
		Observe:     observe,
	}
	if r.demo {
		options.Transport = fakescw.New(fakescw.Demo())
	}
	return options
}
