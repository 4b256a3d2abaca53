package address

import (
	"net/netip"
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/openssh"
	"scw-inventory/internal/text"
)

// IfMissing is what to do about a private address that has no jump although bastion is on.
type IfMissing string

// The values of bastion.if_missing. The zero value warns.
const (
	WarnIfMissing   IfMissing = "warn"
	RefuseIfMissing IfMissing = "refuse"
	DirectIfMissing IfMissing = "direct"
)

// Jump is the bastion chosen for an address, and why.
type Jump struct {
	Gateway  *models.Gateway // nil when there is none, and under bastion.via
	JumpHost *JumpHost       // nil when there is none, and without bastion.via
	HopArgs  string          // ssh options for the connection to the bastion itself

	Considered      []GatewayVerdict
	ConsideredHosts []JumpHostVerdict // those on the network first
}

// Found tells whether there is a gateway or a jump host.
func (j Jump) Found() bool { return j.Gateway != nil || j.JumpHost != nil }

// Hop is the connection to the jump that was found.
func (j Jump) Hop() openssh.Hop {
	if j.JumpHost != nil {
		return j.JumpHost.hop(j.HopArgs)
	}

	bastion := netip.AddrPortFrom(j.Gateway.Addr, j.Gateway.BastionPort)
	return openssh.Hop{User: "bastion", Address: bastion, Arguments: j.HopArgs, IPv4Only: true}
}

// Destination is the jump that was found, as ssh writes it.
func (j Jump) Destination() string { return j.Hop().Destination() }

// GatewayVerdict says why one of a network's gateways was chosen or passed over.
type GatewayVerdict struct {
	Gateway *models.Gateway
	Reason  string
}

// ChooseJump takes the oldest usable bastion on a private address's network, so that adding a
// gateway never moves the jump.
func ChooseJump(address *models.Address, hopArgs string) Jump {
	if address == nil || address.Family() != models.PrivateIPv4 {
		return Jump{} // gateways forward IPv4 only
	}

	jump := Jump{HopArgs: hopArgs}
	network := address.Via.Network
	for _, gateway := range network.Gateways {
		reason := whyUnusable(gateway, network.ID)
		if reason == "" && jump.Gateway != nil {
			reason = "an older bastion comes first"
		}
		if reason == "" {
			jump.Gateway = gateway
			reason = "the oldest running bastion on this network"
		}
		jump.Considered = append(jump.Considered, GatewayVerdict{Gateway: gateway, Reason: reason})
	}
	return jump
}

// A gateway is "configuring" for some seconds after any change, and keeps forwarding meanwhile.
// Dropping the jump then would make Ansible dial a private address on the controller's own network.
const configuring = "configuring"

// IsUp tells whether a gateway forwards traffic.
func IsUp(gateway *models.Gateway) bool {
	return gateway.State == "running" || gateway.State == configuring
}

// IsLinked tells whether a gateway's link to a network carries traffic.
func IsLinked(gateway *models.Gateway, networkID string) bool {
	return slices.ContainsFunc(gateway.Links, func(link models.GatewayLink) bool {
		return link.NetworkID == networkID && (link.State == "ready" || link.State == configuring)
	})
}

// whyUnusable returns "" for a gateway that can be a jump into the network.
func whyUnusable(gateway *models.Gateway, networkID string) string {
	switch {
	case !gateway.BastionOn:
		return "its SSH bastion is off"
	case !IsUp(gateway):
		return "it is " + text.Safe(gateway.State) + ", not running"
	case !gateway.Addr.IsValid() || gateway.BastionPort == 0:
		return "it has no public address and port"
	case !IsLinked(gateway, networkID):
		return "its link to this network is not ready"
	}
	return ""
}
