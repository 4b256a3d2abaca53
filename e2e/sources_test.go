//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

const stagingSource = plugin + "secret_key: key-of-staging\n"

// twoSources has a host named web in prod, and gives staging a host of this name at the same address.
func twoSources(t *testing.T, stagingName string) *world {
	w := oneHost(t)
	staging := fakescw.NewAccount(2)
	staging.AddInstance(fakescw.Machine{Name: stagingName, Public: []string{"192.0.2.1"}})
	w.api.Accounts["key-of-staging"] = staging

	w.write("inventory/a-pets", "[pets]\nweb colour=red\n")
	w.write("inventory/prod.yml", plugin)
	w.write("inventory/staging.yml", stagingSource)
	return w
}

func TestTwoSourcesMayNotGiveOneNameToTwoMachines(t *testing.T) {
	w := twoSources(t, "web")
	said := w.exits(1, "ansible-inventory", "-i", "inventory", "--list")
	says(t, said, "prod.yml", "staging.yml", `hostnames: ["staging-{{ scaleway_name }}"]`)
	neverSays(t, said, "a-pets")

	w.write("inventory/staging.yml", stagingSource+`hostnames: ["staging-{{ scaleway_name }}"]`)
	says(t, w.exits(0, "ansible-inventory", "-i", "inventory", "--graph"), "staging-web")
}

func TestThePluginSeesTheMachinesOfAnEarlierScript(t *testing.T) {
	w := twoSources(t, "web")
	script := w.write("script.yml", "#!/usr/bin/env scw-inventory\nplugin: scw-inventory")
	trial := w.write("trial.yml", stagingSource)
	says(t, w.exits(1, "ansible-inventory", "-i", script, "-i", trial, "--list"), "script.yml", `"trial-{{`)
}

func TestOneMachineFromTwoSourcesIsOneHost(t *testing.T) {
	w := twoSources(t, "web")
	w.write("inventory/staging.yml", plugin+"compose: {size: 2}")

	stdout, stderr, exit := w.try("ansible-inventory", "-i", "inventory", "--host", "web")
	says(t, stdout, `"colour": "red"`, `"size": 2`)
	if exit != 0 || stderr != "" {
		t.Errorf("exit %d: %s", exit, stderr)
	}
}

func TestAnAddressOfTwoSourcesIsOneWarning(t *testing.T) {
	w := twoSources(t, "trial")
	said := w.exits(0, "ansible-inventory", "-i", "inventory", "--graph")
	says(t, said, "192.0.2.1: web of", "and trial of")
	if count := strings.Count(said, "WARNING"); count != 1 {
		t.Errorf("%d warnings: %s", count, said)
	}

	for _, setting := range []string{
		"on_collision: {addresses: Allow}",
		`compose: {ansible_ssh_common_args: "'-J hop.invalid'"}`,
	} {
		w.write("inventory/staging.yml", stagingSource+setting)
		neverSays(t, w.exits(0, "ansible-inventory", "-i", "inventory", "--graph"), "WARNING")
	}
}

func TestALeftoverSnapshotDoesNotReplaceAPluginsConfig(t *testing.T) {
	w := oneHost(t)
	w.run(program, "--demo", "--snapshot", "demo.json")
	says(t, w.listThroughPlugin(0, "from_snapshot: ../demo.json"), "demo-web-1")

	w.env = append(w.env, "SCW_INVENTORY_SNAPSHOT=demo.json")
	says(t, w.listThroughPlugin(1, ""), "SCW_INVENTORY_SNAPSHOT", "from_snapshot")
}

func TestAnExtraVariableThatAnExpressionCannotSeeIsAWarning(t *testing.T) {
	w := oneHost(t)
	const config = `compose: {chosen: "stage | default('prod')"}`
	says(t, w.listThroughPlugin(0, config, "-e", "stage=staging"), "WARNING", "extra variables", "stage is undefined")
}
