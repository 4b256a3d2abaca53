package day2

import (
	"fmt"
	"path/filepath"
	"strings"

	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// replacedArgument is where the action plugin names each variable that the play's environment sets, with the
// value that the controller had.
const replacedArgument = "_scw_replaced_variables"

// environment is the controller's variables, with the play's over them.
type environment struct {
	getenv   func(string) string
	replaced value.Map
}

func (e environment) isFromPlay(name string) bool { return has(e.replaced, name) }

// playChoosesKey tells whether the play's environment gives a secret key or a profile.
func (e environment) playChoosesKey() bool { return len(e.playsKeyVariables()) > 0 }

func (e environment) playsKeyVariables() []string {
	var names []string
	for _, variable := range e.replaced {
		if scwapi.ChoosesKey(variable.Key) && strings.TrimSpace(e.getenv(variable.Key)) != "" {
			names = append(names, variable.Key)
		}
	}
	return names
}

// getenvWithoutControllersKey is getenv, less the controller's own choice of a key.
func (e environment) getenvWithoutControllersKey(name string) string {
	if scwapi.ChoosesKey(name) && !e.isFromPlay(name) {
		return ""
	}
	return e.getenv(name)
}

// getenvAtControllersHome is getenv, less a home that the play sets for its hosts.
func (e environment) getenvAtControllersHome(name string) string {
	if e.isFromPlay(name) && (name == "HOME" || name == "XDG_CONFIG_HOME") {
		return e.replaced.Text(name)
	}
	return e.getenv(name)
}

// apiKey is a key that a task may use, or the reason why that key cannot be had.
type apiKey struct {
	credentials scwapi.Credentials
	err         error
}

func (k apiKey) isSameAs(other apiKey) bool {
	if k.err != nil || other.err != nil {
		return false
	}
	return k.credentials.Secret.Hash() == other.credentials.Secret.Hash() && k.credentials.URL == other.credentials.URL
}

// defaultKey returns the task's own key if it has one, and else the ambient key.
func (t *task) defaultKey() apiKey {
	profile := t.given.Text("profile")
	if profile != "" {
		return t.resolveKey(profile, " (the task's profile)")
	}
	if t.environment.playChoosesKey() {
		return t.resolveKey("", " (SCW_PROFILE in the play's environment)")
	}
	return t.resolveKey("", "")
}

// warnIfControllerOverrulesPlay tells of a key that the controller exports, and that comes before the play's choice.
func (t *task) warnIfControllerOverrulesPlay(used apiKey) {
	winner := used.credentials.SecretVariable
	if winner == "" || t.environment.isFromPlay(winner) {
		return
	}

	withoutController := *t
	withoutController.environment.getenv = t.environment.getenvWithoutControllersKey
	if withoutController.defaultKey().isSameAs(used) {
		return
	}

	unused := strings.Join(t.environment.playsKeyVariables(), " and ")
	t.warn("%s in the play's environment was not used for the key, since the controller's %s comes first; "+
		"unset %s, or give the option profile or secret_key", unused, winner, winner)
}

func (t *task) hostKey(profile string) apiKey {
	key := t.resolveKey(profile, " (the host's profile)")
	if key.err != nil {
		key.err = fmt.Errorf("the host's profile %s cannot be used: %w", text.Quote(profile), key.err)
	}
	return key
}

// resolveKey finds a key. If the key is in Scaleway's file, messages add chosenBy to the file's name.
func (t *task) resolveKey(profile, chosenBy string) apiKey {
	getenv := t.environment.getenv
	if !scwapi.HasConfigFile(t.settings(profile, getenv), getenv) {
		getenv = t.environment.getenvAtControllersHome
	}

	settings := t.settings(profile, getenv)
	credentials, err := scwapi.Resolve(settings, getenv)
	switch {
	case t.environment.isFromPlay(credentials.SecretVariable):
		credentials.SecretSource += " in the play's environment"
	case credentials.SecretVariable == "" && !settings.SecretKey.IsSet():
		credentials.SecretSource += chosenBy
	}
	return apiKey{credentials: credentials, err: err}
}

func (t *task) settings(profile string, getenv func(string) string) scwapi.Settings {
	settings := scwapi.Settings{
		Source:     "the task",
		AccessKey:  t.given.Text("access_key"),
		SecretKey:  scwapi.NewSecret(t.given.Text("secret_key")),
		URL:        t.given.Text("api_url"),
		UserAgent:  t.given.Text("user_agent"),
		Profile:    profile,
		ConfigFile: t.given.Text("config_file"),
	}
	if rest, atHome := strings.CutPrefix(settings.ConfigFile, "~/"); atHome {
		settings.ConfigFile = filepath.Join(getenv("HOME"), rest)
	}
	if t.has("api_allow_insecure") {
		settings.Insecure = new(isTrue(t.given, "api_allow_insecure"))
	}
	return settings
}
