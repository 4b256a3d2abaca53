// Package models is the data that crosses layers: what was observed (Fleet), a machine joined to its
// networks (Host), and what was decided (Inventory).
package models

import (
	"cmp"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"scw-inventory/internal/text"
)

// Product is a kind of machine.
type Product string

// The products.
const (
	Instance     Product = "instance"
	ElasticMetal Product = "elastic_metal"
	AppleSilicon Product = "apple_silicon"
	Dedibox      Product = "dedibox"
)

// Machine is a server of any product, as the API reported it.
type Machine struct {
	Product         Product
	ID              string
	Name            string
	Hostname        string
	Zone            string
	State           string
	ProjectID       string
	OrganizationID  string
	Profile         string
	SSHUser         string   // "" when unknown
	SecurityGroupID string   // "" for a product that has none
	Tags            []string // sorted
	Public          []PublicAddress
	Attachments     []Attachment
	Details         []Detail
	Extras          *Extras // nil unless they were asked for
	Raw             []byte  // the API's JSON less its secrets, if it was asked for
}

// Extras is the part of a server's object that only facts and audits use. It is kept only on demand,
// since a large fleet would pay for it in memory.
type Extras struct {
	Created      Timestamp
	Modified     Timestamp
	Protected    Flag
	EndOfService Flag
	Maintenances []Maintenance
	Disks        []Disk // the root first, and then by slot
}

// Flag is a boolean that a product may not have.
type Flag struct{ Known, On bool }

// Timestamp is a time as the API wrote it, or "".
type Timestamp string

// Time returns the time, or the zero time if there is none.
func (t Timestamp) Time() time.Time {
	parsed, _ := time.Parse(time.RFC3339, string(t))

	return parsed
}

// Maintenance is work that Scaleway has planned on a machine.
type Maintenance struct {
	Reason string
	Start  Timestamp
}

// Disk is a volume as its Instance lists it. For a Block volume that is little more than the id.
type Disk struct {
	ID      string
	Name    string
	Type    string
	Size    int64
	IsBlock bool
	IsRoot  bool
}

// IsDescribed tells whether the Instance's own object says all about it.
func (d Disk) IsDescribed() bool { return !d.IsBlock && d.Size > 0 }

// PublicAddress is an address on the internet.
type PublicAddress struct {
	Addr    netip.Addr
	Pending bool // not attached yet
	Manual  bool // the system has to be configured for it
	Dynamic bool // lost when the machine stops
}

// Attachment is a machine's link to a Private Network.
type Attachment struct {
	ID        string
	NetworkID string
	MAC       string
	Created   time.Time
	Failed    bool     // the API could not configure the interface
	LeaseIDs  []string // only while the fleet is read, to tell what IPAM left out
}

// Detail is a fact that only some products have. An empty Value means none.
type Detail struct{ Name, Value string }

// RegionOf returns the region of a zone.
func RegionOf(zone string) string {
	return zone[:max(strings.LastIndexByte(zone, '-'), 0)]
}

// Region is the machine's region.
func (m *Machine) Region() string { return RegionOf(m.Zone) }

// Detail returns one of the facts that only its product has, or "".
func (m *Machine) Detail(name string) string {
	for _, detail := range m.Details {
		if detail.Name == name {
			return detail.Value
		}
	}

	return ""
}

// CommonState is the state, with one word for a machine that is up: only Instances say "running".
func (m *Machine) CommonState() string {
	if m.State == "ready" {
		return "running"
	}

	return m.State
}

// String names the machine in a message.
func (m *Machine) String() string {
	return fmt.Sprintf("%s (%s %s in %s)", text.Quote(m.Name), m.Product, m.ID, m.Zone)
}

// CompareMachines orders machines by what identifies them.
func CompareMachines(a, b *Machine) int {
	return cmp.Or(cmp.Compare(a.Product, b.Product), cmp.Compare(a.ID, b.ID))
}
