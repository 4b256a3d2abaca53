package doctor

import (
	"scw-inventory/internal/config"
	"scw-inventory/internal/models"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/text"
)

var (
	sshArgs       = ansibleOption{section: "ssh_connection", name: "ssh_args", variable: "ANSIBLE_SSH_ARGS"}
	sshCommonArgs = ansibleOption{section: "ssh_connection", name: "ssh_common_args", variable: "ANSIBLE_SSH_COMMON_ARGS"}
	sshExtraArgs  = ansibleOption{section: "ssh_connection", name: "ssh_extra_args", variable: "ANSIBLE_SSH_EXTRA_ARGS"}

	privateKeyFile  = ansibleOption{section: "defaults", name: "private_key_file", variable: "ANSIBLE_PRIVATE_KEY_FILE"}
	hostKeyChecking = ansibleOption{section: "defaults", name: "host_key_checking", variable: "ANSIBLE_HOST_KEY_CHECKING"}
)

var (
	controlPathOption = text.Pattern(`(?:(?i:ControlPath)[\s=]+|(?:^|\s)-S\s*)['"]?([^\s'"]+)`)
	// With any of these in ssh_args, an ssh config has no say in how connections are shared.
	sharingOption = text.Pattern(`(?i)ControlPersist|ControlMaster[\s=]+no|ControlPath|(^|\s)-S`)
)

// sshUse is what the inventory says to ssh, as far as Ansible's settings can undo it.
type sshUse struct {
	jumps       bool
	hopHasArgs  bool
	verifiesHop bool
	usesIDs     bool
	verifies    bool
}

func sshUseOfConfig(cfg *config.Config) sshUse {
	rules, policy := cfg.Rules.Address, cfg.Rules.HostKeys
	return sshUse{
		jumps:       rules.Bastion,
		hopHasArgs:  rules.HopArgs != "",
		verifiesHop: rules.Via != nil && policy.Verifies(),
		usesIDs:     policy.UsesIDs(),
		verifies:    policy.Verifies(),
	}
}

// sshUseOfSnapshot goes by the hosts' variables, since a snapshot does not hold its config.
func sshUseOfSnapshot(hosts models.Inventory) sshUse {
	var use sshUse
	all := openssh.HostsOf(hosts)
	for _, entry := range hosts {
		target := all.Target(entry)
		hop, _ := openssh.FindHop(entry.Variables().Text(models.AnsibleSSHArgs))

		use.jumps = use.jumps || hop.Address.IsValid()
		use.hopHasArgs = use.hopHasArgs || hop.Arguments != ""
		use.verifiesHop = use.verifiesHop || target.HopKey.Verifies()
		use.usesIDs = use.usesIDs || target.Key.Method != ""
		use.verifies = use.verifies || target.Key.Verifies() || target.HopKey.Verifies()
	}
	return use
}

// checkSSH looks for settings of Ansible's that undo what the inventory says about reaching a host.
func (r *Report) checkSSH(settings ansibleSettings, cfg *config.Config) {
	for _, option := range []ansibleOption{sshArgs, sshCommonArgs, sshExtraArgs} {
		arguments, origin := settings.get(option)
		found := controlPathOption().FindStringSubmatch(arguments)
		if found != nil && found[1] != "none" {
			r.add(caution, "ssh", option.name+" sets a ControlPath, by "+origin+", which beats ansible_control_path"+
				"\nso a task can run on another machine that has the same private address"+
				"\nremove it; control_path_dir moves the sockets safely")
		}
	}

	use := sshUseOfConfig(cfg)
	if r.recorded != nil {
		use = sshUseOfSnapshot(r.recorded)
		countPublishedKeys(r, r.recorded)
	}

	if use.jumps || use.usesIDs {
		checkSharing(r, settings)
		checkCommonArgs(r, settings, cfg)
	}
	if use.jumps {
		checkHop(r, settings, use)
	}
	if use.usesIDs {
		checkOverriddenOptions(r, settings)
	}
	if use.verifies {
		checkSSHVersion(r)
	}
}

func checkSharing(r *Report, settings ansibleSettings) {
	arguments, origin := settings.get(sshArgs)
	if arguments != "" && !sharingOption().MatchString(arguments) {
		r.add(caution, "ssh", "ssh_args has no ControlPersist, by "+origin+", so Ansible ignores ansible_control_path"+
			"\nif your ssh config shares connections, a task can then run on the wrong machine"+
			"\nadd to it: -o ControlMaster=auto -o ControlPersist=60s")
	}
}

// checkHop points out the settings that replace the hop to a bastion, or that do not reach it.
func checkHop(r *Report, settings ansibleSettings, use sshUse) {
	if arguments, origin := settings.get(sshArgs); openssh.NamesJump(arguments) {
		r.add(caution, "ssh", "ssh_args names a jump, by "+origin+", which beats each host's own; remove it")
	}
	if use.hopHasArgs {
		return
	}

	if key, origin := settings.get(privateKeyFile); key != "" {
		r.add(caution, "ssh", "private_key_file, set by "+origin+", does not apply to the hop to a bastion"+
			"\nunless an agent or your ssh config has that key, set bastion: {ssh_args: -i "+key+"}")
	}

	setting, origin := settings.get(hostKeyChecking)
	if checks, isSet := text.Bool(setting); isSet && !checks && !use.verifiesHop {
		r.add(caution, "ssh", "host_key_checking, set by "+origin+", does not apply to the hop to a bastion"+
			"\nunless its key is in known_hosts, set bastion: {ssh_args: -o StrictHostKeyChecking=accept-new}")
	}
}
