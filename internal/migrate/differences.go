package migrate

import (
	"cmp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"scw-inventory/internal/models"
	"scw-inventory/internal/scwapi"
	"scw-inventory/internal/text"
)

// This file finds where a translation gives other hosts than the old plugin did. Matching the plugin
// there would add hosts or change the account in an upgrade, so the user is told instead.

// A difference is only worth a warning when the account has a machine that it concerns.
type difference struct {
	line     int
	text     string
	concerns func(*models.Machine) bool
}

// warnIfAny warns, at the line of node if there is one, once a machine is found for which concerns holds.
func (t *translator) warnIfAny(node *yaml.Node, warning string, concerns func(*models.Machine) bool) {
	line := t.pluginLine
	if node != nil {
		line = node.Line
	}
	t.differences = append(t.differences, difference{line: line, text: warning, concerns: concerns})
}

// warnOfUnlistedZones has these zones read, only to warn if they hold a machine.
func (t *translator) warnOfUnlistedZones(node *yaml.Node, zones []string, warning string) {
	t.UnlistedZones = zones
	t.warnIfAny(node, warning, func(machine *models.Machine) bool { return slices.Contains(zones, machine.Zone) })
}

// MachineWarnings names the machines that are listed otherwise than by the old plugin.
// It takes all that were fetched, those of UnlistedZones included.
func (t *Translation) MachineWarnings(machines []*models.Machine) []Warning {
	var warnings []Warning

	for _, d := range t.differences {
		namesByZone := map[string][]string{}
		var zones []string
		for _, machine := range machines {
			if d.concerns(machine) {
				zones = append(zones, machine.Zone)
				namesByZone[machine.Zone] = append(namesByZone[machine.Zone], text.Quote(machine.Name))
			}
		}
		if len(zones) == 0 {
			continue
		}

		slices.Sort(zones)
		lines := []string{d.text}
		for _, zone := range slices.Compact(zones) {
			lines = append(lines, "in "+text.Safe(zone)+": "+text.Some(namesByZone[zone]))
		}
		warnings = append(warnings, Warning{Line: d.line, Text: strings.Join(lines, "\n  ")})
	}
	return warnings
}

// oldAccount is how the old plugin chose its account, where that differs from ours. In each of them
// the environment came before a profile that the file names.
type oldAccount struct {
	ignoresSecretKey bool     // the one in the file
	ignoredVariables []string // of those that we read
	defaultProfile   string   // "" for the active one
	readsOneProject  bool     // the default project of its credentials
}

// AccountWarnings compares the account that these settings give with the one that the old plugin took.
// projects are those that the translation keeps to, if it names any.
func (t *Translation) AccountWarnings(
	settings scwapi.Settings,
	projects []string,
	getenv func(string) string,
) []Warning {
	current, err := scwapi.Resolve(settings, getenv)
	if err != nil {
		return nil // the run says so itself
	}
	old, err := t.oldAccount.resolve(settings, getenv)
	if err != nil {
		return nil // the old plugin did not work here, so nothing changes
	}

	if old.Secret.Hash() != current.Secret.Hash() {
		return []Warning{{Line: t.pluginLine, Text: "the secret key comes from " + current.SecretSource + ", but " +
			t.plugin + " took another, from " + old.SecretSource + ", which may be another account's\n" +
			"  remove the one that you do not mean"}}
	}

	key, project := "profile", current.ProjectID
	if len(projects) > 0 {
		key, project = "project_id", projects[0]
	}
	if t.oldAccount.readsOneProject && project != old.ProjectID {
		return []Warning{{Line: t.pluginLine, Text: key + " gives " + describeProject(project) + ", but " + t.plugin +
			" listed " + describeProject(old.ProjectID) + ", going by SCW_DEFAULT_PROJECT_ID and then the profile\n" +
			"  make them agree, or use the config that --migrate prints"}}
	}
	return nil
}

func describeProject(id string) string {
	if id == "" {
		return "every project"
	}
	return "project " + text.Quote(id)
}

func (a oldAccount) resolve(settings scwapi.Settings, getenv func(string) string) (scwapi.Credentials, error) {
	oldEnvironment := func(variable string) string {
		if slices.Contains(a.ignoredVariables, variable) {
			return ""
		}
		return getenv(variable)
	}

	// A profile that the environment names comes after the environment's own keys.
	profile := cmp.Or(settings.Profile, oldEnvironment("SCW_PROFILE"), a.defaultProfile)
	settings.Profile = ""
	if a.ignoresSecretKey {
		settings.SecretKey = scwapi.Secret{}
	}

	return scwapi.Resolve(settings, func(variable string) string {
		if variable == "SCW_PROFILE" {
			return profile
		}
		return oldEnvironment(variable)
	})
}
