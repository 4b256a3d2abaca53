package cli

import "scw-inventory/internal/render"

func sshModes() []mode {
	return []mode{
		{name: "ssh-config", offline: true, run: (*run).sshConfig},
	}
}

func (r *run) sshConfig() error {
	inventory, err := r.inventory()
	if err != nil {
		return err
	}

	config, warnings := render.SSHConfig(inventory)
	r.warn(warnings...)
	return r.print(string(config))
}
