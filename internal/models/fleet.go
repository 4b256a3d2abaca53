package models

import (
	"net/netip"
	"reflect"
	"time"
)

// Fleet is all that was read from the API, before any decision. Each source returns a Fleet that holds
// its own share, so it holds only lists. With several accounts, a list may hold a thing twice.
type Fleet struct {
	Machines []*Machine // in the order of CompareMachines
	Leases   []Lease
	Networks []Network
	VPCs     []VPC
	Gateways []Gateway
	Projects []Project
	HostKeys []PublishedKeys

	Balancers      []Balancer
	SecurityGroups []SecurityGroup
	Forwards       []Forward
	Services       []Service
	Volumes        []Volume
	ServerTypes    []ServerType
	FlexibleIPs    []FlexibleIP

	InterfaceGroups []InterfaceGroup

	AuditLists

	Sources  []SourceState
	Gaps     []Gap
	Searched []string // where machines were looked for, in words
	Answered []string // the zones in which a product answered
}

// Add appends each of other's lists to the fleet's. It reflects, so that a new list cannot be forgotten.
func (f *Fleet) Add(other Fleet) { appendLists(reflect.ValueOf(f).Elem(), reflect.ValueOf(other)) }

func appendLists(into, from reflect.Value) {
	for i := range into.NumField() {
		list, added := into.Field(i), from.Field(i)
		switch {
		case list.Kind() == reflect.Struct:
			appendLists(list, added)
		case list.Len() == 0:
			list.Set(added.Slice3(0, added.Len(), added.Len()))
		default:
			list.Set(reflect.AppendSlice(list, added))
		}
	}
}

// Lease is a private address that IPAM gave to an attachment.
type Lease struct {
	AttachmentID string
	Addr         netip.Addr
	MAC          string // only if the attachment does not give its own
}

// Network is a Private Network.
type Network struct {
	ID        string
	Name      string
	VPCID     string
	ProjectID string
	SubnetIDs []string
	Subnets   []netip.Prefix
	// TakesVPCRoutes is set when a default route from anywhere in the VPC reaches the network's machines.
	TakesVPCRoutes bool
}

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
	// BastionAllowed is the ranges that the bastion lets in. Empty means nobody.
	BastionAllowed []netip.Prefix
	Links          []GatewayLink
	// DefaultRouteFor is the networks whose machines it gives a default route.
	DefaultRouteFor []string
}

// GatewayLink is a gateway's attachment to a network.
type GatewayLink struct{ NetworkID, State string }
