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

// findConfig returns the config in effect, without saying its warnings.
func (r *run) findConfig() (cfg *config.Config, err error) {
	path := r.configPath
	if path == "" {
		dirs := []string{"."}
		// A shell passes a bare name for a program that it found on PATH.
		if program, err := exec.LookPath(r.Args[0]); err == nil {
			dirs = []string{filepath.Dir(program), "."}
		}
		if path, err = config.Find(dirs...); err != nil {
			return nil, err
		}
	}

	var opened config.Opened
	if r.credentialsStdin {
		opened, err = config.ReadOpened(r.Stdin)
		if err != nil {
			return nil, err
		}
	}
	return config.Load(path, opened, r.Getenv)
}

func (r *run) loadConfig() (*config.Config, error) {
	cfg, err := r.findConfig()
	if err == nil {
		r.warn(cfg.Warnings...)
		r.detail("config: %s", cmp.Or(cfg.Path, "none"))
	}
	return cfg, err
}

// credentials returns those of each account. The demo never looks at the user's.
func (r *run) credentials(cfg *config.Config) ([]scwapi.Credentials, error) {
	if r.demo {
		return []scwapi.Credentials{{
			Secret: scwapi.NewSecret(fakescw.SecretKey), SecretSource: "the demo", URL: "http://demo.invalid",
			OrganizationID: fakescw.Organization, ProjectID: fakescw.Project,
		}}, nil
	}
	accounts, err := cfg.Accounts()
	if err != nil {
		return nil, err
	}
	all := make([]scwapi.Credentials, len(accounts))
	for i, settings := range accounts {
		if all[i], err = scwapi.Resolve(settings, r.Getenv); errors.Is(err, scwapi.ErrNoSecret) {
			return nil, fmt.Errorf("%w\n  to look around without an account, add --demo", err)
		} else if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// plan connects the config to the API, through clients that can only read.
func (r *run) plan(cfg *config.Config, observe func(scwapi.Call)) (providers.Plan, error) {
	plan := providers.Plan{Scope: cfg.Scope}
	accounts, err := r.credentials(cfg)
	if err != nil {
		return plan, err
	}
	options := r.clientOptions(cfg, observe)
	for _, credentials := range accounts {
		client, err := scwapi.New(credentials, options)
		if err != nil {
			return plan, err
		}
		plan.Accounts = append(plan.Accounts, providers.NewAccount(credentials, client))
	}
	return plan, nil
}

func (r *run) clientOptions(cfg *config.Config, observe func(scwapi.Call)) scwapi.Options {
	options := scwapi.Options{
		Program: "scw-inventory/" + version.String(), CallTimeout: cfg.CallTimeout, Retries: cfg.Retries,
		Limiter: scwapi.NewLimiter(cfg.Concurrency), Observe: observe,
	}
	if r.demo {
		options.Transport = fakescw.New(fakescw.Demo())
	}
	return options
}
