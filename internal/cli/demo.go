package cli

import (
	"slices"

	"scw-inventory/internal/config"
	"scw-inventory/internal/fakescw"
	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

func demoCredentials() scwapi.Credentials {
	return scwapi.Credentials{
		Secret:         scwapi.NewSecret(fakescw.SecretKey),
		SecretSource:   "the demo",
		URL:            "http://demo.invalid",
		OrganizationID: fakescw.Organization,
		ProjectID:      fakescw.Project,
	}
}

// announceDemo keeps the sample account from passing for the user's.
func (r *run) announceDemo(cfg *config.Config) {
	if warning := r.leftoverDemo(cfg); warning != "" {
		r.warn(warning)
	} else if r.demo && isTerminal(r.Stderr) {
		r.say("", "this is the sample account; no call leaves this process")
	}
}

// leftoverDemo is the warning for someone who has a key and, probably by mistake, the demo's variable; or "".
func (r *run) leftoverDemo(cfg *config.Config) string {
	if on, _ := text.Bool(r.Getenv(demoVariable)); !on {
		return ""
	}

	// A key counts even when it, or the config's way to it, has a mistake. The empty settings find the
	// environment's key and the default profile's.
	accounts, _ := cfg.Accounts()
	for _, settings := range append(accounts, scwapi.Settings{}) {
		credentials, _ := scwapi.Resolve(settings, r.Getenv)
		if credentials.Secret.IsSet() {
			return withDetails(demoVariable+" is set, so this is the sample account and not yours",
				"a secret key was found too, from "+credentials.SecretSource+"; to use it: unset "+demoVariable)
		}
	}
	return ""
}

// isOfDemo tells whether a recorded inventory is known to be the sample account's. An empty one is not.
func isOfDemo(recorded models.Inventory) bool {
	demo := fakescw.Demo()
	ids := slices.Concat(demo.IDs(fakescw.Instances), demo.IDs(fakescw.MetalServers),
		demo.IDs(fakescw.AppleServers), demo.IDs(fakescw.DediboxServers))

	isReal := func(entry models.Entry) bool { return !slices.Contains(ids, entry.ID) }
	return len(recorded) > 0 && !slices.ContainsFunc(recorded, isReal)
}
