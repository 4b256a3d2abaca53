package models

import (
	"net/netip"
	"reflect"
	"time"
)

// Fleet is all that was read from the API, before any decision. Each source returns a Fleet that holds
// its own share, so every field is a list. With several accounts, a list may hold a thing twice.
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
	DefaultRoutes   []DefaultRoute

	PublicIPs          []PublicIP
	VolumeUses         []VolumeUse
	OwnBalancers       []Audited
	BackendHealth      []BackendHealth
	Certificates       []Certificate
	DatabaseAccess     []DatabaseAccess
	Clusters           []Cluster
	Nodes              []Node
	KubernetesVersions []KubernetesVersion

	Sources  []SourceState
	Gaps     []Gap
	Searched []string // where machines were looked for, in words
	Answered []string // the zones in which a product answered
}

// Add appends each of other's lists to the fleet's. It reflects, so that a new list cannot be forgotten.
func (f *Fleet) Add(other Fleet) {
	into, from := reflect.ValueOf(f).Elem(), reflect.ValueOf(other)
	for i := range into.NumField() {
		list := into.Field(i)
		if list.Len() == 0 {
			list.Set(from.Field(i).Slice3(0, from.Field(i).Len(), from.Field(i).Len()))
		} else {
			list.Set(reflect.AppendSlice(list, from.Field(i)))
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
