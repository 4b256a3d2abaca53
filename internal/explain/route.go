package explain

import (
	"strconv"

	"scw-inventory/internal/address"
	"scw-inventory/internal/inventory"
	"scw-inventory/internal/reach"
)

// routeTo is how Ansible would connect to a host.
func routeTo(result *inventory.Result, d *inventory.Decision) reach.Route {
	route := reach.Route{Host: d.Host, Target: d.Target(), Address: d.DialledAddress()}
	if port, err := strconv.ParseUint(d.Port(), 10, 16); err == nil {
		route.Port = int(port)
	}
	if d.Kept() {
		route.HostKey = d.HostKey()
	}

	switch {
	case d.UsesBastion():
		route.Bastion = d.Jump.Gateway
		route.JumpHost = routeToJumpHost(d.Jump.JumpHost)
	case d.HasJump():
		route.ComposedJump = true
	case d.LacksJump() && result.Rules.Address.Bastion && d.Kept():
		route.WhyNoJump = result.WhyNoJump(d)
	}

	return route
}

func routeToJumpHost(jumpHost *address.JumpHost) *reach.Route {
	if jumpHost == nil {
		return nil
	}

	return &reach.Route{
		Host:    jumpHost.Host,
		Target:  jumpHost.Address.Addr.String(),
		Address: jumpHost.Address,
		Port:    int(jumpHost.Port),
		HostKey: jumpHost.Key,
	}
}
