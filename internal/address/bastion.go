package address

import (
	"net/netip"
	"slices"

	"scw-inventory/internal/models"
	"scw-inventory/internal/text"
)

// Jump is the bastion chosen for an address, and why.
type Jump struct {
	Gateway    *models.Gateway // nil when there is none
	Considered []GatewayVerdict
}

// GatewayVerdict is the fate of one of a network's gateways.
type GatewayVerdict struct {
	Gateway *models.Gateway
	Reason  string
}

// ChooseJump takes the oldest usable bastion on a private address's network, so that adding a
// gateway never moves the jump.
func ChooseJump(address *models.Address) Jump {
	var jump Jump
	if address == nil || address.Via == nil {
		return jump
	}
	network := address.Via.Network
	for _, gateway := range network.Gateways {
		reason := unusable(gateway, network.ID)
		switch {
		case reason != "":
		case jump.Gateway == nil:
			jump.Gateway, reason = gateway, "the oldest running bastion on this network"
		default:
			reason = "an older bastion comes first"
		}
		jump.Considered = append(jump.Considered, GatewayVerdict{gateway, reason})
	}
	return jump
}

// Destination is the jump as ssh writes it.
func (j Jump) Destination() string {
	return "bastion@" + netip.AddrPortFrom(j.Gateway.Addr, j.Gateway.BastionPort).String()
}

func unusable(gateway *models.Gateway, networkID string) string {
	switch {
	case !gateway.BastionOn:
		return "its SSH bastion is off"
	case gateway.State != "running":
		return "it is " + text.Safe(gateway.State) + ", not running"
	case !gateway.Addr.IsValid() || gateway.BastionPort == 0:
		return "it has no public address and port"
	case !slices.Contains(gateway.Links, models.GatewayLink{NetworkID: networkID, State: "ready"}):
		return "its link to this network is not ready"
	}
	return ""
}
