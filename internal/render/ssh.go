package render

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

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
	out := bytes.NewBufferString("# Written by scw-inventory --ssh-config.\n")
	lost := map[string][]string{}
	for _, entry := range inventory {
		variables := entry.Variables()
		setting := func(keyword, variable string, valid *regexp.Regexp) {
			v, set := variables.Get(variable)
			if _, isNull := v.(value.Null); !set || isNull {
				return
			}
			if word := expr.Text(v); valid.MatchString(word) {
				fmt.Fprintf(out, "  %s %s\n", keyword, word)
			} else {
				lost[variable] = append(lost[variable], entry.Name)
			}
		}
		if variables.Text(models.AnsibleHost) == "" {
			continue
		}
		fmt.Fprintf(out, "\nHost %s\n", entry.Name)
		setting("HostName", models.AnsibleHost, constructed.Dialable)
		if variables.Text(models.AnsibleUser) != "" {
			setting("User", models.AnsibleUser, sshUser)
		} else {
			setting("User", hostvars.SSHUser, sshUser)
		}
		setting("Port", models.AnsiblePort, sshPort)
		arguments := variables.Text(models.AnsibleSSHArgs)
		for _, option := range sshOption.FindAllStringSubmatch(arguments, -1) {
			fmt.Fprintf(out, "  %s %s\n", cmp.Or(option[1], "ProxyJump"), option[2])
		}
		if strings.TrimSpace(sshOption.ReplaceAllString(arguments, "")) != "" {
			lost[models.AnsibleSSHArgs] = append(lost[models.AnsibleSSHArgs], entry.Name)
		}
	}
	for _, variable := range slices.Sorted(maps.Keys(lost)) {
		warnings = append(warnings, fmt.Sprintf("the SSH config cannot carry all of the %s of these hosts, so ssh may not reach them as Ansible does: %s", variable, text.Some(lost[variable])))
	}
	return out.Bytes(), warnings
}
