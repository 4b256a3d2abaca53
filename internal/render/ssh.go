package render

import (
	"bytes"
	"fmt"
	"strconv"

	"scw-inventory/internal/models"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/slice"
)

// SSHConfig returns a Host block for each host that has an address, and what it could not carry over.
func SSHConfig(inventory models.Inventory) (config []byte, warnings []string) {
	var out bytes.Buffer
	out.WriteString("# Written by scw-inventory --ssh-config.\n")

	hosts := openssh.HostsOf(inventory)
	var incomplete []openssh.Target
	for _, entry := range inventory {
		target := hosts.Target(entry)
		if entry.Address != "" && len(target.Lost) > 0 {
			incomplete = append(incomplete, target)
		}
		if target.Address != "" {
			writeHost(&out, withoutLoop(target))
		}
	}
	return out.Bytes(), openssh.Warnings(incomplete...)
}

func writeHost(out *bytes.Buffer, target openssh.Target) {
	fmt.Fprintf(out, "\nHost %s\n  HostName %s\n", target.Name, target.Address)
	for _, option := range target.Options {
		fmt.Fprintf(out, "  %s %s\n", option.Keyword, option.Value)
	}
}

// withoutLoop dials directly a jump host that is named by its public address. Its hop would match its own
// block, and start another hop without end.
func withoutLoop(target openssh.Target) openssh.Target {
	hop := target.Hop.Address
	if !hop.IsValid() || hop.Addr().String() != target.Name {
		return target
	}

	target.Address = target.Name
	target.Options = slice.Filter(target.Options, func(option openssh.Option) bool {
		return option.Keyword != "ProxyCommand" && option.Keyword != "ProxyJump" && option.Keyword != "Port"
	})
	target.Options = append(target.Options, openssh.Option{Keyword: "Port", Value: strconv.Itoa(int(hop.Port()))})
	return target
}
