package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"scw-inventory/internal/inventory"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/render"
	"scw-inventory/internal/table"
)

func sshModes() []mode {
	return []mode{
		{name: "ssh-config", offline: true, run: (*run).sshConfig},
		{name: "ssh", operands: "HOST", takesRest: true, offline: true, run: (*run).ssh},
		{
			name: "probe", flags: []string{"limit", "where", "wait"}, formats: table.Formats(),
			takesRest: true, offline: true, run: (*run).probe,
		},
	}
}

func (r *run) sshConfig() error {
	hosts, err := r.inventory()
	if err != nil {
		return err
	}

	config, warnings := render.SSHConfig(hosts)
	r.warn(warnings...)
	return r.print(string(config))
}

// ssh replaces this process, so that the terminal, the signals and the status are all ssh's own.
func (r *run) ssh() error {
	flags, command, err := openssh.SplitArguments(r.rest)
	if err != nil {
		return usageError{err}
	}
	hosts, err := r.inventory()
	if err != nil {
		return err
	}
	entry, err := inventory.FindHost(hosts, r.operands[0])
	if err != nil {
		return err
	}

	target := openssh.HostsOf(hosts).Target(entry)
	r.warn(openssh.Warnings(target)...)
	if target.Address == "" {
		return fmt.Errorf("%s has no address to dial; see --explain %[1]s", entry.Name)
	}

	program, err := findSSH()
	if err != nil {
		return err
	}
	arguments := append([]string{"ssh"}, target.Arguments(flags, command...)...)
	r.detail("%s", openssh.Quote(arguments...))
	return fmt.Errorf("cannot run %s: %w", program, syscall.Exec(program, arguments, os.Environ()))
}

func findSSH() (string, error) {
	program, err := exec.LookPath("ssh")
	if err != nil {
		return "", errors.New("ssh is not on PATH; install OpenSSH's client")
	}
	return program, nil
}
