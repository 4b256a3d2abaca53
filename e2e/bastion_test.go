//go:build e2e

package e2e

import (
	"fmt"
	"strings"
	"testing"

	"scw-inventory/internal/fakescw"
)

// A laptop's ssh config gives the key to every connection, the hop's included.
const laptop = "IdentityFile key\nStrictHostKeyChecking accept-new"

const (
	asScript = "#!/usr/bin/env scw-inventory\nplugin: scw-inventory\n"
	asPlugin = "plugin: scw.day2.inventory\n"
)

// config writes a config that logs in to the two machines.
func (v *twoVPCs) config(source string) string {
	login := fmt.Sprintf("\ncompose: {ansible_user: scaleway_ssh_user, ansible_port: %d}\n", v.port)
	return v.write("fleet.yml", source+login)
}

// whoAnswers returns lines such as "prod is prod": the host asked for, and the machine that ran the task.
// With one fork, the first host's connection is there for the second to take.
func (v *twoVPCs) whoAnswers(wantExit int, args ...string) string {
	v.t.Helper()
	task := []string{"all", "--forks", "1", "-m", "raw", "-a", "echo {{ inventory_hostname }} is $MACHINE"}
	return v.exits(wantExit, "ansible", append(task, args...)...)
}

func TestOneAddressBehindTwoBastions(t *testing.T) {
	t.Parallel()
	for name, form := range map[string]string{"script": asScript, "plugin": asPlugin} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			v := newTwoVPCs(t, laptop)
			v.Edit(fakescw.Gateways, v.gateways["prod"], func(o fakescw.Object) { o["status"] = "configuring" })

			says(t, v.whoAnswers(0, "-i", v.config(form+"bastion: true")), "prod is prod", "staging is staging")
		})
	}
}

// This is the hazard itself. It shows that the other tests would see it.
func TestASharedSocketReachesTheWrongMachine(t *testing.T) {
	t.Parallel()
	v := newTwoVPCs(t, laptop)
	config := v.config(asScript + "bastion: true")

	says(t, v.whoAnswers(0, "-i", config, "-e", "ansible_control_path=%(directory)s/%%h"), "staging is prod")
}

func TestTwoInventoriesOneAfterTheOther(t *testing.T) {
	t.Parallel()
	v := newTwoVPCs(t, "IdentityFile key")
	v.write("included", "StrictHostKeyChecking no\nUserKnownHostsFile /dev/null\n")

	says(t, v.whoAnswers(0, "-i", v.config(asScript+"bastion: true\nexclude: {names: staging}")), "prod is prod")
	says(t, v.whoAnswers(0, "-i", v.config(asScript+"bastion: true\nexclude: {names: prod}")), "staging is staging")
}

func TestJumpsFromASnapshot(t *testing.T) {
	t.Parallel()
	v := newTwoVPCs(t, laptop)
	v.run(program, v.config("bastion: true"), "--snapshot", "fleet.json")
	v.env = append(v.env, "SCW_INVENTORY_SNAPSHOT=fleet.json")

	says(t, v.whoAnswers(0, "-i", program), "prod is prod", "staging is staging")
}

func TestFreshRunnerWithOnlyAKeyFile(t *testing.T) {
	t.Parallel()
	v := newTwoVPCs(t, "")
	v.env = append(v.env, "ANSIBLE_HOST_KEY_CHECKING=False")
	v.run("cp", "key", "the key's copy")

	// Neither --private-key nor host_key_checking reaches the hop of a ProxyJump.
	const unreachable = 4
	v.whoAnswers(unreachable, "--private-key", "key", "-i", v.config(asScript+"bastion: true"))

	config := v.config(asScript + "bastion:\n  ssh_args: -i \"the key's copy\" -o StrictHostKeyChecking=accept-new")
	says(t, v.whoAnswers(0, "--private-key", "key", "-i", config), "prod is prod", "staging is staging")
}

func TestSSHConfigKeepsTheMachinesApart(t *testing.T) {
	t.Parallel()
	for name, bastion := range map[string]string{"ProxyJump": "true", "ProxyCommand": "{ssh_args: -i 'key'}"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			v := newTwoVPCs(t, laptop+"\nControlMaster auto\nControlPersist 60")
			generated := v.run(program, v.config("bastion: "+bastion), "--ssh-config")
			says(t, generated, name)

			sharing := "\nHost *\n  ControlPath ~/.ssh/%h-%p\n"
			v.write("included", strings.ReplaceAll(generated+sharing, "~/.ssh", v.sockets))
			for _, machine := range []string{"prod", "staging"} {
				says(t, v.run("bin/ssh", machine, "echo this is $MACHINE"), "this is "+machine)
			}
		})
	}
}
