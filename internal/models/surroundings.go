package models

import (
	"net/netip"
)

// The sources that only pools and --explain read.
const (
	SourceFlexibleIPs     Source = "flexible IPs"
	SourceInterfaceGroups Source = "groups of private interfaces"
)

// FlexibleIP is an address that is routed to an Elastic Metal server. The server's own object does not list it.
type FlexibleIP struct {
	ServerID string
	Range    netip.Prefix // one IPv4 address, or an IPv6 /64
}

// InterfaceGroup is the security group of an Instance's private interface.
type InterfaceGroup struct {
	AttachmentID string
	GroupID      string // "" for an interface that has none
}

// DefaultRoute is a VPC's custom route to 0.0.0.0/0.
type DefaultRoute struct{ ID, VPCID string }

// Balancer is a load balancer.
type Balancer struct {
	ID        string
	Name      string
	Zone      string
	ProjectID string
	Profile   string // of the key that listed it
	Links     []BalancerLink
	Backends  []Backend
}

// BalancerLink is a balancer's attachment to a Private Network.
type BalancerLink struct {
	NetworkID string
	LeaseIDs  []string
}

// Backend is a pool of a balancer. The API knows its servers by their addresses alone.
type Backend struct {
	ID   string
	Name string
	Port int
	Pool []netip.Addr
}

// SecurityGroup filters the public traffic of Instances, or the traffic of a private interface.
type SecurityGroup struct {
	ID              string
	Name            string
	Stateful        bool
	AcceptsInbound  bool           // what no rule matches
	AcceptsOutbound bool           // what no rule matches
	Rules           []FirewallRule // in the order in which they are tried
}

// Protocol is a transport protocol, in lower case.
type Protocol string

// The protocols that have ports, and the word for all protocols.
const (
	TCP         Protocol = "tcp"
	UDP         Protocol = "udp"
	AnyProtocol Protocol = "any"
)

// MaxPort is the highest port.
const MaxPort = 65535

// FirewallRule is a rule of a security group.
type FirewallRule struct {
	ID        string
	Position  int
	Inbound   bool
	Accept    bool
	Protocol  Protocol
	Range     netip.Prefix
	FirstPort int // 1 and MaxPort for a rule that names none
	LastPort  int

	BothWays bool // its direction is not one that we know, so it may be outbound as well as Inbound
	// Doubtful is set for a rule of a shape that we do not know. It may match less than its fields say.
	Doubtful bool
}

// Covers tells whether the rule is about this protocol.
func (r FirewallRule) Covers(protocol Protocol) bool {
	return r.Protocol == protocol || r.Protocol == AnyProtocol
}

// Forward is a gateway's PAT rule.
type Forward struct {
	ID          string
	GatewayID   string
	Protocol    string // tcp, udp or both
	PublicPort  int
	PrivateAddr netip.Addr
	PrivatePort int
}

// ServiceKind is a kind of managed service.
type ServiceKind string

// The kinds of service.
const (
	RDB             ServiceKind = "rdb"
	Redis           ServiceKind = "redis"
	MongoDB         ServiceKind = "mongodb"
	BalancerService ServiceKind = "lb"
)

// Service is a database or a balancer, as the machines on its networks see it.
type Service struct {
	Kind      ServiceKind
	ID        string
	Name      string
	ProjectID string
	Endpoints []Endpoint // the private ones
}

// Endpoint is where a service listens on a Private Network.
type Endpoint struct {
	NetworkID string
	DNSName   string
	Port      int // 0 for a balancer, which has several
	Addresses []netip.Addr
}

// Volume is a Block or a local volume.
type Volume struct {
	ID   string
	Name string
	Type string
	Size int64 // bytes
}

// ServerType is a type of Instance, as one zone offers it.
type ServerType struct {
	Zone        string
	Name        string
	OtherNames  []string
	CPUs        int
	GPUs        int
	RAM         int64    // bytes
	HourlyPrice *float64 // nil when the API gives no price
}
