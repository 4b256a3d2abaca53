package render

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"scw-inventory/internal/address"
	"scw-inventory/internal/constructed"
	"scw-inventory/internal/expr"
	"scw-inventory/internal/hostvars"
	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
	"scw-inventory/internal/value"
)

// ssh hands some of these words to a shell, and reads a line break as a new setting.
var (
	sshUser   = regexp.MustCompile(`^\w[\w.@-]*$`)
	sshPort   = regexp.MustCompile(`^\d{1,5}$`)
	sshOption = regexp.MustCompile(`(?:^|\s)(?:-o ?(ProxyJump|HostKeyAlias)=|-J )([\w\[][\w.@:,\[\]-]*)`)
)

// SSHConfig returns a Host block for each host that has an address, and what it could not carry over.
func SSHConfig(inventory models.Inventory) (config []byte, warnings []string) {
	w := sshWriter{sockets: socketsOf(inventory), lost: map[string][]string{}}
	w.out.WriteString("# Written by scw-inventory --ssh-config.\n")
	for _, entry := range inventory {
		if entry.Address != "" {
			w.writeHost(entry)
		}
	}

	for _, variable := range slices.Sorted(maps.Keys(w.lost)) {
		warnings = append(warnings, fmt.Sprintf(
			"the SSH config cannot carry all of the %s of these hosts, so ssh may not reach them as Ansible does: %s",
			variable, text.Some(w.lost[variable])))
	}
	return w.out.Bytes(), warnings
}

type sshWriter struct {
	out     bytes.Buffer
	sockets sockets
	lost    map[string][]string // the hosts whose value could not be written, by variable
}

func (w *sshWriter) writeHost(entry models.Entry) {
	variables := entry.Variables()
	userVariable := hostvars.SSHUser
	if variables.Text(models.AnsibleUser) != "" {
		userVariable = models.AnsibleUser
	}

	copyVariable := func(keyword, variable string, valid *regexp.Regexp) {
		v, isSet := variables.Get(variable)
		if _, isNull := v.(value.Null); !isSet || isNull {
			return
		}
		if word := expr.Text(v); valid.MatchString(word) {
			w.writeSetting(keyword, word)
		} else {
			w.lose(variable, entry)
		}
	}

	fmt.Fprintf(&w.out, "\nHost %s\n", entry.Name)
	copyVariable("HostName", models.AnsibleHost, constructed.Dialable)
	copyVariable("User", userVariable, sshUser)
	copyVariable("Port", models.AnsiblePort, sshPort)
	w.writeJump(entry, variables)

	if name := w.sockets.name(entry, variables); name != "" {
		w.writeSetting("ControlPath", "~/.ssh/scw-"+name+"-%p-%r")
	}
}

// writeJump turns the options of ansible_ssh_common_args that make up a jump into settings.
func (w *sshWriter) writeJump(entry models.Entry, variables value.Map) {
	command, arguments := address.CutProxyCommand(variables.Text(models.AnsibleSSHArgs))
	if command != "" {
		w.writeSetting("ProxyCommand", command)
	}

	for _, option := range sshOption.FindAllStringSubmatch(arguments, -1) {
		w.writeSetting(cmp.Or(option[1], "ProxyJump"), option[2])
	}
	if strings.TrimSpace(sshOption.ReplaceAllString(arguments, "")) != "" {
		w.lose(models.AnsibleSSHArgs, entry)
	}

	// Without its jump, ssh would dial a private address directly, so this one must not be lost in silence.
	for _, variable := range address.OtherArgumentVariables {
		if address.NamesJump(variables.Text(variable)) {
			w.lose(variable, entry)
		}
	}
}

func (w *sshWriter) writeSetting(keyword, setting string) {
	fmt.Fprintf(&w.out, "  %s %s\n", keyword, setting)
}

func (w *sshWriter) lose(variable string, entry models.Entry) {
	w.lost[variable] = append(w.lost[variable], entry.Name)
}
