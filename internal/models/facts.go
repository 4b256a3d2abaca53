package models

import (
	"net/netip"
	"slices"
	"strconv"
)

// Fact is something around a machine that the config can ask for, under the name that the config uses.
type Fact string

// The facts.
const (
	FactLoadBalancers    Fact = "load_balancers"
	FactFirewall         Fact = "firewall"
	FactRDB              Fact = "services.rdb"
	FactRedis            Fact = "services.redis"
	FactMongoDB          Fact = "services.mongodb"
	FactBalancerServices Fact = "services.lb"
	FactVolumes          Fact = "volumes"
	FactTypes            Fact = "types"
	FactLifecycle        Fact = "lifecycle"
)

// Facts is what surrounds one host. The lifecycle is in the machine's own Extras.
type Facts struct {
	// Known is those that could be worked out. For any other, an empty field does not mean "none".
	Known []Fact

	Pools    []PoolMember
	Drained  []PoolMember // the places that the host's drain records name, and that it is out of
	Firewall Firewall
	Services *HostServices // shared by the hosts on the same networks
	Volumes  []HostVolume
	Type     *ServerType // nil if the zone does not list it
}

// Has tells whether a fact is known. A nil Facts knows none.
func (f *Facts) Has(fact Fact) bool { return f != nil && slices.Contains(f.Known, fact) }

// PoolMember is one of a host's addresses in one backend.
type PoolMember struct {
	Balancer *Balancer
	Backend  *Backend
	Addr     netip.Addr
}

// Firewall is what the internet can reach of a host.
type Firewall struct {
	Group     *SecurityGroup // nil for a product that has none
	Open      []PortRange    // TCP first, and then by port
	Forwarded []ForwardedPort
}

// PortRange is consecutive ports of one protocol.
type PortRange struct {
	Protocol Protocol
	First    int
	Last     int
}

// String is "tcp/22" or "udp/1-65535".
func (p PortRange) String() string {
	ports := string(p.Protocol) + "/" + strconv.Itoa(p.First)
	if p.Last > p.First {
		ports += "-" + strconv.Itoa(p.Last)
	}

	return ports
}

// ForwardedPort is a PAT rule that leads to a host.
type ForwardedPort struct {
	Gateway *Gateway
	Forward
}

// HostServices is the services on a host's networks.
type HostServices struct {
	ByKind map[ServiceKind][]HostService // each by name
	// LeftOut says which could not be given under their names, and why.
	LeftOut []string
}

// HostService is a service as one host reaches it.
type HostService struct {
	ID        string
	Name      string
	Host      string
	Port      int // 0 for a balancer
	Addresses []netip.Addr
}

// HostVolume is a volume of a host.
type HostVolume struct {
	ID     string
	Name   string
	Type   string
	Size   int64
	IsRoot bool
}
