package models

import (
	"net/netip"
	"time"
)

// Fleet is all that was read from the API, before any decision.
type Fleet struct {
	Machines []*Machine // in the order of CompareMachines
	Leases   []Lease
	Networks []Network
	VPCs     []VPC
	Gateways []Gateway
	Projects []Project
	Searched []string // where machines were looked for, in words
	// NetworksUnread is set when a listing of networks failed, so that a name may exist unseen.
	NetworksUnread bool
}

// Lease is a private address that IPAM gave to an attachment.
type Lease struct {
	AttachmentID string
	Addr         netip.Addr
}

// Network is a Private Network.
type Network struct{ ID, Name, VPCID string }

// VPC is a set of Private Networks.
type VPC struct{ ID, Name string }

// Project owns resources.
type Project struct{ ID, Name string }

// Gateway is a Public Gateway.
type Gateway struct {
	ID          string
	Name        string
	Zone        string
	State       string
	Created     time.Time
	Addr        netip.Addr // not valid when it has none
	BastionOn   bool
	BastionPort uint16
	Links       []GatewayLink
}

// GatewayLink is a gateway's attachment to a network.
type GatewayLink struct{ NetworkID, State string }
