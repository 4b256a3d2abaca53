package models

import (
	"cmp"
	"net/netip"

	"scw-inventory/internal/text"
)

// Host is a machine joined to its networks.
type Host struct {
	*Machine
	ProjectName string         // "" unless projects were read
	Connections []Connection   // oldest first
	Addresses   []Address      // private ones in the order of Connections, then public ones, the most dependable first
	Published   *PublishedKeys // nil unless its host keys were read
	Facts       *Facts         // nil unless the config asks for some
}

// JoinedNetwork is a network with what belongs to it. Names are "" when they could not be read.
type JoinedNetwork struct {
	Network
	VPCName  string
	Gateways []*Gateway // oldest first
}

// String names the network in a message.
func (n *JoinedNetwork) String() string {
	name := text.Safe(cmp.Or(n.Name, n.ID))
	if n.VPCName != "" {
		name += " (VPC " + text.Safe(n.VPCName) + ")"
	}
	return name
}

// Connection is a host's place on a network.
type Connection struct {
	Network *JoinedNetwork
	MAC     string
}

// Family is a kind of address.
type Family string

// The families.
const (
	PrivateIPv4 Family = "private_ipv4"
	PublicIPv4  Family = "public_ipv4"
	PrivateIPv6 Family = "private_ipv6"
	PublicIPv6  Family = "public_ipv6"
)

// Families returns them all, in the default order of preference.
func Families() []Family { return []Family{PrivateIPv4, PublicIPv4, PrivateIPv6, PublicIPv6} }

// Address is one of a host's addresses.
type Address struct {
	Addr netip.Addr
	Via  *Connection // nil for a public address
	Note string      // what makes a public address less dependable
}

// Family is the address's family.
func (a Address) Family() Family {
	switch {
	case a.Via != nil && a.Addr.Is4():
		return PrivateIPv4
	case a.Via != nil:
		return PrivateIPv6
	case a.Addr.Is4():
		return PublicIPv4
	}
	return PublicIPv6
}
